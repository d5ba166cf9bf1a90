#include "golden/diagnose/replay.h"

static void rewind_draft(const gh_ruling *ruling, gh_draft *draft)
{
    draft->pattern = ruling->draft.pattern;
    gh_draft_reset(draft);
    gh_draft_hide(draft, ruling->scattered);
}

bool gh_replay_open(gh_replay *replay, const gh_case *the_case, const gh_ruling *ruling, gh_error *err)
{
    *replay = (gh_replay){.the_case = the_case, .ruling = ruling, .err = err};
    return gh_draft_open(&replay->draft, the_case->frame, the_case->profile, err) &&
           (replay->stage = gh_stage_create(err));
}

void gh_replay_close(gh_replay *replay)
{
    gh_stage_free(replay->stage);
    gh_draft_close(&replay->draft);
}

void gh_replay_rewind(gh_replay *replay)
{
    rewind_draft(replay->ruling, &replay->draft);
}

static bool make(gh_replay *replay, const gh_guess *guess, gh_shot *shot, gh_cause *cause, gh_mistake *out)
{
    static const gh_subject everything = {.scope = GH_SCOPE_ALL};
    const gh_case *the_case = replay->the_case;
    bool reshoots = guess->theory->traits & GH_RESHOOTS;
    if (replay->failed || (reshoots && !the_case->shot))
        return false;
    if (reshoots)
        *shot = *the_case->shot;
    gh_replay_rewind(replay);
    *out = (gh_mistake){.draft = &replay->draft,
                        .frame = &replay->draft.frame,
                        .original = the_case->frame,
                        .shot = shot,
                        .subject = guess->subject ? guess->subject : &everything,
                        .suspects = &replay->suspects,
                        .knob = guess->knob,
                        .cause = cause};
    return guess->theory->make(out) && (!reshoots || gh_moment_check(&shot->moment, &shot->scene->world.figures, NULL));
}

bool gh_put_in_words(gh_replay *replay, const gh_guess *guess, gh_cause *cause)
{
    gh_shot shot;
    gh_mistake mistake;
    return make(replay, guess, &shot, cause, &mistake);
}

bool gh_can_attempt(gh_replay *replay, const gh_guess *guess)
{
    return gh_put_in_words(replay, guess, NULL);
}

bool gh_attempt_begin(gh_attempt *attempt, gh_replay *replay, const gh_guess *guess, gh_cause *cause)
{
    gh_shot shot;
    gh_mistake mistake;
    *attempt = (gh_attempt){.draft = &replay->draft};
    if (!make(replay, guess, &shot, cause, &mistake))
        return false;
    attempt->retouches = mistake.retouch;
    for (size_t level = 0; mistake.retouch && level < GH_COUNT(attempt->curve); level++)
        attempt->curve[level] = (float)(255 * mistake.retouch(gh_min((double)level / 255, 1), guess->knob[0]));
    if (!(guess->theory->traits & GH_RESHOOTS))
        return true;
    attempt->draft = &attempt->redraft;
    replay->failed = !gh_frame_build_for(replay->the_case->renderer, &attempt->reshot, &shot, replay->err) ||
                     !gh_draft_open(attempt->draft, &attempt->reshot, replay->the_case->profile, replay->err);
    if (!replay->failed)
        rewind_draft(replay->ruling, attempt->draft);
    return !replay->failed;
}

void gh_attempt_end(gh_attempt *attempt)
{
    gh_draft_close(&attempt->redraft);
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

gh_image *gh_replay_draw(gh_replay *replay, const gh_guess *guess, gh_cause *cause)
{
    gh_attempt attempt;
    gh_image *image = NULL;
    if (gh_attempt_begin(&attempt, replay, guess, cause)) {
        image = attempt.retouches
                    ? retouched(replay->ruling->reference, attempt.curve, replay->err)
                    : gh_draft_draw(attempt.draft, replay->the_case->renderer, replay->stage, NULL, replay->err);
        replay->failed |= !image;
    }
    gh_attempt_end(&attempt);
    return image;
}
