#include "golden/verify/ruling.h"

#include <stdlib.h>

/* How far apart the steps between neighbours are, in some tiles: a fault of colour then hardly counts. */
static uint64_t mismatch(const gh_stage *stage, size_t step, const gh_image *a, const gh_image *b)
{
    uint64_t sum = 0;
    for (size_t tile = 0; tile < gh_bins_tile_count(&stage->bins); tile += step) {
        gh_rectangle area = gh_tile_rectangle(&stage->bins, tile);
        for (int y = area.top; y <= area.bottom; y++) {
            const uint8_t *p = gh_image_at(a, area.left, y), *q = gh_image_at(b, area.left, y);
            for (int i = 0; i < 4 * (area.right - area.left); i++)
                sum += (unsigned)abs(p[i + 4] - p[i] - (q[i + 4] - q[i]));
        }
    }
    return sum;
}

/* All patterns reach the same pixels, so the bins serve each. */
static gh_pattern pattern_of(gh_renderer *renderer, gh_stage *stage, const gh_image *like, gh_image *scratch)
{
    size_t tiles = gh_bins_tile_count(&stage->bins), step = tiles > 400 ? 13 : tiles > 60 ? 7 : 1;
    step += (size_t)(stage->bins.columns % (int)step == 0 && step > 1);
    uint64_t apart[GH_PATTERNS];
    gh_pattern best = 0;
    for (int i = 0; i < 3; i++) {
        /* Which way up first, and then its depths. */
        gh_pattern pattern = i < 2 ? (gh_pattern)i : best | GH_PATTERN_MIRRORED_DEPTH;
        stage->bins.target.pattern = pattern;
        gh_stage_draw_some(renderer, stage, step, scratch);
        apart[pattern] = mismatch(stage, step, scratch, like);
        best = apart[pattern] < apart[best] ? pattern : best;
    }
    return best;
}

gh_image *gh_draft_draw(gh_draft *draft, gh_renderer *renderer, gh_stage *stage, const gh_image *like, gh_error *err)
{
    gh_take take;
    if (!gh_draft_take(draft, false, &take, err) || !gh_stage_set(renderer, stage, &take, err))
        return NULL;
    gh_image *image = gh_image_allocate(take.lattice.target.width, take.lattice.target.height, GH_PIXELS_8, err);
    if (image && like && take.lattice.target.samples > 1)
        stage->bins.target.pattern = draft->frame.target.pattern = draft->pattern =
            pattern_of(renderer, stage, like, image);
    if (image)
        gh_stage_draw(renderer, stage, image);
    return image;
}

static gh_image *draw_without(gh_ruling *ruling, const gh_case *the_case, unsigned layers, gh_error *err)
{
    gh_draft_reset(&ruling->draft);
    gh_draft_hide(&ruling->draft, layers);
    return gh_draft_draw(&ruling->draft, the_case->renderer, ruling->stage, layers ? NULL : the_case->actual, err);
}

/* Draws the reference without the scattered layers, and masks the pixels that they may have touched. */
static bool set_scattered_aside(gh_ruling *ruling, const gh_case *the_case, gh_scales *scales, gh_error *err)
{
    unsigned counted = ruling->scattered & ~the_case->profile->ignored;
    bool mixed = counted && counted != ruling->scattered;
    gh_image *whole = draw_without(ruling, the_case, 0, err), *part = NULL;
    bool done = whole && (!mixed || (part = draw_without(ruling, the_case, ruling->scattered & ~counted, err))) &&
                (ruling->reference = draw_without(ruling, the_case, ruling->scattered, err));
    if (done) {
        gh_scatter_images images = {ruling->reference, whole,
                                    !counted ? NULL
                                    : mixed  ? part
                                             : whole,
                                    the_case->actual, the_case->mask};
        const char *name = counted >> GH_LAYER_PRECIPITATION & 1 ? "precipitation" : "particles";
        scales->mask = gh_scatter_study(&ruling->scatter, &images, name, &ruling->comparison.arena);
        done = scales->mask || gh_fail_memory(err);
    }
    /* What is left has been chosen for not leaning the layers' way, and faint pieces may have been rounded. */
    scales->allowance.floor += 1;
    scales->allowance.margin += 1;
    gh_image_free(whole);
    gh_image_free(part);
    return done;
}

