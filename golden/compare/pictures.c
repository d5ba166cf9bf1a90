#include "golden/compare/pictures.h"

#include "base/maths.h"

#include <string.h>

typedef struct {
    uint8_t rgba[256][4];
} palette;

static void fill_ramp(palette *out, const uint8_t (*stops)[3], int stop_count, bool by_root)
{
    for (int i = 0; i < 256; i++) {
        double position = (by_root ? sqrt(i / 255.0) : i / 255.0) * (stop_count - 1);
        int stop = gh_min_int((int)position, stop_count - 2);
        for (int c = 0; c < 3; c++)
            out->rgba[i][c] = (uint8_t)(gh_mix(stops[stop][c], stops[stop + 1][c], position - stop) + 0.5);
        out->rgba[i][3] = 255;
    }
}

gh_image *gh_picture_of_differences(const gh_comparison *comparison, gh_error *err)
{
    static const uint8_t same[][3] = {{12, 12, 14}, {92, 92, 96}}, forgiven[][3] = {{24, 56, 120}, {70, 190, 255}};
    static const uint8_t failing[][3] = {{190, 0, 50}, {255, 70, 30}, {255, 245, 130}},
                         masked[][3] = {{24, 40, 32}, {44, 84, 62}};
    gh_image *picture = gh_image_allocate(comparison->width, comparison->height, GH_PIXELS_8, err);
    if (!picture)
        return NULL;
    palette palettes[GH_MARKS];
    fill_ramp(&palettes[GH_MARK_SAME], same, 2, false);
    fill_ramp(&palettes[GH_MARK_NEAR], forgiven, 2, true);
    palettes[GH_MARK_EDGE] = palettes[GH_MARK_NEAR];
    fill_ramp(&palettes[GH_MARK_FAILING], failing, 3, true);
    fill_ramp(&palettes[GH_MARK_MASKED], masked, 2, false);
    for (int y = 0, width = comparison->width; y < comparison->height; y++) {
        size_t first = gh_comparison_index(comparison, 0, y);
        const uint8_t *from = comparison->expected + 4 * first, *difference = comparison->difference + first;
        const uint8_t *marks = comparison->marks + first;
        uint8_t entries[GH_MAX_IMAGE_SIDE], *to = gh_image_at(picture, 0, y);
        for (int x = 0; x < width; x++, from += 4) {
            uint8_t grey = (uint8_t)((uint16_t)(from[0] + 2 * from[1] + from[2]) * from[3] >> 10);
            uint8_t shown = difference[x] ? difference[x] : grey, hatch = (x + y) & 4 ? 255 : 0;
            entries[x] = marks[x] == GH_MARK_MASKED ? hatch : shown;
        }
        for (int x = 0; x < width; x++, to += 4)
            memcpy(to, palettes[marks[x]].rgba[entries[x]], 4);
    }
    return picture;
}

gh_image *gh_picture_of_flip(const gh_comparison *comparison, const gh_flip_errors *flip, gh_error *err)
{
    static const uint8_t stops[][3] = {{0, 0, 4}, {78, 18, 122}, {182, 54, 122}, {250, 136, 96}, {252, 250, 190}};
    gh_image *picture = gh_image_allocate(comparison->width, comparison->height, GH_PIXELS_8, err);
    palette colors;
    fill_ramp(&colors, stops, GH_COUNT(stops), false);
    uint8_t *to = picture ? picture->pixels : NULL;
    for (size_t i = 0, size = gh_comparison_size(comparison); to && i < size; i++)
        memcpy(to + 4 * i, colors.rgba[(int)(255 * gh_clamp(flip->errors[i], 0, 1) + 0.5)], 4);
    return picture;
}

static void paste(gh_image *to, const gh_image *from, int left)
{
    for (int y = 0; y < from->height; y++) {
        uint8_t *row = gh_image_at(to, 0, y);
        size_t first = 4 * (size_t)y * (size_t)from->width;
        for (int i = 0; i < 4 * gh_min_int(from->width, to->width - left); i++)
            row[4 * left + i] = (uint8_t)(gh_image_sample(from, first + (size_t)i) >> 8);
    }
}

gh_image *gh_picture_side_by_side(const gh_image *left, const gh_image *right, gh_error *err)
{
    const int gap = 8;
    gh_image *picture = gh_image_create(gh_min_int(left->width + gap + right->width, GH_MAX_IMAGE_SIDE),
                                        gh_max_int(left->height, right->height), GH_PIXELS_8, err);
    if (picture) {
        paste(picture, left, 0);
        paste(picture, right, left->width + gap);
    }
    return picture;
}
