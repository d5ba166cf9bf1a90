/* Gives each pixel of a tile its range, by what the squares around it found, and fails the pixels outside theirs. */
#include "base/float_mode.h"
#include "golden/compare/gpu/tile.h"

/* What the rules leave to the pixels of one cell. */
typedef struct {
    bool crowded; /* no outlier is forgiven */
    uint8_t lone; /* or else how far outside its range one may be */
    uint8_t most; /* the largest difference from the expected pixel; 255 unless the rule below has limited it */
    gh_gpu_rule rule;
} cell_limits;

static cell_limits limits_of(const gh_gpu *self, int column, int row)
{
    gh_gpu_verdict verdict = {0};
    for (int level = 0; self->any_square_failed && level < GH_GPU_LEVELS; level++)
        verdict = gh_gpu_stricter(verdict, gh_gpu_verdict_at(&self->levels[level], column >> level, row >> level));
    size_t index = gh_gpu_node(self->levels, column, row);
    float lone = GH_GPU_LONE + GH_GPU_LONE_PER_NEARBY * (float)self->cells[index].nearby;
    cell_limits limits = {.crowded = verdict.crowded, .lone = (uint8_t)gh_min(lone, 255), .most = 255};
    if (self->comparison->shift.moved) {
        limits.most = (uint8_t)self->desc->tolerance.max_difference;
        limits.rule = GH_GPU_SHIFT;
    } else if (verdict.biased && gh_gpu_is_biased(&self->levels[0].sums[index], (float)(255 - verdict.biased))) {
        /* A biased square may also hold cells that are right. */
        limits.most = (uint8_t)(255 - verdict.biased);
        limits.rule = GH_GPU_BIAS;
    }
    return limits;
}

static void keep_range(const gh_gpu *self, gh_gpu_range range, vb compared, size_t first, size_t count)
{
    if (self->desc->other_count) {
        gh_gpu_range devices = gh_gpu_devices_range(self, first, count);
        range = gh_gpu_union(range, devices);
    }
    range = gh_gpu_widened(range, ~compared);
    memcpy(self->comparison->allowed.low + 4 * first, &range.low, 4 * count);
    memcpy(self->comparison->allowed.high + 4 * first, &range.high, 4 * count);
}

typedef struct {
    const gh_gpu *gpu;
    gh_gpu_tile tile;
    vb specks;
    size_t *failing_by;
} marking;

static void mark_cell(const marking *self, int x, int top, cell_limits limits)
{
    const gh_gpu_tile *tile = &self->tile;
    gh_comparison *comparison = self->gpu->comparison;
    size_t count = (size_t)gh_min_int(GH_GPU_CELL, tile->width - x);
    vb specks = limits.crowded ? (vb){0} : self->specks, lone = (vb){0} + (uint8_t)(limits.crowded ? 0 : limits.lone);
    for (int y = top; y < gh_min_int(top + GH_GPU_CELL, tile->height); y++) {
        gh_gpu_pixels pixels = gh_gpu_pixels_at(tile, x, y);
        vb expected = pixels.sides[0].centre, actual = pixels.sides[1].centre;
        gh_gpu_range alone = gh_gpu_widened(gh_gpu_range_of(&pixels, specks, gh_gpu_pixel_rounding(self->gpu)), lone);
        gh_gpu_range near = gh_gpu_widened((gh_gpu_range){expected, expected}, (vb){0} + limits.most);
        vb_pixels outlier = (vb_pixels)gh_gpu_outside(actual, alone), too_far = (vb_pixels)gh_gpu_outside(actual, near);
        size_t first = gh_comparison_index(comparison, tile->left + x, tile->top + y);
        for (size_t i = 0; i < count; i++) {
            if (!outlier[i] && !too_far[i])
                continue;
            comparison->marks[first + i] = GH_MARK_FAILING;
            self->failing_by[too_far[i] ? limits.rule : GH_GPU_OUTLIER]++;
        }
        if (!self->gpu->desc->keep_ranges)
            continue;
        gh_gpu_range range = {vb_max(alone.low, near.low), vb_min(alone.high, near.high)};
        keep_range(self->gpu, range, vb_load(&tile->compared[y + 1][x + 1]), first, count);
        memset(comparison->allowed.on_average + first, limits.rule == GH_GPU_BIAS, count);
    }
}

void gh_gpu_mark_tile(void *context, size_t index, int worker)
{
    (void)worker;
    const gh_gpu *gpu = context;
    fenv_t callers = gh_float_mode_enter();
    /* The tile is large, and most are never loaded, so it is not cleared. */
    marking self;
    self.gpu = gpu;
    self.failing_by = gpu->failing_by[index];
    gh_gpu_tile_place(&self.tile, gpu, index);
    self.specks =
        (vb)((vb_pixels){0} + gh_gpu_specks_around(gpu, self.tile.left / GH_GPU_TILE, self.tile.top / GH_GPU_TILE));
    bool loaded = false;
    for (int y = 0; y < self.tile.height; y += GH_GPU_CELL) {
        for (int x = 0; x < self.tile.width; x += GH_GPU_CELL) {
            int column = (self.tile.left + x) / GH_GPU_CELL, row = (self.tile.top + y) / GH_GPU_CELL;
            cell_limits limits = limits_of(gpu, column, row);
            uint8_t outlier = gpu->cells[gh_gpu_node(gpu->levels, column, row)].outlier;
            bool may_fail = limits.most < 255 || outlier > (limits.crowded ? 0 : limits.lone);
            if (!may_fail && !gpu->desc->keep_ranges)
                continue;
            if (!loaded)
                gh_gpu_tile_load(&self.tile, gpu);
            loaded = true;
            mark_cell(&self, x, y, limits);
        }
    }
    gh_float_mode_leave(&callers);
}