/* They show only on slivers, which a sample of the tiles may miss and snapping may drown. So a near miss is weighed
 * again with them. */
static bool try_mirrored_depths(gh_ruling *ruling, const gh_scales *scales, gh_error *err)
{
    gh_comparison *first = &ruling->comparison;
    gh_target *target = &ruling->stage->bins.target;
    size_t size = gh_comparison_size(first), failing = first->marked[GH_MARK_FAILING];
    if (target->samples == 1 || target->pattern & GH_PATTERN_MIRRORED_DEPTH || !failing || failing > size / 200)
        return true;
    gh_comparison second = {
        .width = first->width, .height = first->height, .expected = first->expected, .actual = first->actual};
    gh_offence *offences = GH_NEW(&second.arena, gh_offence, size);
    target->pattern ^= GH_PATTERN_MIRRORED_DEPTH;
    bool done = (offences || gh_fail_memory(err)) && gh_weigh(scales, &second, offences, err);
    target->pattern ^= GH_PATTERN_MIRRORED_DEPTH;
    if (!done || second.marked[GH_MARK_FAILING]) {
        gh_comparison_free(&second);
        return done;
    }
    gh_comparison_free(first);
    *first = second;
    ruling->offences = offences;
    return true;
}

bool gh_rule(gh_ruling *ruling, const gh_case *the_case, gh_error *err)
{
    const gh_profile *profile = the_case->profile;
    gh_target target = the_case->frame->target;
    *ruling = (gh_ruling){.comparison = {.width = target.width, .height = target.height}};
    gh_comparison *comparison = &ruling->comparison;
    if (!gh_draft_open(&ruling->draft, the_case->frame, profile, err) || !(ruling->stage = gh_stage_create(err)))
        return false;
    gh_scales scales = {the_case->renderer, ruling->stage, gh_allowance_for(profile),
                        the_case->baseline ? &ruling->response : NULL, the_case->mask};
    /* A baseline has the engine's own pieces in it, where they will be again. */
    if (!the_case->baseline)
        ruling->scattered =
            gh_draft_hide(&ruling->draft, (profile->ignored | profile->statistical) & GH_SCATTERED_LAYERS);
    if (ruling->scattered ? !set_scattered_aside(ruling, the_case, &scales, err)
                          : !(ruling->reference = draw_without(ruling, the_case, 0, err)))
        return false;

    if (the_case->baseline)
        gh_measure_response(&ruling->response, ruling->reference, the_case->baseline);
    gh_take take;
    if (!gh_draft_take(&ruling->draft, false, &take, err))
        return false;
    take.doubtful = true;
    comparison->expected = (the_case->baseline ? the_case->baseline : ruling->reference)->pixels;
    comparison->actual = the_case->actual->pixels;
    ruling->offences = GH_NEW(&comparison->arena, gh_offence, gh_comparison_size(comparison));
    return (ruling->offences || gh_fail_memory(err)) && gh_stage_set(the_case->renderer, ruling->stage, &take, err) &&
           gh_weigh(&scales, comparison, ruling->offences, err) && try_mirrored_depths(ruling, &scales, err);
}

void gh_ruling_recount(gh_ruling *ruling)
{
    gh_comparison *c = &ruling->comparison;
    *c = (gh_comparison){c->arena, c->width, c->height, c->expected, c->actual, c->difference, .marks = c->marks};
    gh_sum_up(c);
}

void gh_ruling_free(gh_ruling *ruling)
{
    gh_comparison_free(&ruling->comparison);
    gh_image_free(ruling->reference);
    gh_stage_free(ruling->stage);
    gh_draft_close(&ruling->draft);
}
