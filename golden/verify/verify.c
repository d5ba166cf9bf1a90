#include "golden/verify/verify.h"

#include <stdlib.h>

/* How far apart the steps between neighbours are, in some tiles: a fault of colour then hardly counts. */
static uint64_t mismatch(const gh_binned_frame *binned, size_t step, const gh_image *a, const gh_image *b)
{
    uint64_t sum = 0;
    for (size_t tile = 0; tile < gh_bins_tile_count(&binned->bins); tile += step) {
        gh_rectangle area = gh_tile_rectangle(&binned->bins, tile);
        for (int y = area.top; y <= area.bottom; y++) {
            const uint8_t *p = gh_image_at(a, area.left, y), *q = gh_image_at(b, area.left, y);
            for (int i = 0; i < 4 * (area.right - area.left); i++)
                sum += (unsigned)abs(p[i + 4] - p[i] - (q[i + 4] - q[i]));
        }
    }
    return sum;
}

/* All patterns reach the same pixels, so the bins serve each. */
static gh_pattern pattern_of(gh_renderer *renderer, gh_binned_frame *binned, const gh_image *like, gh_image *scratch)
{
    size_t tiles = gh_bins_tile_count(&binned->bins), step = tiles > 400 ? 13 : tiles > 60 ? 7 : 1;
    step += (size_t)(binned->bins.columns % (int)step == 0 && step > 1);
    uint64_t apart[GH_PATTERNS];
    gh_pattern best = 0;
    for (int i = 0; i < 3; i++) {
        /* Which way up first, and then its depths. */
        gh_pattern pattern = i < 2 ? (gh_pattern)i : best | GH_PATTERN_MIRRORED_DEPTH;
        binned->bins.target.pattern = pattern;
        gh_draw_binned_tiles(renderer, binned, step, scratch);
        apart[pattern] = mismatch(binned, step, scratch, like);
        best = apart[pattern] < apart[best] ? pattern : best;
    }
    return best;
}

gh_image *gh_variant_draw(gh_frame_variant *variant, gh_renderer *renderer, gh_binned_frame *binned,
                          const gh_image *like, gh_error *err)
{
    gh_render_params params;
    if (!gh_variant_params(variant, false, &params, err) || !gh_bin_frame(renderer, binned, &params, err))
        return NULL;
    gh_image *image = gh_image_allocate(params.lattice.target.width, params.lattice.target.height, GH_PIXELS_8, err);
    if (image && like && params.lattice.target.samples > 1)
        binned->bins.target.pattern = variant->frame.target.pattern = variant->pattern =
            pattern_of(renderer, binned, like, image);
    if (image)
        gh_draw_binned(renderer, binned, image);
    return image;
}

static gh_image *draw_without(gh_verification *verification, const gh_verify_input *input, unsigned layers,
                              gh_error *err)
{
    gh_variant_reset(&verification->variant);
    gh_variant_hide(&verification->variant, layers);
    return gh_variant_draw(&verification->variant, input->renderer, verification->binned, layers ? NULL : input->actual,
                           err);
}

/* Draws the reference without the scattered layers, and masks the pixels that they may have touched. */
static bool set_scattered_aside(gh_verification *verification, const gh_verify_input *input, gh_verifier *verifier,
                                gh_error *err)
{
    unsigned counted = verification->scattered & ~input->profile->ignored;
    bool mixed = counted && counted != verification->scattered;
    gh_image *whole = draw_without(verification, input, 0, err), *part = NULL;
    bool done = whole &&
                (!mixed || (part = draw_without(verification, input, verification->scattered & ~counted, err))) &&
                (verification->reference = draw_without(verification, input, verification->scattered, err));
    if (done) {
        gh_scatter_images images = {verification->reference, whole,
                                    !counted ? NULL
                                    : mixed  ? part
                                             : whole,
                                    input->actual, input->mask};
        const char *name = counted >> GH_LAYER_PRECIPITATION & 1 ? "precipitation" : "particles";
        verifier->mask = gh_scatter_study(&verification->scatter, &images, name, &verification->comparison.arena);
        done = verifier->mask || gh_fail_memory(err);
    }
    /* What is left has been chosen for not mean error the layers' way, and faint pieces may have been rounded. */
    verifier->tolerance.floor += 1;
    verifier->tolerance.margin += 1;
    gh_image_free(whole);
    gh_image_free(part);
    return done;
}

