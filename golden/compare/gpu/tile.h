/* A tile of both pictures with a border around it, and the range that each pixel's neighbours give it. */
#ifndef GH_GOLDEN_GPU_TILE_H
#define GH_GOLDEN_GPU_TILE_H

#include "base/byte_vector.h"
#include "golden/compare/gpu/gpu.h"
#include "golden/compare/gpu/limits.h"

/* Outliers are also found one row and one vector past the tile, and each of those pixels needs its neighbours. */
enum { GH_GPU_BORDERED_ROWS = GH_GPU_TILE + 3, GH_GPU_BORDERED_COLUMNS = GH_GPU_TILE + 16 };

/* The tile's pixel (x, y) is at [y + 1][x + 1]. The image's outermost pixels stand in for those beyond it. */
typedef uint32_t gh_gpu_plane[GH_GPU_BORDERED_ROWS][GH_GPU_BORDERED_COLUMNS];

typedef struct {
    int left, top, width, height;
    /* With other devices' pictures, `expected` has the value nearest to the actual one that the devices allow. The two
     * planes are equal in whatever is masked or invisible. */
    gh_gpu_plane expected, actual;
    gh_gpu_plane compared; /* all ones in each channel that is in the image, unmasked and visible */
} gh_gpu_tile;

/* The first says where the tile is, and the second then fills its planes. */
void gh_gpu_tile_place(gh_gpu_tile *tile, const gh_gpu *gpu, size_t index);
void gh_gpu_tile_load(gh_gpu_tile *tile, const gh_gpu *gpu);

typedef struct {
    vb low, high;
} gh_gpu_range;

/* The values that the devices' pictures allow, for `count` pixels from this index on; at most four. */
gh_gpu_range gh_gpu_devices_range(const gh_gpu *gpu, size_t first, size_t count);

/* A vector of a picture's pixels, and the range of the eight around each. */
typedef struct {
    vb centre;
    gh_gpu_range ring;
} gh_gpu_neighbours;

static inline gh_gpu_range gh_gpu_joined(gh_gpu_range range, vb value)
{
    return (gh_gpu_range){vb_min(range.low, value), vb_max(range.high, value)};
}

static inline gh_gpu_range gh_gpu_union(gh_gpu_range a, gh_gpu_range b)
{
    return (gh_gpu_range){vb_min(a.low, b.low), vb_max(a.high, b.high)};
}

static inline gh_gpu_range gh_gpu_widened(gh_gpu_range range, vb by)
{
    return (gh_gpu_range){vb_excess(range.low, by), vb_add_saturated(range.high, by)};
}

/* `above` points at the pixel above and to the left of the first. */
static inline gh_gpu_neighbours gh_gpu_neighbours_at(const uint32_t *above)
{
    const uint32_t *level = above + GH_GPU_BORDERED_COLUMNS, *below = level + GH_GPU_BORDERED_COLUMNS;
    gh_gpu_range rows[3];
    for (size_t i = 0; i < 3; i++) {
        const uint32_t *row = above + i * GH_GPU_BORDERED_COLUMNS;
        rows[i] = gh_gpu_joined((gh_gpu_range){vb_load(row), vb_load(row)}, vb_load(row + 2));
    }
    gh_gpu_range outer =
        gh_gpu_union(gh_gpu_joined(rows[0], vb_load(above + 1)), gh_gpu_joined(rows[2], vb_load(below + 1)));
    gh_gpu_range ring = gh_gpu_union(outer, rows[1]);
    return (gh_gpu_neighbours){.centre = vb_load(level + 1), .ring = ring};
}

/* Each pixel's largest channel, in all four of its channels. */
static inline vb gh_gpu_largest(vb channels)
{
    vb_pixels pixels = (vb_pixels)channels;
    pixels = (vb_pixels)vb_max(channels, (vb)(pixels >> 16 | pixels << 16));
    return vb_max((vb)pixels, (vb)((vb_pairs)pixels >> 8 | (vb_pairs)pixels << 8));
}

/* A vector of pixels from both pictures: the expected one first. */
typedef struct {
    gh_gpu_neighbours sides[2];
    gh_gpu_range around[2]; /* of each pixel's 3x3 */
    vb width[2];            /* of that range; the contrast is its largest channel */
} gh_gpu_pixels;

static inline gh_gpu_pixels gh_gpu_pixels_at(const gh_gpu_tile *tile, int x, int y)
{
    gh_gpu_pixels pixels;
    for (int side = 0; side < 2; side++) {
        pixels.sides[side] = gh_gpu_neighbours_at(side ? &tile->actual[y][x] : &tile->expected[y][x]);
        pixels.around[side] = gh_gpu_joined(pixels.sides[side].ring, pixels.sides[side].centre);
        pixels.width[side] = pixels.around[side].high - pixels.around[side].low;
    }
    return pixels;
}

/* The actual values that are no outliers. Each picture's pixel must lie within the other's 3x3, since a crack brings a
 * colour and a lost wire takes one away. Either may also be brighter than that 3x3 by `specks`. */
static inline gh_gpu_range gh_gpu_range_of(const gh_gpu_pixels *pixels, vb specks, uint8_t rounding)
{
    vb expected = pixels->sides[0].centre, actual = pixels->sides[1].centre;
    const gh_gpu_range *around = pixels->around;
    vb may_fall = vb_add_saturated(around[1].high - actual, specks), may_rise = actual - around[1].low;
    gh_gpu_range range = {.low = vb_max(around[0].low, vb_excess(expected, may_fall)),
                          .high =
                              vb_min(vb_add_saturated(around[0].high, specks), vb_add_saturated(expected, may_rise))};
    vb shared = vb_min(gh_gpu_largest(pixels->width[0]), gh_gpu_largest(pixels->width[1]));
    return gh_gpu_widened(range, vb_add_saturated(shared >> GH_GPU_OVERSHOOT_SHIFT, (vb){0} + rounding));
}

/* How far each pixel is outside a range, in all four of its channels. */
static inline vb gh_gpu_outside(vb value, gh_gpu_range range)
{
    return gh_gpu_largest(vb_excess(value, range.high) | vb_excess(range.low, value));
}

/* What rounding alone may add to one pixel. */
static inline uint8_t gh_gpu_pixel_rounding(const gh_gpu *gpu)
{
    gh_tolerance tolerance = gpu->desc->tolerance;
    return (uint8_t)(gh_max_int(tolerance.max_difference, tolerance.fixed ? 0 : GH_GPU_PIXEL_ROUNDING));
}

#endif
