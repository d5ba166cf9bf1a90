#include "golden/verify/ranges.h"

#include "base/bulk.h"
#include "golden/verify/tile/tile_check.h"

typedef struct {
    const gh_verification *verification;
    gh_renderer *renderer;
    gh_tile_bounds *bounds; /* by worker */
} range_job;

static void keep_range(const gh_verification *verification, const gh_tile_bounds *bounds, int slot, size_t index)
{
    const gh_comparison *comparison = &verification->comparison;
    uint8_t *low = comparison->allowed.low + 4 * index, *high = comparison->allowed.high + 4 * index;
    gh_mark mark = comparison->marks[index];
    memset(high, 255, 4);
    if (mark == GH_MARK_MASKED)
        return;
    low[3] = 255;
    for (int c = 0; c < 3; c++) {
        low[c] = level_above(bounds->low[c][slot] - verification->tolerance.margin);
        high[c] = level_below(bounds->high[c][slot] + verification->tolerance.margin);
    }
    if (mark != GH_MARK_FAILING && mark != GH_MARK_EDGE)
        return;
    /* The verdict may have held this channel to other bounds, such as those on its area's mean. */
    gh_violation violation = verification->violations[index];
    low[violation.channel] = violation.low;
    high[violation.channel] = violation.high;
    comparison->allowed.on_average[index] = violation.on_average;
}

static void bound_tile(void *context, size_t tile, int worker)
{
    const range_job *self = context;
    const gh_verification *verification = self->verification;
    gh_rectangle area = gh_tile_rectangle(&verification->binned->bins, tile);
    gh_tile_pixels all = gh_all_pixels(area);
    gh_tile_bounds *bounds = &self->bounds[worker];
    gh_bound_binned(self->renderer, verification->binned, tile, worker, &verification->tolerance.limits, &all, bounds);
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++)
            keep_range(verification, bounds, (y - area.top) * GH_TILE_WIDTH + x - area.left,
                       gh_comparison_index(&verification->comparison, x, y));
}

bool gh_find_ranges(gh_verification *verification, gh_renderer *renderer, gh_error *err)
{
    gh_comparison *comparison = &verification->comparison;
    if (comparison->allowed.low)
        return true;
    size_t size = gh_comparison_size(comparison);
    comparison->allowed = (gh_ranges){.low = gh_bulk_alloc(&comparison->arena, 4 * size),
                                      .high = gh_bulk_alloc(&comparison->arena, 4 * size),
                                      .on_average = gh_bulk_alloc(&comparison->arena, size)};
    range_job job = {.verification = verification,
                     .renderer = renderer,
                     .bounds = GH_NEW(&comparison->arena, gh_tile_bounds, (size_t)gh_renderer_threads(renderer))};
    if (comparison->arena.exhausted)
        return gh_fail_memory(err);
    gh_pool_run(gh_renderer_pool(renderer), bound_tile, &job, gh_bins_tile_count(&verification->binned->bins));
    return true;
}
