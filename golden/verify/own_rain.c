#include "golden/verify/own_rain.h"

#include "base/maths.h"
#include "golden/verify/scatter.h"

#include <stdlib.h>
#include <string.h>

/* A piece is narrower than this share of the picture's height, or than the pixels that follow. */
enum { WIDTHS_IN_HEIGHT = 40, LEAST_WIDTH = 7 };

/* A change of this many levels is plain to see. Pieces must make one in a quarter of the cells. */
enum { PLAIN = 6, CELL = 32 };

typedef struct {
    const gh_image *reference, *actual;
    int reach; /* half a piece's width */
} pair;

/* Rain is pale, so it lightens what is behind it. Only against something bright may it darken. */
static int change_at(const pair *images, int x, int y)
{
    size_t i = gh_index_at(images->actual, x, y);
    const uint8_t *under = gh_pixel_of(images->reference, i), *seen = gh_pixel_of(images->actual, i);
    int most = 0;
    for (int c = 0; c < 3; c++)
        most = gh_max_int(most, under[c] > 128 ? abs(seen[c] - under[c]) : seen[c] - under[c]);
    return most;
}

/* Whether a pixel has plainly taken the colour of the reference beside it, as where a pole is lost or an edge has
 * moved. */
static bool is_from_beside(const pair *images, int x, int y)
{
    if (y < 0 || y >= images->actual->height || change_at(images, x, y) < 2 * PLAIN)
        return false;
    const uint8_t *seen = gh_pixel_of(images->actual, gh_index_at(images->actual, x, y));
    for (int u = gh_max_int(x - images->reach, 0); u <= gh_min_int(x + images->reach, images->actual->width - 1); u++) {
        const uint8_t *beside = gh_pixel_of(images->reference, gh_index_at(images->actual, u, y));
        if (abs(beside[0] - seen[0]) <= 1 && abs(beside[1] - seen[1]) <= 1 && abs(beside[2] - seen[2]) <= 1)
            return true;
    }
    return false;
}

/* The least, or else the most, of each value and those within `reach` of it. The inner loop can use vectors. */
static void filter_row(const uint8_t *restrict from, int width, int reach, bool least, uint8_t *restrict to)
{
    memcpy(to, from, (size_t)width);
    for (int offset = -reach; offset <= reach; offset++)
        for (int x = gh_max_int(-offset, 0); x < gh_min_int(width - offset, width); x++)
            to[x] = (from[x + offset] < to[x]) == least ? from[x + offset] : to[x];
}

/* What is narrow in a row's changes: they, less their morphological opening. `scratch` is room for two rows. */
static void find_narrow(const pair *images, int y, uint8_t *scratch, uint8_t *out)
{
    int width = images->actual->width;
    uint8_t *eroded = scratch, *broad = scratch + width;
    for (int x = 0; x < width; x++)
        out[x] = (uint8_t)change_at(images, x, y);
    filter_row(out, width, images->reach, true, eroded);
    filter_row(eroded, width, images->reach, false, broad);
    for (int x = 0; x < width; x++) {
        out[x] = (uint8_t)(out[x] - broad[x]);
        if (out[x] && is_from_beside(images, x, y) && is_from_beside(images, x, y - 1) &&
            is_from_beside(images, x, y + 1))
            out[x] = 0;
    }
}

/* Whether a pixel is beyond all the reference's around it, which neither a shift nor a filter can make it. */
static bool stands_out(const pair *images, int x, int y)
{
    const uint8_t *seen = gh_pixel_of(images->actual, gh_index_at(images->actual, x, y));
    int least = 255, most = 0;
    for (int i = 0; i < 9; i++) {
        int green = gh_pixel_of(images->reference, gh_index_at(images->actual, x + i % 3 - 1, y + i / 3 - 1))[1];
        least = gh_min_int(least, green);
        most = gh_max_int(most, green);
    }
    return seen[1] >= most + PLAIN / 2 || seen[1] <= least - PLAIN / 2;
}

static gh_own_rain survey(const pair *images, const uint8_t *narrow)
{
    int width = images->actual->width, height = images->actual->height, cells = 0, wet = 0;
    size_t plain = 0, continued = 0, level = 0;
    for (int top = 1; top < height - 3; top += CELL) {
        for (int left = 2; left < width - 3; left += CELL, cells++) {
            size_t before = plain;
            for (int y = top; y < gh_min_int(top + CELL, height - 3); y++) {
                for (int x = left; x < gh_min_int(left + CELL, width - 3); x++) {
                    const uint8_t *at = narrow + gh_index_at(images->actual, x, y), *below = at + (ptrdiff_t)3 * width;
                    if (*at < PLAIN || !stands_out(images, x, y))
                        continue;
                    plain++;
                    continued += gh_max_int(gh_max_int(below[-1], below[0]), below[1]) >= *at / 2;
                    level += gh_max_int(gh_max_int(at[3 - width], at[3]), at[3 + width]) >= *at / 2;
                }
            }
            wet += plain > before;
        }
    }
    bool found = wet >= 4 && 4 * wet >= cells;
    return (gh_own_rain){.found = found, .streaks = found && 2 * continued > plain && continued > 3 * level / 2};
}

const uint8_t *gh_mask_own_rain(gh_own_rain *out, const gh_image *reference, const gh_image *actual, int picture_height,
                                const uint8_t *mask, gh_arena *arena)
{
    const pair images = {reference, actual, gh_max_int(picture_height / WIDTHS_IN_HEIGHT, LEAST_WIDTH) / 2};
    uint8_t *narrow = GH_NEW(arena, uint8_t, gh_image_pixel_count(actual)),
            *row = GH_NEW(arena, uint8_t, 2 * (size_t)actual->width);
    *out = (gh_own_rain){0};
    if (!narrow || !row)
        return mask;
    for (int y = 0; y < actual->height; y++)
        find_narrow(&images, y, row, narrow + gh_index_at(actual, 0, y));
    *out = survey(&images, narrow);
    if (!out->found)
        return mask;
    for (size_t i = 0; i < gh_image_pixel_count(actual); i++)
        narrow[i] = narrow[i] > GH_SCATTER_NOISE || (mask && mask[i]);
    return narrow;
}
