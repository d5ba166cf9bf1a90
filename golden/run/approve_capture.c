/* What approving an engine's image means for the pictures that a shot already has. */
#include "golden/run/approve.h"

#include "base/float_mode.h"
#include "golden/diagnose/frame_record.h"
#include "ref/effects/compose.h"

/* Goldens that cannot be read, or are of another size, are not passed. */
static bool passes(gh_run *run, const gh_surveyed_shot *shot, const gh_goldens *goldens)
{
    if (goldens->state != GH_GOLDENS_READY || !shot->entries.count)
        return false;
    if (goldens->own && !goldens->own->outdated && !gh_has_changed(goldens->own, shot->image))
        return true;
    json_t *result = gh_hold_capture(run, shot, goldens, NULL, NULL);
    bool passed = gh_result_passes(result);
    json_decref(result);
    return passed;
}

/* Whether the device still draws the picture that it has, outdated or not. */
static bool is_as_before(gh_survey *survey, const gh_surveyed_shot *shot, const gh_goldens *goldens)
{
    if (!goldens->own)
        return false;
    if (!gh_has_changed(goldens->own, shot->image))
        return true;
    if (!goldens->own->outdated)
        return false;
    gh_goldens own = {.device = goldens->device, .own = goldens->own, .same_device = true};
    bool same = gh_goldens_load(&own, survey->run, &survey->store, shot, NULL) && passes(survey->run, shot, &own);
    gh_goldens_close(&own);
    return same;
}

/* A picture that fails is a change, with one exception. An effect such as bloom can set two correct devices apart, and
 * then each would outdate the other for ever. That shows when a device is approved again with its outdated picture. */
static void classify_failure(gh_survey *survey, const gh_surveyed_shot *shot, const gh_goldens *goldens,
                             gh_approval *out)
{
    bool as_before = is_as_before(survey, shot, goldens), known_apart = false;
    GH_EACH (entry, shot->entries)
        known_apart |= entry->apart;
    bool held_to_others = !goldens->own || goldens->own->outdated;
    out->apart |= as_before && held_to_others && goldens->state == GH_GOLDENS_READY;
    out->is_a_change = !as_before && !(known_apart && held_to_others && *goldens->device);
}

/* Rewriting a picture that passes would let it drift, a little with each approval. A named device gets a picture of its
 * own, so that it can be held to that. */
static const gh_entry *picture_to_keep(const gh_surveyed_shot *shot, const gh_goldens *goldens)
{
    if (goldens->own)
        return goldens->own->outdated ? NULL : goldens->own;
    GH_EACH (entry, shot->entries)
        if (!*goldens->device && !entry->outdated)
            return entry;
    return NULL;
}

static bool approve_loaded(gh_survey *survey, const gh_surveyed_shot *shot, gh_goldens *goldens, gh_error *err)
{
    gh_run *run = survey->run;
    gh_error cause = {0};
    /* A golden that cannot be read is one to replace. */
    if (!gh_goldens_load(goldens, run, &survey->store, shot, &cause))
        goldens->state = GH_GOLDENS_CHANGED;

    if (cause.code == GH_ERROR_MEMORY || !goldens->producer || goldens->arena.exhausted)
        return gh_fail_memory(err);
    gh_approval approval = {.device = gh_arena_format(&survey->arena, "%s", goldens->device),
                            .producer = gh_arena_format(&survey->arena, "%s", goldens->producer),
                            .apart = goldens->own && goldens->own->apart};
    if (survey->arena.exhausted)
        return gh_fail_memory(err);
    if (!gh_check_capture(run, shot, goldens, err))
        return false;
    if (!passes(run, shot, goldens))
        classify_failure(survey, shot, goldens, &approval);
    else if (!run->options.replace)
        approval.kept = picture_to_keep(shot, goldens);
    return gh_approve_image(survey, shot, approval, err);
}

/* Alpha that means nothing is not stored, so that the golden can be looked at. */
static gh_image *load_capture(const gh_run *run, const char *path, gh_error *err)
{
    gh_image *image = gh_image_load_still(path, err);
    if (!image || !gh_run_profile(run).ignore_alpha)
        return image;
    gh_image *opaque = gh_image_without_alpha(image, image->format, err);
    gh_image_free(image);
    return opaque;
}

/* The picture keeps a record of its frame, so that a later failure can say what has changed. */
static bool note_frame(gh_image *image, const gh_surveyed_shot *shot, gh_error *err)
{
    if (!shot->shot)
        return !shot->frame || gh_note_frame(image, shot->frame, err);
    gh_frame frame;
    fenv_t callers = gh_float_mode_enter();
    bool done = gh_compose_frame(&frame, shot->shot, err) && gh_note_frame(image, &frame, err);
    gh_float_mode_leave(&callers);
    gh_frame_free(&frame);
    return done;
}

bool gh_approve_capture(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    gh_image *image = load_capture(survey->run, shot->image_path, err);
    if (!image)
        return false;
    gh_surveyed_shot captured = *shot;
    captured.image = image;
    gh_goldens goldens;
    gh_goldens_choose(&goldens, survey->run, &captured);
    bool done = note_frame(image, shot, err) && approve_loaded(survey, &captured, &goldens, err);
    gh_goldens_close(&goldens);
    gh_image_free(image);
    return done;
}
