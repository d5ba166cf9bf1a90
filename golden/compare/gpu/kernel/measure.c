/* Sums each cell of a tile. A vector holds a row of one cell, or of two side by side. The cells never interact, so
 * every width gives the same sums. */
#include "base/float_mode.h"
#include "golden/compare/gpu/kernel/motion.h"

enum { PIXELS = VB_SIZE / 4 };

/* One value for each column of pixels. */
typedef float columns __attribute__((vector_size(VB_SIZE)));
typedef int32_t whole_columns __attribute__((vector_size(VB_SIZE)));

/* For each cell, picks four lanes from that cell's in `a`, numbered 0 to 3, and in `b`, numbered 4 to 7. */
#if VB_SIZE == 32
#define LANE(i, cell) ((i) % 4 + (i) / 4 * 8 + 4 * (cell))
#define PICK(a, b, i, j, k, l)                                                                                        \
    __builtin_shufflevector(a, b, LANE(i, 0), LANE(j, 0), LANE(k, 0), LANE(l, 0), LANE(i, 1), LANE(j, 1), LANE(k, 1), \
                            LANE(l, 1))
#else
#define PICK(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif

/* How far each pixel is outside its range. It has a row and a vector more than the tile. */
typedef uint32_t outlier_plane[GH_GPU_TILE + 1][GH_GPU_TILE + PIXELS];

static inline whole_columns channel(vb pixels, int index)
{
    return (whole_columns)((vb_pixels)pixels >> 8 * index & 255);
}

static inline columns real(whole_columns values)
{
    return __builtin_convertvector(values, columns);
}

/* Each cell's four lanes get that cell's totals of the four vectors. */
static inline columns totals(columns a, columns b, columns c, columns d)
{
    columns ab = PICK(a, b, 0, 2, 4, 6) + PICK(a, b, 1, 3, 5, 7), cd = PICK(c, d, 0, 2, 4, 6) + PICK(c, d, 1, 3, 5, 7);
    return PICK(ab, cd, 0, 2, 4, 6) + PICK(ab, cd, 1, 3, 5, 7);
}

/* The largest of each cell's four pixels, in each channel. */
static inline vb_pixels largest_pixel(vb bytes)
{
    vb_pixels pixels = (vb_pixels)bytes;
    pixels = (vb_pixels)vb_max(bytes, (vb)PICK(pixels, pixels, 2, 3, 0, 1));
    return (vb_pixels)vb_max((vb)pixels, (vb)PICK(pixels, pixels, 1, 0, 3, 2));
}

static inline bool exceeds(vb values, vb limits)
{
    return vb_bits((vb)(vb_excess(values, limits) == 0)) != UINT32_MAX >> (32 - VB_SIZE);
}

static inline size_t cell_index(const gh_gpu *self, const gh_gpu_tile *tile, int x, int y)
{
    return gh_gpu_node(self->levels, (tile->left + x) / GH_GPU_CELL, (tile->top + y) / GH_GPU_CELL);
}

/* The larger of `most` and how far each pixel stands above a ring of pixels that are nearly alike. */
static inline vb with_speck(vb most, vb centre, gh_gpu_range ring)
{
    vb above = vb_excess(centre, ring.high);
    if (!exceeds(above, most))
        return most;
    vb unevenness = gh_gpu_largest(ring.high - ring.low);
    return vb_max(most, vb_excess(above, vb_add_saturated(unevenness, unevenness)));
}

/* How far each pixel is outside its range. Most pixels are within rounding, which is quicker to see. */
static inline vb outliers_of(const gh_gpu_pixels *pixels, uint8_t rounding)
{
    vb expected = pixels->sides[0].centre, actual = pixels->sides[1].centre;
    if (!exceeds(vb_max(expected, actual) - vb_min(expected, actual), (vb){0} + rounding))
        return (vb){0};
    return gh_gpu_outside(actual, gh_gpu_range_of(pixels, (vb){0}, rounding));
}

