/* Changes that have a drop's or a flake's colour, but not its size or its shape. */
#include "golden/verify/scatter.h"

#include "base/maths.h"

#include <string.h>

/* A piece's area goes as 1 / distance squared, and pieces fade as they come near. Another scattering's nearest piece
 * may so be this many times as large and as long as ours, where ours is measured at half the strength. */
enum { AREA_FACTOR = 4, LENGTH_FACTOR = 3 };

/* A piece that is nearer still is a magnified sprite, and so is soft at its rim. It may be this many times larger. */
enum { SOFT_FACTOR = 3 };

/* Twice what filtering and blending add to a pixel on a correct GPU. */
enum { FAINTEST_LEVEL = 6 };

/* A connected set of pixels that have changed by at least some level. */
typedef struct {
    int area, length;
    bool has_hard_rim;
} blob;

typedef struct {
    int width, height;
    uint8_t *seen;
    uint32_t *pixels; /* of the latest blob */
} blob_finder;

static blob fill_blob(blob_finder *self, const uint8_t *strengths, int level, size_t seed)
{
    int low[2] = {self->width, self->height}, high[2] = {0}, rim = 0, hard = 0, count = 1;
    self->pixels[0] = (uint32_t)seed;
    self->seen[seed] = true;
    for (int next = 0; next < count; next++) {
        const int at[2] = {(int)self->pixels[next] % self->width, (int)self->pixels[next] / self->width};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = gh_min_int(low[axis], at[axis]);
            high[axis] = gh_max_int(high[axis], at[axis]);
        }
        for (int side = 0; side < 4; side++) {
            int x = at[0] + (side == 0) - (side == 1), y = at[1] + (side == 2) - (side == 3),
                index = y * self->width + x;
            if (x < 0 || y < 0 || x == self->width || y == self->height || self->seen[index])
                continue;
            if (strengths[index] >= level) {
                self->seen[index] = true;
                self->pixels[count++] = (uint32_t)index;
            } else {
                rim++;
                hard += strengths[index] < level / 2;
            }
        }
    }
    return (blob){
        .area = count, .length = 1 + gh_max_int(high[0] - low[0], high[1] - low[1]), .has_hard_rim = 2 * hard > rim};
}

static blob largest_blob(blob_finder *self, const uint8_t *strengths, int level)
{
    size_t size = (size_t)self->width * (size_t)self->height;
    blob largest = {.area = 4, .length = 2}; /* the smallest piece that covers a sample wherever it lies */
    memset(self->seen, 0, size);
    for (size_t i = 0; i < size; i++) {
        if (strengths[i] < level || self->seen[i])
            continue;
        blob found = fill_blob(self, strengths, level, i);
        largest.area = gh_max_int(largest.area, found.area);
        largest.length = gh_max_int(largest.length, found.length);
    }
    return largest;
}

static bool could_be_a_piece(blob found, blob ours)
{
    int64_t scale = found.has_hard_rim ? 1 : SOFT_FACTOR;
    return found.area <= scale * scale * AREA_FACTOR * ours.area && found.length <= scale * LENGTH_FACTOR * ours.length;
}

/* How far each pixel lies outside the range of the bare picture's 3x3 pixels there, so that moved edges do not count.
 */
static void measure_strengths(const gh_image *bare, const gh_image *image, uint8_t *out)
{
    for (int y = 0; y < bare->height; y++) {
        for (int x = 0; x < bare->width; x++) {
            size_t index = gh_index_at(bare, x, y);
            const uint8_t *pixel = gh_pixel_of(image, index);
            int most = 0;
            for (int c = 0; c < 3; c++) {
                int sign = pixel[c] > gh_pixel_of(bare, index)[c] ? 1 : -1;
                int least = sign * (pixel[c] - gh_pixel_of(bare, index)[c]);
                for (int v = gh_max_int(y - 1, 0); v <= gh_min_int(y + 1, bare->height - 1) && least > most; v++)
                    for (int u = gh_max_int(x - 1, 0); u <= gh_min_int(x + 1, bare->width - 1); u++)
                        least = gh_min_int(least, sign * (pixel[c] - gh_pixel_of(bare, gh_index_at(bare, u, v))[c]));
                most = gh_max_int(most, least);
            }
            out[index] = (uint8_t)most;
        }
    }
}

bool gh_unmask_other_shapes(const gh_scatter_images *images, uint8_t *mask)
{
    gh_arena arena = {0};
    size_t size = gh_image_pixel_count(images->bare);
    blob_finder finder = {.width = images->bare->width,
                          .height = images->bare->height,
                          .seen = GH_NEW(&arena, uint8_t, size),
                          .pixels = GH_NEW(&arena, uint32_t, size)};
    uint8_t *ours = GH_NEW(&arena, uint8_t, size), *theirs = GH_NEW(&arena, uint8_t, size);
    if (arena.exhausted) {
        gh_arena_free(&arena);
        return false;
    }
    measure_strengths(images->bare, images->whole, ours);
    measure_strengths(images->bare, images->actual, theirs);
    for (size_t i = 0; images->mask && i < size; i++)
        theirs[i] = images->mask[i] ? 0 : theirs[i];
    for (int level = FAINTEST_LEVEL; level < 256; level *= 2) {
        blob largest = largest_blob(&finder, ours, level / 2);
        memset(finder.seen, 0, size);
        for (size_t i = 0; i < size; i++) {
            if (theirs[i] < level || finder.seen[i])
                continue;
            blob found = fill_blob(&finder, theirs, level, i);
            for (int k = 0; k < found.area && !could_be_a_piece(found, largest); k++)
                mask[finder.pixels[k]] = false;
        }
    }
    gh_arena_free(&arena);
    return true;
}
