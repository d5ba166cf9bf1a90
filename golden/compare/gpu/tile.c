#include "golden/compare/gpu/tile.h"

/* All ones in each pixel whose alpha is not 0. */
static inline vb visible(vb pixels)
{
    return ~(vb)((vb_pixels)(pixels & VB_ALPHAS) == 0);
}

static inline vb load_some(const uint8_t *rgba, size_t first, size_t count)
{
    if (count == GH_GPU_CELL)
        return vb_load(rgba + 4 * first);
    vb pixels = {0};
    memcpy(&pixels, rgba + 4 * first, 4 * count);
    return pixels;
}

gh_gpu_range gh_gpu_devices_range(const gh_gpu *gpu, size_t first, size_t count)
{
    vb expected = load_some(gpu->comparison->expected, first, count);
    gh_gpu_range range = {expected | (~visible(expected) & ~VB_ALPHAS), expected & visible(expected)};
    for (size_t i = 0; i < gpu->desc->other_count; i++) {
        /* Colour under alpha 0 moves neither end. */
        vb other = load_some(gpu->others[i], first, count);
        range.low = vb_min(range.low, other | (~visible(other) & ~VB_ALPHAS));
        range.high = vb_max(range.high, other & visible(other));
    }
    range.low = vb_min(range.low, range.high);
    return gh_gpu_widened(range, (range.high - range.low) >> GH_GPU_DEVICE_SHIFT);
}

/* Whether every pixel is visible in both pictures. */
static bool is_all_visible(const uint8_t *expected, const uint8_t *actual, size_t count)
{
    uint32_t alphas = vb_pixel_at((const uint8_t[]){0, 0, 0, 255}), clear = 0;
    for (size_t i = 0; i < count; i++)
        clear |=
            (uint32_t) !(vb_pixel_at(expected + 4 * i) & alphas) | (uint32_t) !(vb_pixel_at(actual + 4 * i) & alphas);
    return !clear;
}

/* Fills `count` pixels of a row of each plane, from the image's pixel `first` on. */
static void load_run(gh_gpu_tile *tile, const gh_gpu *gpu, int row, int column, size_t first, size_t count)
{
    const gh_comparison *comparison = gpu->comparison;
    const uint8_t *mask = gpu->desc->mask;
    const uint8_t *rows[2] = {comparison->expected + 4 * first, comparison->actual + 4 * first};
    if (!mask && !gpu->desc->other_count && is_all_visible(rows[0], rows[1], count)) {
        memcpy(&tile->expected[row][column], rows[0], 4 * count);
        memcpy(&tile->actual[row][column], rows[1], 4 * count);
        memset(&tile->compared[row][column], 255, 4 * count);
        return;
    }
    for (size_t end = first + count; first < end; first += GH_GPU_CELL, column += GH_GPU_CELL) {
        size_t some = end - first < GH_GPU_CELL ? end - first : GH_GPU_CELL;
        vb expected = load_some(comparison->expected, first, some), actual = load_some(comparison->actual, first, some);
        vb shown = (visible(expected) & visible(actual)) | VB_ALPHAS;
        vb_pixels unmasked = ~(vb_pixels){0};
        for (size_t i = 0; mask && i < some; i++)
            unmasked[i] = mask[first + i] ? 0 : UINT32_MAX;
        if (gpu->desc->other_count) {
            gh_gpu_range range = gh_gpu_devices_range(gpu, first, some);
            vb nearest = vb_min(vb_max(actual, range.low), range.high);
            expected = (nearest & (vb)unmasked) | (expected & ~(vb)unmasked);
        }
        vb_store(&tile->expected[row][column], expected & shown);
        vb_store(&tile->actual[row][column], ((actual & (vb)unmasked) | (expected & ~(vb)unmasked)) & shown);
        vb_store(&tile->compared[row][column], (vb)unmasked & shown);
    }
}

static void repeat_pixel(gh_gpu_tile *tile, int row, int from, int to)
{
    tile->expected[row][to] = tile->expected[row][from];
    tile->actual[row][to] = tile->actual[row][from];
    tile->compared[row][to] = 0;
}

/* A tile's rows lie far apart in memory, and are too short for the processor to see them coming. */
static void prefetch_run(const gh_comparison *comparison, int left, int y, int count)
{
    for (int x = left; y < comparison->height && x < left + count; x += 16) {
        __builtin_prefetch(comparison->expected + 4 * gh_comparison_index(comparison, x, y));
        __builtin_prefetch(comparison->actual + 4 * gh_comparison_index(comparison, x, y));
    }
}

void gh_gpu_tile_place(gh_gpu_tile *tile, const gh_gpu *gpu, size_t index)
{
    tile->left = (int)index % gpu->tile_columns * GH_GPU_TILE;
    tile->top = (int)index / gpu->tile_columns * GH_GPU_TILE;
    tile->width = gh_min_int(GH_GPU_TILE, gpu->comparison->width - tile->left);
    tile->height = gh_min_int(GH_GPU_TILE, gpu->comparison->height - tile->top);
}

void gh_gpu_tile_load(gh_gpu_tile *tile, const gh_gpu *gpu)
{
    const gh_comparison *comparison = gpu->comparison;
    /* The image's columns that the tile needs, and where the first of them lands. */
    int left = gh_max_int(tile->left - 1, 0), column = left - tile->left + 1;
    int count = gh_min_int(GH_GPU_BORDERED_COLUMNS - GH_GPU_CELL, comparison->width - left);
    for (int row = 0; row < GH_GPU_BORDERED_ROWS; row++) {
        int y = tile->top + row - 1, nearest = gh_min_int(gh_max_int(y, 0), comparison->height - 1);
        prefetch_run(comparison, left, nearest + 4, count);
        load_run(tile, gpu, row, column, gh_comparison_index(comparison, left, nearest), (size_t)count);
        if (column)
            repeat_pixel(tile, row, 1, 0);
        for (int rest = column + count; rest < GH_GPU_BORDERED_COLUMNS; rest++)
            repeat_pixel(tile, row, rest - 1, rest);
        if (y != nearest)
            memset(tile->compared[row], 0, sizeof tile->compared[row]);
    }
}
