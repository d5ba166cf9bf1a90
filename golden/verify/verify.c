#include "golden/verify/verify.h"

#include "golden/verify/baseline.h"
#include "golden/verify/own_rain.h"
#include "golden/verify/tile/verify_tile.h"
#include "golden/verify/view_shift.h"

#include <stdlib.h>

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
        verifier->mask = gh_scatter_study(&verification->scatter, &images, name, &verification->arena);
        done = verifier->mask || gh_fail_memory(err);
    }
    gh_image_free(whole);
    gh_image_free(part);
    return done;
}

static gh_verify_tolerance tolerance_of(const gh_verification *verification, const gh_profile *profile)
{
    gh_target whole = verification->variant.frame.target;
    whole.pattern = verification->binned->bins.target.pattern;
    gh_verify_tolerance tolerance = gh_verify_tolerance_for(profile, whole);
    /* The pixels that are left do not lean the scattered layers' way, and faint pieces may have been rounded. */
    if (verification->scattered || verification->own_rain.found) {
        tolerance.floor += 1;
        tolerance.margin += 1;
        tolerance.lone_levels = INFINITY; /* one pixel may always be a piece brighter than any of ours */
    }
    return tolerance;
}

/* Whether many of the edges that changed a pixel did so by snapping to a grid of 1/16 pixel, all over the image. Where
 * triangles are tiny, the pixels of any one fault may seem to by chance. */
static bool shows_coarse_grid(const gh_coverage_changes *changes, gh_target target)
{
    size_t by_snapping = 0;
    gh_box spread = gh_box_empty();
    for (const gh_coverage_change *change = changes->items; change < changes->items + changes->count; change++) {
        by_snapping += change->by_snapping;
        if (change->by_snapping)
            spread = gh_box_with(spread, gh_vec3(change->at.x / target.width, change->at.y / target.height, 0));
    }
    return by_snapping >= 3 && 8 * by_snapping >= changes->count && glms_vec3_max(gh_box_size(spread)) > 1.0 / 3;
}

/* Verifies the images of `first` again. Free `out`, which holds the violations, even if this fails. */
static bool verify_as(const gh_comparison *first, const gh_verifier *verifier, gh_comparison *out,
                      gh_violation **violations, gh_error *err)
{
    *out = (gh_comparison){
        .width = first->width, .height = first->height, .expected = first->expected, .actual = first->actual};
    *violations = GH_NEW(&out->arena, gh_violation, gh_comparison_size(first));
    return (*violations || gh_fail_memory(err)) && gh_verify_tiles(verifier, out, *violations, err);
}

/* Verifies the whole image as another driver's, and keeps that verdict and its verifier if `is_better` says so. */
static bool try_as(gh_verification *verification, const gh_verifier *verifier,
                   bool (*is_better)(const gh_comparison *, const gh_comparison *), gh_verifier *kept, gh_error *err)
{
    gh_comparison *first = &verification->comparison, second;
    gh_violation *violations;
    bool done = verify_as(first, verifier, &second, &violations, err);
    bool better = done && is_better(&second, first);
    gh_comparison_free(better ? first : &second);
    if (better) {
        *first = second;
        *kept = *verifier;
        verification->tolerance = verifier->tolerance;
        verification->violations = violations;
    }
    return done;
}

static bool has_fewer_failing(const gh_comparison *a, const gh_comparison *b)
{
    return a->marked[GH_MARK_FAILING] < b->marked[GH_MARK_FAILING];
}

static bool passes(const gh_comparison *a, const gh_comparison *b)
{
    (void)b;
    return !a->marked[GH_MARK_FAILING];
}

static bool fails_where_skewed(const gh_verification *verification)
{
    const gh_bins *bins = &verification->binned->bins;
    const gh_comparison *comparison = &verification->comparison;
    for (size_t tile = 0; tile < gh_bins_tile_count(bins); tile++) {
        gh_rectangle area = gh_tile_rectangle(bins, tile);
        bool fails = false;
        for (int y = area.top; y <= area.bottom && !fails; y++)
            fails = memchr(comparison->marks + gh_comparison_index(comparison, area.left, y), GH_MARK_FAILING,
                           (size_t)(area.right - area.left) + 1);
        if (fails && gh_may_be_skewed(bins, tile, gh_swiftshader_snapping[0]))
            return true;
    }
    return false;
}