/* The square of the step in the difference from each pixel to the next, summed over the channels. */
static inline whole_columns roughness(const gh_gpu_tile *tile, int x, int y)
{
    const uint32_t *expected = &tile->expected[y + 1][x + 1], *actual = &tile->actual[y + 1][x + 1];
    vb step = (vb_load(actual + 1) - vb_load(expected + 1)) - (vb_load(actual) - vb_load(expected));
    vb_pairs size = (vb_pairs)vb_min(vb_min(step, -step), (vb){0} + (uint8_t)GH_GPU_ROUGHEST);
    vb_pixels sums = (vb_pixels)((size & 255) * (size & 255) + (size >> 8) * (size >> 8));
    return (whole_columns)((sums & 0xffff) + (sums >> 16));
}

/* All ones in each pixel that is compared in any channel. */
static inline whole_columns compared_at(const gh_gpu_tile *tile, int x, int y)
{
    return (vb_pixels)vb_load(&tile->compared[y + 1][x + 1]) != 0;
}

/* Also adds the cells' specks to the tile's, and leaves their outliers in the plane. */
static void measure_cells(const gh_gpu *self, const gh_gpu_tile *tile, int x, int top, outlier_plane outliers,
                          vb specks[2])
{
    vb most[2] = {0}, widths[GH_GPU_CELL];
    uint8_t rounding = gh_gpu_pixel_rounding(self);
    for (int y = top; y < top + GH_GPU_CELL; y++) {
        gh_gpu_pixels pixels = gh_gpu_pixels_at(tile, x, y);
        vb compared = (vb)compared_at(tile, x, y);
        vb_store(&outliers[y][x], outliers_of(&pixels, rounding) & compared);
        for (int side = 0; side < 2; side++) {
            most[side] = vb_max(most[side], pixels.width[side]);
            specks[side] = with_speck(specks[side], pixels.sides[side].centre & compared, pixels.sides[!side].ring);
        }
        widths[y - top] = vb_max(pixels.width[0], pixels.width[1]);
    }

    columns difference[4] = {0}, contrasts = {0}, rough = {0}, weights = {0};
    whole_columns count = {0};
    for (int y = top; y < top + GH_GPU_CELL; y++) {
        vb expected = vb_load(&tile->expected[y + 1][x + 1]), actual = vb_load(&tile->actual[y + 1][x + 1]);
        whole_columns compared = compared_at(tile, x, y);
        columns contrast = real(channel(gh_gpu_largest(widths[y - top]), 0));
        columns deviation = 1 + GH_GPU_NOISE_PER_CONTRAST * contrast;
        columns weight = (columns)((whole_columns)(1 / (deviation * deviation)) & compared);
        for (int c = 0; c < 4; c++)
            difference[c] += weight * real(channel(actual, c) - channel(expected, c));
        contrasts += weight * contrast;
        rough += weight * real(roughness(tile, x, y) & (contrast <= GH_GPU_SMOOTH));
        weights += weight;
        count -= compared;
    }
    columns sums = totals(difference[0], difference[1], difference[2], difference[3]);
    columns others = totals(contrasts, rough, weights, real(count));
    vb_pixels largest[2] = {largest_pixel(gh_gpu_largest(most[0])), largest_pixel(gh_gpu_largest(most[1]))};
    for (int i = 0; i < PIXELS && x + i < tile->width; i += GH_GPU_CELL) {
        size_t index = cell_index(self, tile, x + i, top);
        self->levels[0].sums[index] = (gh_gpu_sums){.difference = {sums[i], sums[i + 1], sums[i + 2], sums[i + 3]},
                                                    .contrast = others[i],
                                                    .roughness = others[i + 1] / 3,
                                                    .weight = others[i + 2],
                                                    .pixels = others[i + 3]};
        for (int side = 0; side < 2; side++)
            self->contrasts[side][index] = (uint8_t)largest[side][i];
    }
}

