#include "golden/gallery/sheet.h"

#include "golden/gallery/lettering.h"

#include <string.h>

enum { CELL_SIDE = 320, SHORTEST_ROW = 44, GAP = 8, MARGIN = 28, LEFT = 176, TOP = 112 };

/* The dark theme's. */
static const uint8_t paper[4] = {0x15, 0x16, 0x1c, 255};
static const gh_pen title_pen = {4, {0xff, 0xb4, 0x54}}, label_pen = {2, {0xe9, 0xe6, 0xe0}},
                    note_pen = {2, {0x9d, 0x9c, 0xa6}};

typedef struct {
    int x, y, width, height;
} cell;

static cell cell_at(size_t column, size_t row, int picture_width, int picture_height)
{
    int longest = gh_max_int(picture_width, picture_height);
    int width = gh_max_int(picture_width * CELL_SIDE / longest, 1),
        height = gh_max_int(picture_height * CELL_SIDE / longest, 1);
    return (cell){LEFT + (int)column * (gh_max_int(width, CELL_SIDE / 2) + GAP),
                  TOP + (int)row * (gh_max_int(height, SHORTEST_ROW) + GAP), width, height};
}

static void add_labels(gh_image *sheet, const gh_gallery *gallery, const gh_album *album)
{
    const gh_plate *first = album->grid.items;
    gh_letter(sheet, MARGIN, 2 * MARGIN, sheet->width - 2 * MARGIN, album->name, title_pen);
    for (size_t i = 0; i < gallery->times.count; i++) {
        const gh_grid_heading *time = &gallery->times.items[i];
        cell column = cell_at(i, 0, first->width, first->height);
        int room = gh_max_int(column.width, CELL_SIDE / 2);
        int used = gh_letter(sheet, column.x, TOP - 14, room, time->label, label_pen) + 14;
        gh_letter(sheet, column.x + used, TOP - 14, room - used, time->note, note_pen);
    }
    for (size_t i = 0; i < gallery->weathers.count; i++) {
        const gh_grid_heading *weather = &gallery->weathers.items[i];
        cell row = cell_at(0, i, first->width, first->height);
        int baseline = row.y + (row.height + label_pen.scale * GH_CAPITAL_HEIGHT) / 2, room = LEFT - MARGIN - 2 * GAP;
        gh_letter(sheet, MARGIN, baseline, room, weather->label, label_pen);
        gh_letter(sheet, MARGIN, baseline + 22, room, weather->note, note_pen);
    }
}

gh_image *gh_sheet_create(const gh_gallery *gallery, const gh_album *album, gh_error *err)
{
    cell end =
        cell_at(gallery->times.count, gallery->weathers.count, album->grid.items->width, album->grid.items->height);
    gh_image *sheet = gh_image_allocate(end.x - GAP + MARGIN, end.y - GAP + MARGIN, GH_PIXELS_8, err);
    if (!sheet)
        return NULL;
    for (size_t i = 0; i < gh_image_pixel_count(sheet); i++)
        memcpy((uint8_t *)sheet->pixels + 4 * i, paper, 4);
    add_labels(sheet, gallery, album);
    return sheet;
}

/* How much of source pixel `i` of `from` lies in target pixel `j` of `to`; a whole target pixel is `from`. */
static uint64_t overlap(int i, int from, int j, int to)
{
    return (uint64_t)(gh_min_int((i + 1) * to, (j + 1) * from) - gh_max_int(i * to, j * from));
}

static void average(const gh_image *picture, cell place, int x, int y, uint8_t *out)
{
    uint64_t sums[3] = {0}, total = gh_image_pixel_count(picture);
    for (int v = y * picture->height / place.height; v * place.height < (y + 1) * picture->height; v++) {
        for (int u = x * picture->width / place.width; u * place.width < (x + 1) * picture->width; u++) {
            uint64_t weight = overlap(u, picture->width, x, place.width) * overlap(v, picture->height, y, place.height);
            const uint8_t *pixel = gh_image_at(picture, u, v);
            for (int c = 0; c < 3; c++)
                sums[c] += weight * pixel[c];
        }
    }
    for (int c = 0; c < 3; c++)
        out[c] = (uint8_t)((sums[c] + total / 2) / total);
}

void gh_sheet_place(gh_image *sheet, const gh_gallery *gallery, size_t index, const gh_image *picture)
{
    cell place = cell_at(index % gallery->times.count, index / gallery->times.count, picture->width, picture->height);
    for (int y = 0; y < place.height; y++)
        for (int x = 0; x < place.width; x++)
            average(picture, place, x, y, gh_image_at(sheet, place.x + x, place.y + y));
}