static size_t failing_in_tiles(const gh_bins *bins, const gh_comparison *comparison, size_t step)
{
    size_t count = 0;
    for (size_t tile = 0; tile < gh_bins_tile_count(bins); tile += step) {
        gh_rectangle area = gh_tile_rectangle(bins, tile);
        for (int y = area.top; y <= area.bottom; y++)
            for (int x = area.left; x <= area.right; x++)
                count += comparison->marks[gh_comparison_index(comparison, x, y)] == GH_MARK_FAILING;
    }
    return count;
}

/* Where a tenth of the image fails, some tiles are enough to show that another verifier would do little better. */
static bool is_worth_trying(const gh_verification *verification, gh_verifier other, bool *worth, gh_error *err)
{
    const gh_comparison *first = &verification->comparison;
    size_t step = gh_tile_step(verification->binned);
    *worth = step == 1 || other.tiles_skipped || first->marked[GH_MARK_FAILING] < gh_comparison_size(first) / 10;
    if (*worth)
        return true;
    other.tiles_skipped = step - 1;
    gh_comparison trial;
    gh_violation *violations;
    bool done = verify_as(first, &other, &trial, &violations, err);
    *worth = 10 * trial.marked[GH_MARK_FAILING] <= 9 * failing_in_tiles(&verification->binned->bins, first, step);
    gh_comparison_free(&trial);
    return done;
}

/* A driver skews every face that reaches behind the eye, or none. So the skew is never allowed for one tile alone: the
 * whole image must do better with it than without. */
static bool try_skew(gh_verification *verification, gh_verifier *verifier, gh_error *err)
{
    if (!verification->comparison.marked[GH_MARK_FAILING] || !fails_where_skewed(verification))
        return true;
    gh_verifier skewed = *verifier;
    skewed.tolerance = gh_tolerance_with_skew(verifier->tolerance, gh_swiftshader_snapping[0]);
    bool worth;
    return is_worth_trying(verification, skewed, &worth, err) &&
           (!worth || try_as(verification, &skewed, has_fewer_failing, verifier, err));
}

/* Like the skew, this is allowed only where the whole image shows it: it must account for most of what fails. */
static bool try_misread_quads(gh_verification *verification, gh_verifier *verifier, gh_error *err)
{
    const gh_comparison *comparison = &verification->comparison;
    size_t misread = 0, failing = comparison->marked[GH_MARK_FAILING];
    if (!failing || !verification->variant.frame.conventions.anisotropy)
        return true;
    for (size_t i = 0; i < gh_comparison_size(comparison); i++)
        misread += comparison->marks[i] == GH_MARK_FAILING &&
                   GH_LLVMPIPE_MISREAD_COLUMNS >> i % (size_t)comparison->width % 8 & 1;
    if (3 * misread < 2 * failing)
        return true;
    gh_verifier lenient = *verifier;
    lenient.tolerance.misread_columns = GH_LLVMPIPE_MISREAD_COLUMNS;
    return try_as(verification, &lenient, has_fewer_failing, verifier, err);
}

/* SwiftShader's depths show only on slivers, which a sample of the tiles may miss and its coarse grid may drown. So a
 * near miss that shows that grid is verified again as SwiftShader's. */
static bool try_swiftshader(gh_verification *verification, gh_verifier verifier, const gh_profile *profile,
                            gh_error *err)
{
    gh_target *target = &verification->binned->bins.target;
    const gh_sample_pattern *usual = target->pattern;
    target->pattern = gh_drivers[GH_DRIVER_SWIFTSHADER].patterns[usual != NULL];
    verifier.tolerance = gh_tolerance_with_skew(tolerance_of(verification, profile), gh_swiftshader_snapping[0]);
    bool done = try_as(verification, &verifier, passes, &verifier, err);
    target->pattern = usual;
    return done;
}

/* The last two steps, which look at the edges of an image that passes or nearly does. */
static bool check_edges(gh_verification *verification, const gh_verify_input *input, const gh_verifier *verifier,
                        gh_error *err)
{
    const gh_comparison *comparison = &verification->comparison;
    gh_target target = verification->binned->bins.target;
    size_t failing = comparison->marked[GH_MARK_FAILING];
    bool may_be_swiftshader = target.samples > 1 && gh_driver_with(target.pattern) == &gh_drivers[GH_DRIVER_USUAL] &&
                              failing <= gh_comparison_size(comparison) / 200 + 16;
    if (failing && !may_be_swiftshader)
        return true;
    gh_coverage_changes changes;
    gh_find_coverage_changes(&changes, verification);
    if (failing && shows_coarse_grid(&changes, target) &&
        !try_swiftshader(verification, *verifier, input->profile, err))
        return false;
    /* A part of the image has too few edges to show a moved view, and cutting vertices off does move the view. */
    return comparison->marked[GH_MARK_FAILING] || input->window.width || input->tiles_skipped ||
           gh_precision_bits_of(input->profile).truncates || gh_check_view_shift(verification, input, &changes, err);
}

