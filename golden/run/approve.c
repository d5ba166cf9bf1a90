/* Stores the new and changed goldens in one step, and leaves the rest untouched. */
#include "golden/run/capture.h"
#include "golden/run/judge.h"

#include <goldenhour/version.h>
#include <string.h>

typedef struct {
    gh_entry entry;
    gh_status status;
    const char *summary;
    bool drops_image; /* it was stored as an image, and is now a hash */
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

static bool file_has_pixels(const char *path, const gh_entry *entry)
{
    gh_image *image = gh_image_load_still(path, NULL);
    bool same = image && !gh_has_changed(entry, image);
    gh_image_free(image);
    return same;
}

static decision decide(gh_entry entry, const gh_entry *before, bool needs_image)
{
    decision made = {
        .entry = entry, .status = GH_STATUS_UPDATED, .drops_image = entry.hash_only && before && !before->hash_only};
    if (!before) {
        made.status = GH_STATUS_ADDED;
        made.summary = entry.hash_only ? "stored as a hash" : "stored";
        return made;
    }
    if (strcmp(before->pixels.hex, entry.pixels.hex) != 0 || gh_is_baseline(before) != gh_is_baseline(&entry)) {
        made.summary = "the pixels have changed";
        return made;
    }
    /* The same pixels keep their history, so that a new release does not rewrite every line. */
    made.entry.producer = before->producer;
    made.entry.arithmetic = before->arithmetic;
    if (entry.hash_only != before->hash_only)
        made.summary = entry.hash_only ? "now stored as a hash" : "now stored as an image";
    else if (needs_image)
        made.summary = "its image was missing or changed";
    else if (strcmp(before->scene, entry.scene) != 0)
        made.summary = "its scene file has moved";
    else
        made = (decision){.entry = made.entry, .status = GH_STATUS_UNCHANGED, .summary = "the same pixels"};
    return made;
}

static bool may_replace(gh_survey *survey, const gh_surveyed_shot *shot, bool needs_image, gh_error *err)
{
    if (survey->run->options.replace)
        return true;
    const char *conflict = gh_approval_conflict(survey, shot, survey->run->options.against, &survey->arena);
    if (conflict)
        return gh_fail_in(err, survey->store.folder,
                          "cannot take %s: %s; choose another set with --golden, or give --replace", shot->name,
                          conflict);
    if (needs_image && !shot->entry && gh_path_exists(shot->golden_path) && !gh_path_is_folder(shot->golden_path))
        return gh_fail_in(err, shot->golden_path,
                          "is not in the manifest, so approve did not write it; move it away, or give --replace");
    return true;
}

/* With `keeps_old`, the golden that the shot has stays as it is. */
static bool approve_image(gh_survey *survey, const gh_surveyed_shot *shot, const char *producer, bool keeps_old,
                          gh_error *err)
{
    const char *scene = gh_path_from(&survey->arena, survey->store.folder, shot->scene_path);
    gh_entry entry = {.name = gh_arena_text(&survey->arena, shot->name, strlen(shot->name)),
                      .pixels = keeps_old ? shot->entry->pixels : gh_digest_pixels(shot->image),
                      .width = shot->image->width,
                      .height = shot->image->height,
                      .hash_only = stores_hash_only(survey, shot->entry),
                      .scene = scene ? scene : "",
                      .producer = producer,
                      .arithmetic = GH_ARITHMETIC_REVISION};
    bool needs_image = !keeps_old && !entry.hash_only && !file_has_pixels(shot->golden_path, &entry);
    if (!may_replace(survey, shot, needs_image, err))
        return false;
    if (!entry.name || !producer ||
        !GH_PUSH(&survey->arena, *(decision_list *)survey->context, decide(entry, shot->entry, needs_image)))
        return gh_fail_memory(err);
    return !needs_image || gh_store_stage(&survey->store, shot->name, shot->image, err);
}

static bool approve_drawn(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    return approve_image(survey, shot, "goldenhour " GH_VERSION, false, err);
}

static bool is_fit_for_a_baseline(gh_run *run, const gh_surveyed_shot *shot, const char *path, gh_error *err)
{
    const gh_image *image = shot->image;
    gh_target target = shot->shot->target;
    if (image->width != target.width || image->height != target.height)
        return gh_fail_in(err, path, "is %dx%d, but the shot is %dx%d; if that is meant, give --size", image->width,
                          image->height, target.width, target.height);
    if (gh_count_transparent(run, image, NULL))
        return gh_fail_in(err, path, "is not opaque; if the engine's alpha means nothing, give --ignore-alpha");
    if (!gh_is_blank(image, NULL, NULL))
        return true;
    gh_renderer *renderer = gh_run_renderer(run, err);
    gh_image *reference = renderer ? gh_render(renderer, shot->shot, GH_PIXELS_8, err) : NULL;
    bool fit =
        reference && (!gh_is_blank(image, reference, NULL) ||
                      gh_fail_in(err, path, "is blank, one colour all over, and the shot is not; capture it again"));
    gh_image_free(reference);
    return fit;
}

/* Rewriting a baseline that passes would let it drift, a little with each approval. */
static bool passes_as_it_is(gh_run *run, const gh_surveyed_shot *shot)
{
    if (run->options.replace || !shot->entry || !gh_has_changed(shot->entry, shot->image))
        return false;
    gh_capture_to_judge capture = {.name = shot->name,
                                   .shot = shot->shot,
                                   .target = shot->shot->target,
                                   .image = shot->image,
                                   .baseline_path = shot->golden_path,
                                   .baseline_entry = shot->entry,
                                   .one_of_many = true,
                                   .verdict_only = true};
    /* A baseline that cannot be read, or is of another size, does not pass. */
    json_t *result = gh_judge(run, &capture, &(gh_error){0});
    bool passes = json_is_true(json_object_get(result, "pass"));
    json_decref(result);
    return passes;
}

static bool approve_captured(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    gh_arena scratch = {0};
    const char *path = gh_find_image(&scratch, survey->run->options.against, shot->name, err);
    gh_image *image = path ? gh_image_load_still(path, err) : NULL;
    gh_surveyed_shot captured = *shot;
    captured.image = image;
    bool done = image && is_fit_for_a_baseline(survey->run, &captured, path, err);
    if (done) {
        const char *device = gh_image_text(image, "Device");
        const char *producer =
            gh_arena_format(&survey->arena, GH_ENGINE_PRODUCER "%s%s", device ? " on " : "", device ? device : "");
        done = approve_image(survey, &captured, producer, passes_as_it_is(survey->run, &captured), err);
    }
    gh_image_free(image);
    gh_arena_free(&scratch);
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
    return !changed || (gh_manifest_check_case(&next, err) && gh_store_commit(&survey->store, next, err));
}

/* Only now that the manifest no longer asks for them. */
static bool remove_images(const gh_survey *survey, gh_manifest old, const decision_list *decisions, gh_error *err)
{
    GH_EACH (decided, *decisions)
        if (decided->drops_image && !gh_store_remove_image(&survey->store, decided->entry.name, err))
            return false;
    GH_EACH (name, survey->stale)
        if (survey->run->options.prune && !gh_manifest_find(&old, *name)->hash_only &&
            !gh_store_remove_image(&survey->store, *name, err))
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
    bool done = gh_run_begin(run, scenes, count, err) && gh_survey_run(&survey, scenes, count, true, err);
    if (done && !run->results.total && !(run->options.prune && survey.stale.count))
        done = gh_fail(err, "no shot matches the filter, so there is nothing to approve");
    gh_manifest old = survey.store.manifest;
    done = done && commit(&survey, &decisions, err) && remove_images(&survey, old, &decisions, err);
    GH_EACH (decided, decisions)
        done = done &&
               gh_run_record(run, gh_result_make(decided->entry.name, decided->status, "%s", decided->summary), err);
    done = done && gh_survey_record_stale(&survey, err);
    gh_survey_close(&survey);
    return done;
}
