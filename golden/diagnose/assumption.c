#include "golden/diagnose/assumption.h"

#include <string.h>

gh_fault gh_fault_of(const gh_estimate *estimate, const gh_candidates *candidates)
{
    return (gh_fault){.estimate = *estimate,
                      .subject = estimate->subject ? *estimate->subject : (gh_subject){0},
                      .candidates = *candidates};
}

/* A curve may send many levels to one. Of those that it could have come from, each value becomes the nearest to the
 * expected one, so that nothing is made up. */
static gh_image *without_curve(const gh_comparison *c, const float curve[256], gh_error *err)
{
    uint8_t lowest[256], highest[256];
    for (int level = 0, low = 0, high = 0; level < 256; level++) {
        while (low < 255 && curve[low] < (float)level - 0.5f)
            low++;
        while (high < 255 && curve[high + 1] <= (float)level + 0.5f)
            high++;
        lowest[level] = (uint8_t)gh_min_int(low, high);
        highest[level] = (uint8_t)gh_max_int(low, high);
    }
    gh_image *image = gh_image_allocate(c->width, c->height, GH_PIXELS_8, err);
    for (size_t i = 0; image && i < 4 * gh_comparison_size(c); i++)
        ((uint8_t *)image->pixels)[i] =
            i % 4 == 3 ? 255 : (uint8_t)gh_clamp(c->expected[i], lowest[c->actual[i]], highest[c->actual[i]]);
    return image;
}

/* Subtracts from the actual image what the fault changes in ours. */
static gh_image *without_change(gh_replay *replay, const gh_estimate *estimate)
{
    const gh_verification *verification = replay->verification;
    const uint8_t *reference = verification->reference->pixels, *actual = verification->comparison.actual;
    gh_image *image = gh_replay_draw(replay, estimate, NULL);
    for (size_t i = 0; image && i < 4 * gh_image_pixel_count(image); i++) {
        uint8_t *value = (uint8_t *)image->pixels + i;
        double change = *value - reference[i];
        if (replay->input->baseline && i % 4 != 3)
            change = verification->response.level[i % 4][*value] - verification->response.level[i % 4][reference[i]];
        *value = (uint8_t)(gh_clamp(actual[i] - estimate->extent * change, 0, 255) + 0.5);
    }
    return image;
}

/* A frame has no hidden instances, so they shrink to a point. The scattered layers are hidden by every verification. */
static void collapse_hidden(gh_frame_variant *variant, unsigned scattered)
{
    for (gh_pass_kind kind = 0; kind < GH_PASSES; kind++) {
        gh_pass *pass = &variant->frame.passes[kind];
        GH_EACH (draw, pass->draws)
            for (size_t i = draw->first_instance; i < draw->first_instance + draw->instance_count; i++)
                if (variant->hidden[kind][i] && !(scattered >> draw->layer & 1))
                    pass->instances.items[i].transform =
                        glms_scale(pass->instances.items[i].transform, glms_vec3_zero());
    }
}

static bool moves_the_picture(const gh_frame_variant *variant)
{
    return variant->shift[0] != 0 || variant->shift[1] != 0 || variant->stretch[0] != 0 || variant->stretch[1] != 0;
}

/* Moves the actual image back, to the nearest pixel. What it never showed is taken from the expected one. */
static gh_image *without_shift(const gh_comparison *c, const gh_frame_variant *moved, gh_error *err)
{
    gh_image *image = gh_image_allocate(c->width, c->height, GH_PIXELS_8, err);
    for (int y = 0; image && y < c->height; y++) {
        for (int x = 0; x < c->width; x++) {
            double from_x = x + 0.5 + moved->shift[0] + moved->stretch[0] * (x + 0.5 - c->width / 2.0);
            double from_y = y + 0.5 + moved->shift[1] + moved->stretch[1] * (y + 0.5 - c->height / 2.0);
            bool shown = from_x >= 0 && from_x < c->width && from_y >= 0 && from_y < c->height;
            const uint8_t *from = shown ? c->actual + 4 * gh_comparison_index(c, (int)from_x, (int)from_y)
                                        : c->expected + 4 * gh_comparison_index(c, x, y);
            memcpy(gh_image_at(image, x, y), from, 4);
        }
    }
    return image;
}

/* Whether the actual pixel is within the range of the expected one and its neighbours. */
static bool is_a_pixel_aside(const gh_comparison *c, int x, int y)
{
    const uint8_t *actual = c->actual + 4 * gh_comparison_index(c, x, y);
    for (size_t k = 0; k < 3; k++) {
        int lowest = 255, highest = 0;
        for (int v = gh_max_int(y - 1, 0); v <= gh_min_int(y + 1, c->height - 1); v++) {
            for (int u = gh_max_int(x - 1, 0); u <= gh_min_int(x + 1, c->width - 1); u++) {
                lowest = gh_min_int(lowest, c->expected[4 * gh_comparison_index(c, u, v) + k]);
                highest = gh_max_int(highest, c->expected[4 * gh_comparison_index(c, u, v) + k]);
            }
        }
        if (actual[k] < lowest - 1 || actual[k] > highest + 1)
            return false;
    }
    return true;
}

