#include "golden/diagnose/replay.h"

#include "ref/effects/compose.h"

static void rewind_variant(const gh_verification *verification, gh_frame_variant *variant)
{
    variant->pattern = verification->variant.pattern;
    variant->anisotropy = verification->variant.anisotropy;
    variant->in_other_space = verification->variant.in_other_space;
    variant->soft_cubes = verification->variant.soft_cubes;
    gh_variant_reset(variant);
    gh_variant_hide(variant, verification->scattered);
}

bool gh_replay_open(gh_replay *replay, const gh_verify_input *input, const gh_verification *verification, gh_error *err)
{
    *replay = (gh_replay){.input = input, .verification = verification, .err = err};
    return gh_variant_open(&replay->variant, input->frame, input->profile, err) &&
           (replay->binned = gh_binned_frame_create(err));
}

void gh_replay_close(gh_replay *replay)
{
    gh_binned_frame_free(replay->binned);
    gh_variant_close(&replay->variant);
}

void gh_replay_rewind(gh_replay *replay)
{
    rewind_variant(replay->verification, &replay->variant);
}

static bool make(gh_replay *replay, const gh_estimate *estimate, gh_shot *shot, gh_cause *cause, gh_injection *out)
{
    static const gh_subject everything = {.scope = GH_SCOPE_ALL};
    const gh_verify_input *input = replay->input;
    bool reshoots = estimate->hypothesis->traits & GH_RESHOOTS;
    if (replay->failed || (reshoots && !input->shot))
        return false;
    if (reshoots)
        *shot = *input->shot;
    gh_replay_rewind(replay);
    *out = (gh_injection){.variant = &replay->variant,
                          .frame = &replay->variant.frame,
                          .original = input->frame,
                          .shot = shot,
                          .subject = estimate->subject ? estimate->subject : &everything,
                          .candidates = &replay->candidates,
                          .parameter = estimate->parameter,
                          .cause = cause};
    return estimate->hypothesis->make(out) &&
           (!reshoots || gh_moment_check(&shot->moment, &shot->scene->world.parameters, NULL));
}

bool gh_put_in_words(gh_replay *replay, const gh_estimate *estimate, gh_cause *cause)
{
    gh_shot shot;
    gh_injection injection;
    return make(replay, estimate, &shot, cause, &injection);
}

bool gh_can_attempt(gh_replay *replay, const gh_estimate *estimate)
{
    return gh_put_in_words(replay, estimate, NULL);
}

bool gh_attempt_begin(gh_attempt *attempt, gh_replay *replay, const gh_estimate *estimate, gh_cause *cause)
{
    gh_shot shot;
    gh_injection injection;
    *attempt = (gh_attempt){.variant = &replay->variant};
    if (!make(replay, estimate, &shot, cause, &injection))
        return false;
    attempt->retouches = injection.retouch;
    for (size_t level = 0; injection.retouch && level < GH_COUNT(attempt->curve); level++)
        attempt->curve[level] =
            (float)(255 * injection.retouch(gh_min((double)level / 255, 1), estimate->parameter[0]));
    if (!(estimate->hypothesis->traits & GH_RESHOOTS))
        return true;
    attempt->variant = &attempt->revariant;
    replay->failed = !gh_compose_frame_for(replay->input->renderer, &attempt->reshot, &shot, replay->err) ||
                     !gh_variant_open(attempt->variant, &attempt->reshot, replay->input->profile, replay->err);
    if (!replay->failed)
        rewind_variant(replay->verification, attempt->variant);
    return !replay->failed;
}

void gh_attempt_end(gh_attempt *attempt)
{
    gh_variant_close(&attempt->revariant);
    gh_frame_free(&attempt->reshot);
}

static gh_image *retouched(const gh_image *image, const float curve[256], gh_error *err)
{
    gh_image *out = gh_image_allocate(image->width, image->height, GH_PIXELS_8, err);
    uint8_t levels[256];
    for (int level = 0; level < 256; level++)
        levels[level] = (uint8_t)(gh_clamp(curve[level], 0, 255) + 0.5);
    for (size_t i = 0; out && i < 4 * gh_image_pixel_count(image); i++)
        ((uint8_t *)out->pixels)[i] = levels[((const uint8_t *)image->pixels)[i]];
    return out;
}

gh_image *gh_replay_draw(gh_replay *replay, const gh_estimate *estimate, gh_cause *cause)
{
    gh_attempt attempt;
    gh_image *image = NULL;
    if (gh_attempt_begin(&attempt, replay, estimate, cause)) {
        if (estimate->with_shadow)
            gh_variant_redraw_shadows(attempt.variant);
        image = attempt.retouches
                    ? retouched(replay->verification->reference, attempt.curve, replay->err)
                    : gh_variant_draw(attempt.variant, replay->input->renderer, replay->binned, NULL, replay->err);
        replay->failed |= !image;
    }
    gh_attempt_end(&attempt);
    return image;
}