/* They show only on slivers, which a sample of the tiles may miss and snapping may drown. So a near miss is weighed
 * again with them. */
static bool try_mirrored_depths(gh_verification *verification, const gh_verifier *verifier, gh_error *err)
{
    gh_comparison *first = &verification->comparison;
    gh_target *target = &verification->binned->bins.target;
    size_t size = gh_comparison_size(first), failing = first->marked[GH_MARK_FAILING];
    if (target->samples == 1 || target->pattern & GH_PATTERN_MIRRORED_DEPTH || !failing || failing > size / 200)
        return true;
    gh_comparison second = {
        .width = first->width, .height = first->height, .expected = first->expected, .actual = first->actual};
    gh_violation *violations = GH_NEW(&second.arena, gh_violation, size);
    target->pattern ^= GH_PATTERN_MIRRORED_DEPTH;
    bool done = (violations || gh_fail_memory(err)) && gh_verify_tiles(verifier, &second, violations, err);
    target->pattern ^= GH_PATTERN_MIRRORED_DEPTH;
    if (!done || second.marked[GH_MARK_FAILING]) {
        gh_comparison_free(&second);
        return done;
    }
    gh_comparison_free(first);
    *first = second;
    verification->violations = violations;
    return true;
}

bool gh_verify(gh_verification *verification, const gh_verify_input *input, gh_error *err)
{
    const gh_profile *profile = input->profile;
    gh_target target = input->frame->target;
    *verification = (gh_verification){.comparison = {.width = target.width, .height = target.height}};
    gh_comparison *comparison = &verification->comparison;
    if (!gh_variant_open(&verification->variant, input->frame, profile, err) ||
        !(verification->binned = gh_binned_frame_create(err)))
        return false;
    gh_verifier verifier = {input->renderer, verification->binned, gh_verify_tolerance_for(profile),
                            input->baseline ? &verification->response : NULL, input->mask};
    /* A baseline has the engine's own pieces in it, where they will be again. */
    if (!input->baseline)
        verification->scattered =
            gh_variant_hide(&verification->variant, (profile->ignored | profile->statistical) & GH_SCATTERED_LAYERS);
    if (verification->scattered ? !set_scattered_aside(verification, input, &verifier, err)
                                : !(verification->reference = draw_without(verification, input, 0, err)))
        return false;

    if (input->baseline)
        gh_measure_response(&verification->response, verification->reference, input->baseline);
    gh_render_params params;
    if (!gh_variant_params(&verification->variant, false, &params, err))
        return false;
    params.conservative = true;
    comparison->expected = (input->baseline ? input->baseline : verification->reference)->pixels;
    comparison->actual = input->actual->pixels;
    verification->violations = GH_NEW(&comparison->arena, gh_violation, gh_comparison_size(comparison));
    return (verification->violations || gh_fail_memory(err)) &&
           gh_bin_frame(input->renderer, verification->binned, &params, err) &&
           gh_verify_tiles(&verifier, comparison, verification->violations, err) &&
           try_mirrored_depths(verification, &verifier, err);
}

void gh_verification_recount(gh_verification *verification)
{
    gh_comparison *c = &verification->comparison;
    *c = (gh_comparison){c->arena, c->width, c->height, c->expected, c->actual, c->difference, .marks = c->marks};
    gh_sum_up(c);
}

void gh_verification_free(gh_verification *verification)
{
    gh_comparison_free(&verification->comparison);
    gh_image_free(verification->reference);
    gh_binned_frame_free(verification->binned);
    gh_variant_close(&verification->variant);
}