static void find_outliers(const gh_gpu *self, const gh_gpu_tile *tile, int x, int y, outlier_plane outliers)
{
    gh_gpu_pixels pixels = gh_gpu_pixels_at(tile, x, y);
    vb outside = outliers_of(&pixels, gh_gpu_pixel_rounding(self));
    vb_store(&outliers[y][x], outside & (vb)compared_at(tile, x, y));
}

static void sum_outliers(const gh_gpu *self, const gh_gpu_tile *tile, int x, int top, outlier_plane outliers)
{
    vb most = {0};
    for (int y = top; y < top + GH_GPU_CELL; y++)
        most = vb_max(most, vb_load(&outliers[y][x]));
    if (!exceeds(most, (vb){0}))
        return;
    whole_columns all = {0}, net = {0}, solid = {0};
    for (int y = top; y < top + GH_GPU_CELL; y++) {
        const uint32_t *here = &outliers[y][x], *below = &outliers[y + 1][x];
        vb expected = vb_load(&tile->expected[y + 1][x + 1]), actual = vb_load(&tile->actual[y + 1][x + 1]);
        vb darker = (vb)(gh_gpu_largest(vb_excess(expected, actual)) > gh_gpu_largest(vb_excess(actual, expected)));
        all += channel(vb_load(here), 0);
        net += channel(vb_load(here) & ~darker, 0) - channel(vb_load(here) & darker, 0);
        solid +=
            channel(vb_min(vb_min(vb_load(here), vb_load(here + 1)), vb_min(vb_load(below), vb_load(below + 1))), 0);
    }
    columns sums = totals(real(all), real(solid), real(net), (columns){0});
    vb_pixels farthest = largest_pixel(most);
    for (int i = 0; i < PIXELS && x + i < tile->width; i += GH_GPU_CELL) {
        size_t index = cell_index(self, tile, x + i, top);
        self->levels[0].sums[index].outliers = sums[i];
        self->levels[0].sums[index].solid_outliers = sums[i + 1];
        self->cells[index] = (gh_gpu_cell){.outlier = (uint8_t)farthest[i], .net_outliers = (int16_t)sums[i + 2]};
    }
}

/* The largest of all the pixels, in each channel. */
static uint32_t largest_of_all(vb bytes)
{
    vb_pixels cells = largest_pixel(bytes);
    return ((vb_pixels)vb_max((vb)cells, (vb)(vb_pixels){cells[PIXELS - 1]}))[0];
}

static void measure_tile(void *context, size_t index, int worker)
{
    (void)worker;
    const gh_gpu *self = context;
    fenv_t callers = gh_float_mode_enter();
    gh_gpu_tile tile;
    gh_gpu_tile_place(&tile, self, index);
    gh_gpu_tile_load(&tile, self);
    outlier_plane outliers;
    int width = (tile.width + PIXELS - 1) & -PIXELS, height = (tile.height + GH_GPU_CELL - 1) & -GH_GPU_CELL;
    vb specks[2] = {0};
    for (int y = 0; y < height; y += GH_GPU_CELL)
        for (int x = 0; x < width; x += PIXELS)
            measure_cells(self, &tile, x, y, outliers, specks);
    for (int side = 0; side < 2; side++)
        self->specks[index][side] = largest_of_all(specks[side]);

    /* A 2x2 of outliers may reach past the tile's right and bottom edges. */
    for (int y = 0; y < height; y++)
        find_outliers(self, &tile, width, y, outliers);
    for (int x = 0; x <= width; x += PIXELS)
        find_outliers(self, &tile, x, height, outliers);
    for (int y = 0; y < height; y += GH_GPU_CELL)
        for (int x = 0; x < width; x += PIXELS)
            sum_outliers(self, &tile, x, y, outliers);
    KERNEL(gh_gpu_measure_motion)(self, &tile);
    gh_float_mode_leave(&callers);
}

const gh_gpu_kernel_type KERNEL(gh_gpu_kernel) = {.measure_tile = measure_tile};
