#include "golden/verify/unchecked.h"

#include "base/hash.h"

/* A range this wide in every channel admits half of all levels. */
#define LOOSE_LEVELS 128.0f

/* The kernels bound a block of 4x4 pixels for the price of one. 128 blocks give a share to within about 4 %. */
enum { PROBE_SIDE = 4, PROBES = 128 };

typedef struct {
    size_t probed, ignored, loose;
    uint64_t widths; /* the sum of their square roots, in sixteenths */
    gh_tile_bounds bounds;
} tally;

typedef struct {
    const gh_verify_input *input;
    const gh_verification *verification;
    const gh_comparison *failed; /* unless NULL, only the pixels that fail in it are probed */
    gh_precision precision;
    uint32_t one_in; /* of the blocks is probed */
    tally *tallies;  /* by worker */
} survey;

static bool choose_pixels(const survey *self, gh_rectangle area, gh_tile_pixels *out)
{
    const gh_comparison *comparison = &self->verification->comparison;
    bool any = false;
    for (int top = area.top; top <= area.bottom; top += PROBE_SIDE) {
        for (int left = area.left; left <= area.right; left += PROBE_SIDE) {
            if (gh_hash_with(gh_hash((uint32_t)left), (uint32_t)top) % self->one_in)
                continue;
            for (int y = top; y <= gh_min_int(top + PROBE_SIDE - 1, area.bottom); y++) {
                for (int x = left; x <= gh_min_int(left + PROBE_SIDE - 1, area.right); x++) {
                    size_t i = gh_comparison_index(comparison, x, y);
                    bool judged = comparison->marks[i] != GH_MARK_MASKED &&
                                  (!self->failed || self->failed->marks[i] == GH_MARK_FAILING);
                    out->row[y - area.top] |= (uint64_t)judged << (x - area.left);
                    any |= judged;
                }
            }
        }
    }
    return any;
}

static void probe_tile(void *context, size_t tile, int worker)
{
    const survey *self = context;
    const gh_binned_frame *binned = self->verification->binned;
    tally *own = &self->tallies[worker];
    gh_tile_pixels wanted = {0};
    if (!choose_pixels(self, gh_tile_rectangle(&binned->bins, tile), &wanted))
        return;
    gh_bound_binned(self->input->renderer, binned, tile, worker, &self->precision, &wanted, &own->bounds);
    for (int slot = 0; slot < GH_TILE_PIXELS; slot++) {
        if (!(wanted.row[slot / GH_TILE_WIDTH] >> slot % GH_TILE_WIDTH & 1))
            continue;
        double narrowest = 255;
        for (int c = 0; c < 3; c++)
            narrowest = gh_min(narrowest, own->bounds.high[c][slot] - own->bounds.low[c][slot]);
        int32_t owner = own->bounds.owner[slot];
        gh_layer layer = owner == GH_NO_OWNER ? GH_LAYER_SKY : gh_source_of(&binned->job, (size_t)owner)->draw->layer;
        bool excused = self->precision.any_layers >> layer & 1 || (self->precision.any_layers && narrowest > 250);
        own->probed++;
        own->widths += (uint64_t)(16 * sqrt(gh_max(narrowest, 0)));
        own->ignored += narrowest >= LOOSE_LEVELS && excused;
        own->loose += narrowest >= LOOSE_LEVELS && !excused;
    }
}

/* False if it probed no pixel. */
static bool probe(survey *self, gh_unchecked *out)
{
    const gh_comparison *comparison = &self->verification->comparison;
    gh_pool *pool = gh_renderer_pool(self->input->renderer);
    memset(self->tallies, 0, (size_t)gh_pool_threads(pool) * sizeof *self->tallies);
    /* Against a baseline no bounds are used, and the ignored pixels are all marked. */
    if (!self->input->baseline)
        gh_pool_run(pool, probe_tile, self, gh_bins_tile_count(&self->verification->binned->bins));
    size_t probed = 0, ignored = 0, loose = 0, masked = 0, size = gh_comparison_size(comparison);
    for (int worker = 0; worker < gh_pool_threads(pool); worker++) {
        probed += self->tallies[worker].probed;
        ignored += self->tallies[worker].ignored;
        loose += self->tallies[worker].loose;
    }
    for (size_t i = 0; self->input->mask && i < size; i++)
        masked += self->input->mask[i] != 0;
    size_t set_aside = comparison->marked[GH_MARK_MASKED];
    double per_probe = (double)(size - set_aside) / gh_max((double)probed, 1);
    *out = (gh_unchecked){.masked = (double)masked / (double)size,
                          .ignored = ((double)(set_aside - masked) + (double)ignored * per_probe) / (double)size,
                          .loose = (double)loose * per_probe / (double)size};
    return probed;
}

static survey survey_of(gh_arena *arena, const gh_verify_input *input, const gh_verification *verification)
{
    size_t blocks = gh_comparison_size(&verification->comparison) / PROBE_SIDE / PROBE_SIDE;
    return (survey){.input = input,
                    .verification = verification,
                    .precision = gh_verify_tolerance_for(input->profile, verification->binned->bins.target).limits,
                    .one_in = (uint32_t)(blocks / PROBES + 1),
                    .tallies = GH_NEW(arena, tally, (size_t)gh_renderer_threads(input->renderer))};
}

static uint64_t probe_widths(survey *self)
{
    probe(self, &(gh_unchecked){0});
    uint64_t sum = 1;
    for (int worker = 0; worker < gh_renderer_threads(self->input->renderer); worker++)
        sum += self->tallies[worker].widths;
    return sum;
}

bool gh_measure_leniency(uint64_t *out, const gh_verify_input *input, const gh_verification *verification,
                         const gh_comparison *failed, gh_error *err)
{
    gh_arena arena = {0};
    survey self = survey_of(&arena, input, verification);
    if (!self.tallies)
        return gh_fail_memory(err);
    self.precision.hidden_edges = true;
    uint64_t everywhere = probe_widths(&self);
    self.failed = failed;
    self.one_in = (uint32_t)(failed->marked[GH_MARK_FAILING] / PROBE_SIDE / PROBE_SIDE / PROBES + 1);
    *out = everywhere * probe_widths(&self);
    gh_arena_free(&arena);
    return true;
}

bool gh_measure_unchecked(gh_unchecked *out, const gh_verify_input *input, const gh_verification *verification,
                          gh_error *err)
{
    gh_arena arena = {0};
    survey self = survey_of(&arena, input, verification);
    if (!self.tallies)
        return gh_fail_memory(err);
    if (!probe(&self, out) || gh_unchecked_total(*out) > 0.9) {
        self.one_in = 1;
        probe(&self, out);
    }
    gh_arena_free(&arena);
    return true;
}
