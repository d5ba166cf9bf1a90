/* Stores the new and changed goldens in one step, and leaves the rest untouched. */
#include "golden/run/capture.h"

#include <goldenhour/version.h>
#include <string.h>

typedef struct {
    gh_entry entry;
    gh_status status;
    const char *summary;
} decision;

typedef GH_LIST(decision) decision_list;

/* Unless told, a golden is stored as it was; and a new one as a hash if all the others are. */
static bool stores_hash_only(const gh_survey *survey, const gh_entry *before)
{
    const gh_manifest *manifest = &survey->store.manifest;
    if (survey->run->options.against)
        return false;
    if (survey->run->options.storage != GH_STORE_AS_BEFORE)
        return survey->run->options.storage == GH_STORE_HASHES;
    if (before)
        return before->hash_only;
    GH_EACH (entry, *manifest)
        if (!entry->hash_only)
            return false;
    return manifest->count;
}

static bool file_has_pixels(const char *path, const gh_digest *pixels)
{
    gh_image *image = gh_image_load_still(path, NULL);
    bool same = image && strcmp(gh_digest_pixels(image).hex, pixels->hex) == 0;
    gh_image_free(image);
    return same;
}

static decision decide(gh_entry entry, const gh_entry *before, bool needs_image)
{
    if (!before)
        return (decision){entry, GH_STATUS_ADDED, entry.hash_only ? "stored as a hash" : "stored"};
    if (strcmp(before->pixels.hex, entry.pixels.hex) != 0)
        return (decision){entry, GH_STATUS_UPDATED, "the pixels have changed"};
    /* The same pixels keep their history, so that a new release does not rewrite every line. */
    entry.producer = before->producer;
    entry.arithmetic = before->arithmetic;
    if (entry.hash_only != before->hash_only)
        return (decision){entry, GH_STATUS_UPDATED,
                          entry.hash_only ? "now stored as a hash" : "now stored as an image"};
    if (needs_image)
        return (decision){entry, GH_STATUS_UPDATED, "its image was missing or changed"};
    if (strcmp(before->scene, entry.scene) != 0)
        return (decision){entry, GH_STATUS_UPDATED, "its scene file has moved"};
    return (decision){entry, GH_STATUS_UNCHANGED, "the same pixels"};
}

static bool approve_image(gh_survey *survey, const gh_surveyed_shot *shot, const char *producer, gh_error *err)
{
    const char *scene = gh_path_from(&survey->arena, survey->store.folder, shot->scene_path);
    gh_entry entry = {.name = gh_arena_text(&survey->arena, shot->name, strlen(shot->name)),
                      .pixels = gh_digest_pixels(shot->image),
                      .width = shot->image->width,
                      .height = shot->image->height,
                      .hash_only = stores_hash_only(survey, shot->entry),
                      .scene = scene ? scene : "",
                      .producer = producer,
                      .arithmetic = GH_ARITHMETIC_REVISION};
    bool needs_image = !entry.hash_only && !file_has_pixels(shot->golden_path, &entry.pixels);
    if (!entry.name ||
        !GH_PUSH(&survey->arena, *(decision_list *)survey->context, decide(entry, shot->entry, needs_image)))
        return gh_fail_memory(err);
    return !needs_image || gh_store_stage(&survey->store, shot->name, shot->image, err);
}

static bool approve_drawn(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    return approve_image(survey, shot, "goldenhour " GH_VERSION, err);
}

static bool approve_captured(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    const char *path = gh_find_image(&survey->arena, survey->run->options.against, shot->name);
    if (!path)
        return gh_fail_memory(err);
    gh_image *image = gh_image_load_still(path, err);
    if (!image)
        return false;
    gh_target target = shot->shot->target;
    const char *device = gh_image_text(image, "Device");
    const char *producer = gh_arena_format(&survey->arena, "an engine%s%s", device ? " on " : "", device ? device : "");
    gh_surveyed_shot captured = *shot;
    captured.image = image;
    bool done = ((image->width == target.width && image->height == target.height) ||
                 gh_fail_in(err, path, "is %dx%d, but the shot is %dx%d; if that is meant, give --size", image->width,
                            image->height, target.width, target.height)) &&
                (producer || gh_fail_memory(err)) && approve_image(survey, &captured, producer, err);
    gh_image_free(image);
    return done;
}

static bool commit(gh_survey *survey, const decision_list *decisions, gh_error *err)
{
    const gh_manifest *old = &survey->store.manifest;
    bool *superseded = GH_NEW(&survey->arena, bool, old->count), changed = false;
    if (!superseded)
        return gh_fail_memory(err);
    gh_manifest next = {0};
    GH_EACH (decided, *decisions) {
        const gh_entry *before = gh_manifest_find(old, decided->entry.name);
        if (before)
            superseded[before - old->items] = true;
        changed |= decided->status != GH_STATUS_UNCHANGED;
        GH_PUSH(&survey->arena, next, decided->entry);
    }
    GH_EACH (name, survey->stale) {
        const gh_entry *before = survey->run->options.prune ? gh_manifest_find(old, *name) : NULL;
        if (before)
            changed = superseded[before - old->items] = true;
    }
    for (size_t i = 0; i < old->count; i++) {
        gh_entry kept = old->items[i];
        /* Beside the paths that are now right, a wrong one would pass for a deleted scene. */
        if (survey->has_moved)
            kept.scene = "";
        if (!superseded[i])
            GH_PUSH(&survey->arena, next, kept);
    }
    if (survey->arena.exhausted)
        return gh_fail_memory(err);
    return !changed || gh_store_commit(&survey->store, next, err);
}

/* Only now that the manifest no longer asks for them. */
static bool remove_images(const gh_survey *survey, const decision_list *decisions, gh_error *err)
{
    GH_EACH (decided, *decisions)
        if (decided->entry.hash_only && !gh_store_remove_image(&survey->store, decided->entry.name, err))
            return false;
    GH_EACH (name, survey->stale)
        if (survey->run->options.prune && !gh_store_remove_image(&survey->store, *name, err))
            return false;
    return true;
}

bool gh_run_approve(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    run->results.command = "approve";
    decision_list decisions = {0};
    bool own = !run->options.against;
    if (!own && run->options.storage == GH_STORE_HASHES)
        return gh_fail(err, "a baseline needs its image, so it cannot be kept as a hash");
    gh_survey survey = {.run = run,
                        .folder = run->options.golden,
                        .draws = own,
                        .visit = own ? approve_drawn : approve_captured,
                        .context = &decisions};
    bool done = gh_survey_run(&survey, scenes, count, true, err);
    if (done && !run->results.total && !(run->options.prune && survey.stale.count))
        done = gh_fail(err, "no shot matches the filter, so there is nothing to approve");
    done = done && commit(&survey, &decisions, err) && remove_images(&survey, &decisions, err);
    GH_EACH (decided, decisions)
        done = done &&
               gh_run_record(run, gh_result_make(decided->entry.name, decided->status, "%s", decided->summary), err);
    done = done && gh_survey_record_stale(&survey, err);
    gh_survey_close(&survey);
    return done;
}
