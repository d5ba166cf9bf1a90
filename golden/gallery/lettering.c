#include "golden/gallery/lettering.h"

#include "base/maths.h"
#include "base/text.h"

#include <stb_easy_font.h>
#include <string.h>

/* The font draws a letter as fewer than 16 rectangles. */
enum { LONGEST = 128, MOST_QUADS = 16 * LONGEST };

typedef struct {
    float x, y, z;
    uint8_t color[4];
} vertex;

static void spell_in_ascii(const char *text, char out[LONGEST + 1])
{
    gh_arena arena = {0};
    const char *plain = gh_unaccented(&arena, text), *c = plain ? plain : text;
    size_t count = 0;
    for (; *c && count < LONGEST; c += gh_max_int((int)gh_utf8_length(c), 1))
        out[count++] = (char)(*c >= ' ' && *c <= '~' ? *c : '?');
    out[count] = 0;
    gh_arena_free(&arena);
}

int gh_letter(gh_image *image, int x, int baseline, int room, const char *text, gh_pen pen)
{
    char ascii[LONGEST + 1];
    spell_in_ascii(text, ascii);
    int width = stb_easy_font_width(ascii), scale = gh_max_int(gh_min_int(pen.scale, room / gh_max_int(width, 1)), 1);
    int top = baseline - GH_CAPITAL_HEIGHT * scale, right = gh_min_int(x + room, image->width);
    vertex quads[MOST_QUADS][4];
    for (int i = 0, count = stb_easy_font_print(0, 0, ascii, NULL, quads, sizeof quads); i < count; i++) {
        const vertex *from = &quads[i][0], *to = &quads[i][2];
        for (int v = top + (int)from->y * scale; v < gh_min_int(top + (int)to->y * scale, image->height); v++)
            for (int u = x + (int)from->x * scale; u < gh_min_int(x + (int)to->x * scale, right); u++)
                memcpy(gh_image_at(image, u, v), pen.color, sizeof pen.color);
    }
    return width * scale;
}