static bool draw_reference(gh_verification *verification, const gh_verify_input *input, gh_verifier *verifier,
                           gh_error *err)
{
    unsigned excused = (input->profile->ignored | input->profile->statistical) & GH_SCATTERED_LAYERS;
    /* A baseline has the engine's own pieces in it, where they will be again. */
    if (!input->baseline)
        verification->scattered = gh_variant_hide(&verification->variant, excused);
    if (verification->scattered)
        return set_scattered_aside(verification, input, verifier, err);
    verification->reference = draw_without(verification, input, 0, err);
    if (!verification->reference || input->baseline || !input->profile->choice[GH_OWN_RAIN] ||
        gh_frame_layers(input->frame) >> GH_LAYER_PRECIPITATION & 1)
        return verification->reference;
    verifier->mask = gh_mask_own_rain(&verification->own_rain, verification->reference, input->actual,
                                      input->frame->target.height, input->mask, &verification->arena);
    return !verification->arena.exhausted || gh_fail_memory(err);
}

/* Areas may fail without bounds only while much of the image is still plainly wrong. A few could be a correct GPU's. */
static bool is_still_widespread(const gh_comparison *earlier, const gh_comparison *now)
{
    enum { STRIDE = 61 };
    size_t size = gh_comparison_size(now), still = 0;
    for (size_t i = 0; i < size; i += STRIDE)
        if (earlier->marks[i] == GH_MARK_FAILING &&
            gh_farthest_apart(now->expected + 4 * i, now->actual + 4 * i).levels > GH_PLAIN_LEVELS)
            still += STRIDE;
    return 10 * still > size && 4 * still > earlier->marked[GH_MARK_FAILING];
}

bool gh_verify(gh_verification *verification, const gh_verify_input *input, gh_error *err)
{
    *verification = (gh_verification){.comparison = {.width = input->actual->width, .height = input->actual->height}};
    if (!gh_variant_open(&verification->variant, input->frame, input->profile, err))
        return false;
    verification->variant.bounded = true;
    verification->variant.textures.pool = gh_renderer_pool(input->renderer);
    verification->variant.window = input->window;
    verification->binned = gh_binned_frame_create(err);
    gh_verifier verifier = {.renderer = input->renderer,
                            .binned = verification->binned,
                            .mask = input->mask,
                            .tiles_skipped = input->tiles_skipped};
    if (!verification->binned || !draw_reference(verification, input, &verifier, err))
        return false;
    verifier.tolerance = verification->tolerance = tolerance_of(verification, input->profile);

    gh_render_params params;
    if (!gh_variant_params(&verification->variant, false, &params, err))
        return false;
    params.conservative = true;
    if (!gh_bin_frame(input->renderer, verification->binned, &params, err))
        return false;
    if (input->baseline) {
        gh_measure_response(&verification->response, verification->reference, input->baseline);
        return gh_verify_by_baseline(verification, input, err);
    }
    gh_comparison *comparison = &verification->comparison;
    comparison->expected = verification->reference->pixels;
    comparison->actual = input->actual->pixels;
    verification->violations = GH_NEW(&comparison->arena, gh_violation, gh_comparison_size(comparison));
    if (!verification->violations)
        return gh_fail_memory(err);
    verifier.earlier = input->earlier && is_still_widespread(input->earlier, comparison) ? input->earlier : NULL;
    return gh_verify_tiles(&verifier, comparison, verification->violations, err) &&
           try_skew(verification, &verifier, err) && try_misread_quads(verification, &verifier, err) &&
           check_edges(verification, input, &verifier, err);
}

void gh_verification_free(gh_verification *verification)
{
    gh_comparison_free(&verification->comparison);
    gh_arena_free(&verification->arena);
    gh_image_free(verification->reference);
    gh_binned_frame_free(verification->binned);
    gh_variant_close(&verification->variant);
}
