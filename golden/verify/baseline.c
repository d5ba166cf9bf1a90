#include "golden/verify/baseline.h"

/* A pixel counts for half where the baseline is this many levels from our picture, after the engine's tone curve. */
#define HALF_DESCRIBED 16.0f

typedef struct {
    gh_verification *verification;
    const gh_verify_input *input;
    gh_precision precision;
    gh_tile_bounds (*bounds)[2]; /* for each worker */
    uint8_t *mask;               /* NULL unless the frame has an ignored layer */
} baseline_job;

/* A pixel is ignored where a layer of any colour would move its bounds. */
static void mask_ignored_layers(void *context, size_t tile, int worker)
{
    const baseline_job *self = context;
    const gh_binned_frame *binned = self->verification->binned;
    gh_rectangle area = gh_tile_rectangle(&binned->bins, tile);
    gh_tile_pixels all = gh_all_pixels(area);
    gh_tile_bounds *wide = &self->bounds[worker][0], *usual = &self->bounds[worker][1];
    gh_precision without_ignoring = self->precision;
    without_ignoring.any_layers = 0;
    gh_bound_binned(self->input->renderer, binned, tile, worker, &self->precision, &all, wide);
    gh_bound_binned(self->input->renderer, binned, tile, worker, &without_ignoring, &all, usual);
    for (int y = area.top; y <= area.bottom; y++) {
        for (int x = area.left; x <= area.right; x++) {
            size_t index = gh_comparison_index(&self->verification->comparison, x, y);
            int slot = (y - area.top) * GH_TILE_WIDTH + x - area.left;
            self->mask[index] = self->input->mask && self->input->mask[index];
            for (int c = 0; c < 3; c++)
                self->mask[index] |= wide->high[c][slot] > usual->high[c][slot] + GH_GPU_ROUNDING ||
                                     wide->low[c][slot] < usual->low[c][slot] - GH_GPU_ROUNDING;
        }
    }
}

/* In the channel that is farthest outside its range. */
static gh_violation violation_at(const gh_comparison *comparison, size_t index)
{
    const gh_ranges *allowed = &comparison->allowed;
    gh_violation worst = {0};
    int most = -256;
    for (uint8_t c = 0; c < 3; c++) {
        uint8_t low = allowed->low[4 * index + c], high = allowed->high[4 * index + c];
        int actual = comparison->actual[4 * index + c], excess = gh_max_int(low - actual, actual - high);
        if (excess > most)
            worst = (gh_violation){.channel = c, .low = low, .high = high, .on_average = allowed->on_average[index]};
        most = gh_max_int(most, excess);
    }
    return worst;
}

static void find_violations(void *context, size_t tile, int worker)
{
    const baseline_job *self = context;
    const gh_comparison *comparison = &self->verification->comparison;
    gh_rectangle area = gh_tile_rectangle(&self->verification->binned->bins, tile);
    gh_tile_pixels failing = {0};
    bool any = false;
    for (int y = area.top; y <= area.bottom; y++) {
        for (int x = area.left; x <= area.right; x++) {
            bool fails = comparison->marks[gh_comparison_index(comparison, x, y)] == GH_MARK_FAILING;
            failing.row[y - area.top] |= (uint64_t)fails << (x - area.left);
            any |= fails;
        }
    }
    if (!any)
        return;
    gh_tile_bounds *bounds = self->bounds[worker];
    gh_bound_binned(self->input->renderer, self->verification->binned, tile, worker, &self->precision, &failing,
                    bounds);
    for (int slot = 0; slot < GH_TILE_PIXELS; slot++) {
        int x = slot % GH_TILE_WIDTH, y = slot / GH_TILE_WIDTH;
        if (!(failing.row[y] >> x & 1))
            continue;
        size_t index = gh_comparison_index(comparison, area.left + x, area.top + y);
        self->verification->violations[index] = violation_at(comparison, index);
        self->verification->violations[index].item = bounds->owner[slot];
    }
}

static bool compare_and_locate(baseline_job *self, gh_tolerance tolerance, gh_error *err)
{
    const gh_verify_input *input = self->input;
    gh_comparison *comparison = &self->verification->comparison;
    gh_pool *pool = gh_renderer_pool(input->renderer);
    size_t tiles = gh_bins_tile_count(&self->verification->binned->bins);
    if (self->mask)
        gh_pool_run(pool, mask_ignored_layers, self, tiles);
    gh_compare_desc desc = {.expected = input->baseline,
                            .actual = input->actual,
                            .others = input->other_baselines,
                            .other_count = input->other_baseline_count,
                            .mask = self->mask ? self->mask : input->mask,
                            .tolerance = tolerance,
                            .keep_ranges = true,
                            .pool = pool};
    if (!gh_compare_images(comparison, &desc, err))
        return false;
    self->verification->violations = GH_NEW(&comparison->arena, gh_violation, gh_comparison_size(comparison));
    if (!self->verification->violations)
        return gh_fail_memory(err);
    gh_pool_run(pool, find_violations, self, tiles);
    return true;
}

bool gh_verify_by_baseline(gh_verification *verification, const gh_verify_input *input, gh_error *err)
{
    gh_verify_tolerance declared = gh_verify_tolerance_for(input->profile, verification->binned->bins.target);
    /* Two GPUs may each be off by the last rounding, which a profile's coarse or dithered target makes larger. */
    gh_tolerance tolerance = {.gpu = !input->same_device,
                              .max_difference = input->same_device ? GH_GPU_ROUNDING : (int)(2 * declared.margin)};
    gh_arena arena = {0};
    baseline_job self = {.verification = verification, .input = input, .precision = declared.limits};
    self.bounds = gh_arena_alloc(&arena, (size_t)gh_renderer_threads(input->renderer), sizeof *self.bounds);
    if (input->profile->ignored & gh_frame_layers(input->frame))
        self.mask = GH_NEW(&arena, uint8_t, gh_image_pixel_count(input->actual));
    bool done = arena.exhausted ? gh_fail_memory(err) : compare_and_locate(&self, tolerance, err);
    gh_arena_free(&arena);
    return done;
}

float gh_described_share(const gh_verification *verification, size_t index)
{
    const uint8_t *ours = verification->reference->pixels, *theirs = verification->comparison.expected;
    if (ours == theirs)
        return 1;
    float apart = 0;
    for (size_t c = 0, i = 4 * index; c < 3; c++, i++)
        apart = (float)gh_max(apart, fabsf(verification->response.level[c][ours[i]] - (float)theirs[i]));
    apart /= HALF_DESCRIBED;
    return 1 / (1 + apart * apart);
}