/* A movement is never fitted to the subpixel, so the edges that it leaves a little aside are no sign of another fault.
 */
static bool forgive_edges(gh_assumption *out, gh_error *err)
{
    const gh_comparison *c = &out->verification.comparison;
    uint8_t *mask = GH_NEW(&out->arena, uint8_t, gh_comparison_size(c));
    if (!mask)
        return gh_fail_memory(err);
    for (size_t i = 0, width = (size_t)c->width; i < gh_comparison_size(c); i++)
        mask[i] = (out->input.mask && out->input.mask[i]) ||
                  (c->difference[i] > 1 && is_a_pixel_aside(c, (int)(i % width), (int)(i / width)));
    out->input.mask = mask;
    gh_verification_free(&out->verification);
    return gh_verify(&out->verification, &out->input, err);
}

/* A fault may have been found in a frame to which another fault had added draws. */
static bool has_subject(const gh_frame *frame, const gh_subject *subject)
{
    const gh_pass *pass = &frame->passes[subject->pass];
    return subject->draw < pass->draws.count && subject->instance < pass->instances.count;
}

static bool subtract(gh_assumption *out, const gh_verify_input *input, const gh_verification *verification,
                     const gh_estimate *estimate, gh_error *err)
{
    gh_replay replay;
    if (gh_replay_open(&replay, input, verification, err)) {
        replay.candidates = out->replay.candidates;
        out->actual = without_change(&replay, estimate);
    }
    gh_replay_close(&replay);
    return !replay.failed && replay.binned;
}

bool gh_assume(gh_assumption *out, const gh_verify_input *input, const gh_verification *verification,
               const gh_fault *fault, gh_error *err)
{
    *out = (gh_assumption){.input = *input, .plain = *input};
    out->input.earlier = &verification->comparison;
    gh_estimate estimate = fault->estimate;
    estimate.subject = estimate.subject ? &fault->subject : NULL;
    if (estimate.subject && !has_subject(input->frame, estimate.subject))
        return gh_verify(&out->verification, &out->input, err);
    /* The next verification applies the profile, so the faulty frame must not have it yet. */
    out->plain.profile = &out->no_profile;
    if (!gh_replay_open(&out->replay, &out->plain, verification, err))
        return false;
    out->replay.candidates = fault->candidates;
    bool made = gh_attempt_begin(&out->attempt, &out->replay, &estimate, NULL);
    if (out->replay.failed || out->attempt.variant->scratch.exhausted)
        return out->replay.failed ? false : gh_fail_memory(err);
    bool whole = made && estimate.extent == 1;
    if (whole && !input->baseline && moves_the_picture(out->attempt.variant)) {
        out->moved_profile = *input->profile;
        out->input.profile = &out->moved_profile;
        for (int axis = 0; axis < 2; axis++) {
            out->moved_profile.shift[axis] += out->attempt.variant->shift[axis];
            out->moved_profile.stretch[axis] += out->attempt.variant->stretch[axis];
        }
    } else if (whole && (out->attempt.retouches || moves_the_picture(out->attempt.variant))) {
        out->actual = out->attempt.retouches ? without_curve(&verification->comparison, out->attempt.curve, err)
                                             : without_shift(&verification->comparison, out->attempt.variant, err);
        if (!out->actual)
            return false;
    } else if (whole && !input->baseline && !out->attempt.variant->per_vertex) {
        collapse_hidden(out->attempt.variant, verification->scattered);
        if (estimate.with_shadow)
            gh_variant_redraw_shadows(out->attempt.variant);
        out->input.frame = &out->attempt.variant->frame;
        out->input.shot = NULL;
    } else if (!subtract(out, input, verification, &estimate, err)) {
        return false;
    }
    out->input.actual = out->actual ? out->actual : input->actual;
    if (!gh_verify(&out->verification, &out->input, err))
        return false;
    bool moves = estimate.hypothesis->traits & (GH_MOVES | GH_RESHOOTS) && estimate.hypothesis->parameter_count;
    return !moves || !out->verification.comparison.marked[GH_MARK_FAILING] || forgive_edges(out, err);
}

bool gh_assume_image(gh_assumption *out, const gh_verify_input *input, gh_image *actual, gh_error *err)
{
    *out = (gh_assumption){.input = *input, .actual = actual};
    out->input.actual = actual;
    return actual && gh_verify(&out->verification, &out->input, err);
}

void gh_assumption_close(gh_assumption *assumption)
{
    gh_verification_free(&assumption->verification);
    gh_image_free(assumption->actual);
    gh_attempt_end(&assumption->attempt);
    gh_replay_close(&assumption->replay);
    gh_arena_free(&assumption->arena);
}
