/* The pixels that another scattering may have touched. */
#include "golden/verify/scatter.h"

#include "base/maths.h"

#include <stdlib.h>

enum { SHADES = 16, CELL = 32 };

/* The most that the layers change a channel, by the shade that they lie over. */
typedef struct {
    int up[3][SHADES], down[3][SHADES];
} reach;

/* What lightens one shade lightens every darker one at least as much, and the other way about. Another scattering may
 * pile its pieces higher than ours. */
static reach reach_of(const gh_scatter_images *images)
{
    reach out = {0};
    for (size_t i = 0; i < gh_image_pixel_count(images->bare); i++) {
        for (int c = 0; c < 3; c++) {
            int under = gh_pixel_of(images->bare, i)[c], change = gh_pixel_of(images->whole, i)[c] - under;
            int *most = &(change > 0 ? out.up : out.down)[c][under * SHADES / 256];
            *most = gh_max_int(*most, 2 * abs(change));
        }
    }
    reach seen = out;
    for (int c = 0; c < 3; c++) {
        for (int shade = 0; shade < SHADES; shade++) {
            for (int other = 0; other < SHADES; other++) {
                int fading = 2 * 256 / SHADES;
                out.up[c][shade] =
                    gh_max_int(out.up[c][shade], seen.up[c][other] - fading * gh_max_int(shade - other, 0));
                out.down[c][shade] =
                    gh_max_int(out.down[c][shade], seen.down[c][other] - fading * gh_max_int(other - shade, 0));
            }
        }
    }
    return out;
}

/* The largest change that the layers could have made to a pixel, or 0 if they could not have made all of it. */
static int touch(const reach *layers, const uint8_t *bare, const uint8_t *actual)
{
    int most = 0;
    for (int c = 0; c < 3; c++) {
        int change = actual[c] - bare[c], limit = (change > 0 ? layers->up : layers->down)[c][bare[c] * SHADES / 256];
        if (abs(change) > limit + 2 * GH_SCATTER_NOISE)
            return 0;
        most = gh_max_int(most, gh_min_int(abs(change), limit));
    }
    return most;
}

typedef struct {
    int left, top, right, bottom; /* the last two are past it */
} cell;

static cell cell_at(const gh_image *image, int left, int top)
{
    /* A sliver at the border joins its neighbour's pixels, so that one piece cannot fill it. */
    int right = gh_min_int(left + CELL, image->width), bottom = gh_min_int(top + CELL, image->height);
    return (cell){gh_max_int(right - CELL, 0), gh_max_int(bottom - CELL, 0), right, bottom};
}

static double touched_share(const reach *layers, const gh_image *bare, const gh_image *image, cell area)
{
    int touched = 0;
    for (int y = area.top; y < area.bottom; y++)
        for (size_t i = gh_index_at(bare, area.left, y); i < gh_index_at(bare, area.right, y); i++)
            touched += touch(layers, gh_pixel_of(bare, i), gh_pixel_of(image, i)) > GH_SCATTER_NOISE;
    return (double)touched / ((area.right - area.left) * (area.bottom - area.top));
}

/* Pieces leave gaps. A cell with far fewer than any of ours has is changed by something else, and keeps its pixels. */
void gh_mask_scattered(const gh_scatter_images *images, uint8_t *mask)
{
    const reach seen = reach_of(images), *layers = &seen;
    const gh_image *bare = images->bare;
    double fullest = 0;
    for (int top = 0; top < bare->height; top += CELL)
        for (int left = 0; left < bare->width; left += CELL)
            fullest = gh_max(fullest, touched_share(layers, bare, images->whole, cell_at(bare, left, top)));
    for (int top = 0; top < bare->height; top += CELL) {
        for (int left = 0; left < bare->width; left += CELL) {
            cell area = cell_at(bare, left, top);
            if (touched_share(layers, bare, images->actual, area) > gh_mix(fullest, 1, 0.75))
                continue;
            for (int y = top; y < area.bottom; y++)
                for (size_t i = gh_index_at(bare, left, y); i < gh_index_at(bare, area.right, y); i++)
                    mask[i] = touch(layers, gh_pixel_of(bare, i), gh_pixel_of(images->actual, i)) > 0;
        }
    }
    for (size_t i = 0; images->mask && i < gh_image_pixel_count(bare); i++)
        mask[i] |= images->mask[i];
}
