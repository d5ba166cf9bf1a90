/* A view that has moved by less than snapping may move an edge. Each pixel is then within its limits, but the edges all
 * go one way, which snapping does not make them do. */
#include "golden/verify/view_shift.h"

/* The odds at which a motion is worth drawing, and how many are drawn. Each drawing sharpens the next fit. */
enum { LEAST_ODDS = 100, MOST_DRAWN = 3 };

/* Single precision puts an eye that is far from the origin a little aside, and all that it sees with it. */
static bool is_float_error(const gh_coverage_change *change, const gh_eye *eye)
{
    return change->distance < GH_FLOAT_ERROR * glms_vec3_norm(eye->position) * eye->focal_length * change->at.depth;
}

/* The coverage changes of one edge are one piece of evidence. */
static bool is_first_of_edge(const gh_coverage_changes *changes, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (changes->items[i].edge == changes->items[index].edge)
            return false;
    return true;
}

/* Snapping moves as many edges one way as the other. If it happens not to, as in a pattern whose corners all lie alike,
 * it is still the coarsest grid's doing. */
static bool is_significant(const gh_coverage_changes *changes, const bool *agrees, const gh_eye *eye)
{
    /* Six edges all go one way by chance once in 32 times, and the fitted odds have already been passed. */
    enum { FEWEST = 6, FEWEST_UNSNAPPED = 3 };
    int agreeing = 0, against = 0, unsnapped = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const gh_coverage_change *change = &changes->items[i];
        if (change->distance * GH_SUBPIXELS > GH_SNAP_ERROR || !is_first_of_edge(changes, i))
            continue;
        agreeing += agrees[i];
        against += !agrees[i];
        unsnapped += agrees[i] && !change->by_snapping && !is_float_error(change, eye);
    }
    return agreeing >= FEWEST + 2 * against && unsnapped >= FEWEST_UNSNAPPED && unsnapped >= agreeing / 8;
}

/* False if no movement of the view is likely. */
static bool find_likeliest(const gh_coverage_changes *changes, const gh_eye *eye, gh_fitted_movement *out)
{
    double best = LEAST_ODDS;
    for (gh_movement movement = 0; movement < GH_VIEW_MOVEMENTS && changes->count > 1; movement++) {
        gh_fitted_movement motion = {.movement = movement};
        double odds = gh_fit_movement(&motion, changes, eye);
        size_t carried = 0;
        for (size_t i = 0; i < changes->count; i++)
            carried += gh_carries(&motion, &changes->items[i], eye);
        if (odds > best && 2 * carried >= changes->count) {
            best = odds;
            *out = motion;
        }
    }
    return best > LEAST_ODDS;
}

static gh_image *draw_moved(const gh_verify_input *input, const gh_verification *verification,
                            const gh_fitted_movement *motion, gh_error *err)
{
    gh_frame_variant moved;
    gh_binned_frame *binned =
        gh_variant_open(&moved, input->frame, input->profile, err) ? gh_binned_frame_create(err) : NULL;
    gh_image *image = NULL;
    if (binned) {
        moved.frame.target.pattern = verification->variant.pattern;
        gh_variant_hide(&moved, verification->scattered);
        gh_move_view(&moved, motion->movement, motion->parameter);
        image = gh_variant_draw(&moved, input->renderer, binned, NULL, err);
    }
    gh_binned_frame_free(binned);
    gh_variant_close(&moved);
    return image;
}

static int error_after(const gh_comparison *c, const gh_image *predicted, size_t pixel)
{
    return gh_farthest_apart((const uint8_t *)predicted->pixels + 4 * pixel, c->actual + 4 * pixel).levels;
}

/* Whether the predicted picture puts right at least twice as many pixels as it spoils. */
static bool is_an_improvement(const gh_comparison *c, const gh_image *predicted)
{
    size_t mended = 0, broken = 0;
    for (size_t i = 0; i < gh_comparison_size(c); i++) {
        int before = c->difference[i], after = c->marks[i] == GH_MARK_MASKED ? before : error_after(c, predicted, i);
        mended += before > GH_COVERAGE_LEVELS && 2 * after < before;
        broken += after > GH_COVERAGE_LEVELS && 2 * before < after;
    }
    return mended >= 2 * broken;
}

static void mark_violation(gh_verification *verification, const gh_coverage_change *change)
{
    gh_comparison *c = &verification->comparison;
    const uint8_t *expected = c->expected + 4 * change->pixel;
    int channel = gh_farthest_apart(expected, c->actual + 4 * change->pixel).channel;
    c->marks[change->pixel] = GH_MARK_FAILING;
    verification->violations[change->pixel] = (gh_violation){.item = (int32_t)change->item,
                                                             .channel = (uint8_t)channel,
                                                             .low = expected[channel],
                                                             .high = expected[channel],
                                                             .on_average = true};
}

bool gh_check_view_shift(gh_verification *verification, const gh_verify_input *input, gh_coverage_changes *changes,
                         gh_error *err)
{
    gh_comparison *c = &verification->comparison;
    const gh_eye *eye = &verification->variant.frame.eye;
    bool agrees[GH_MOST_COVERAGE_CHANGES];
    gh_fitted_movement motion;
    if (!find_likeliest(changes, eye, &motion))
        return true;
    for (size_t i = 0; i < changes->count; i++)
        agrees[i] = gh_carries(&motion, &changes->items[i], eye);
    if (!is_significant(changes, agrees, eye))
        return true;
    for (int drawn = 0; drawn < MOST_DRAWN && !verification->view_has_moved; drawn++) {
        if (drawn && !find_likeliest(changes, eye, &motion))
            break;
        gh_image *predicted = draw_moved(input, verification, &motion, err);
        if (!predicted)
            return false;
        for (size_t i = 0; i < changes->count; i++)
            agrees[i] = 2 * error_after(c, predicted, changes->items[i].pixel) < c->difference[changes->items[i].pixel];
        verification->view_has_moved = is_an_improvement(c, predicted) && is_significant(changes, agrees, eye);
        gh_find_holds(changes, verification, predicted);
        gh_image_free(predicted);
    }
    if (!verification->view_has_moved)
        return true;
    for (size_t i = 0; i < changes->count; i++)
        if (agrees[i])
            mark_violation(verification, &changes->items[i]);
    *c = (gh_comparison){.arena = c->arena,
                         .width = c->width,
                         .height = c->height,
                         .expected = c->expected,
                         .actual = c->actual,
                         .difference = c->difference,
                         .marks = c->marks};
    gh_sum_up(c);
    return true;
}
