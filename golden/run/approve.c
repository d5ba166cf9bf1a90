/* Stores the new and changed goldens in one step, and leaves the rest untouched. */
#include "golden/run/approve.h"

#include "base/text.h"

#include <goldenhour/version.h>
#include <string.h>

typedef struct {
    gh_entry entry;
    const gh_entry *before; /* that it takes the place of, or NULL */
    gh_entries others;      /* all that the shot had */
    gh_status status;
    const char *summary;
    bool is_a_change;
} decision;

typedef GH_LIST(decision) decision_list;

/* What becomes of an entry of the old manifest. */
typedef enum { KEPT, OUTDATED, SUPERSEDED, REMOVED } fate;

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

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* NULL if nothing has changed. */
static const char *reason_to_update(const gh_entry *entry, const gh_entry *before, bool needs_image)
{
    if (entry->apart && !before->apart)
        return "it differs from the other devices' pictures, and is kept beside them";
    if (before->outdated)
        return "renewed";
    if (strcmp(before->pixels.hex, entry->pixels.hex) != 0 || gh_is_baseline(before) != gh_is_baseline(entry))
        return "the pixels have changed";
    if (entry->hash_only != before->hash_only)
        return entry->hash_only ? "now stored as a hash" : "now stored as an image";
    if (needs_image)
        return "its image was missing or changed";
    return is_same_text(before->scene, entry->scene) ? NULL : "its scene file has moved";
}

static void sum_up(decision *made, bool needs_image)
{
    const gh_entry *before = made->before;
    if (!before) {
        made->status = GH_STATUS_ADDED;
        made->summary = made->entry.hash_only ? "stored as a hash" : "stored";
        return;
    }
    const char *reason = reason_to_update(&made->entry, before, needs_image);
    made->status = reason ? GH_STATUS_UPDATED : GH_STATUS_UNCHANGED;
    made->summary = reason ? reason : "its golden stays as it is";
    /* The same pixels keep their history, so that a new release does not rewrite every line. */
    if (strcmp(before->pixels.hex, made->entry.pixels.hex) == 0 &&
        gh_is_baseline(before) == gh_is_baseline(&made->entry)) {
        made->entry.producer = before->producer;
        made->entry.arithmetic = before->arithmetic;
    }
}

/* `unlisted` is the file that the image would go to, if the manifest does not list that. */
static bool may_replace(gh_survey *survey, const gh_surveyed_shot *shot, const char *unlisted, gh_error *err)
{
    if (survey->run->options.replace)
        return true;
    gh_arena scratch = {0};
    const char *conflict = gh_approval_conflict(survey, shot, survey->run->options.against, &scratch);
    if (conflict)
        gh_fail_in(err, survey->store.folder, "cannot take %s: %s; choose another set with --golden, or give --replace",
                   shot->name, conflict);
    gh_scratch_free(&scratch, &survey->arena);
    if (conflict)
        return false;
    if (unlisted && gh_path_exists(unlisted) && !gh_path_is_folder(unlisted))
        return gh_fail_in(err, unlisted,
                          "is not in the manifest, so approve did not write it; move it away, or give --replace");
    return true;
}

static const char *scene_of(gh_survey *survey, const gh_surveyed_shot *shot, const gh_entry *before)
{
    /* A baseline may be renewed on a machine that lacks its scene. */
    if (!shot->source)
        return before && !survey->run->options.replace ? before->scene : NULL;
    const char *path =
        gh_composed(&survey->arena, gh_path_from(&survey->arena, survey->store.folder, shot->source->file));
    return path ? path : "";
}

static gh_entry new_entry(gh_survey *survey, const gh_surveyed_shot *shot, gh_approval approval, const gh_entry *before)
{
    const char *name = gh_arena_text(&survey->arena, shot->name, strlen(shot->name));
    return (gh_entry){.name = name,
                      .device = approval.device,
                      .file = name ? gh_golden_file(&survey->arena, name, approval.device) : NULL,
                      .pixels = gh_digest_pixels(shot->image),
                      .width = shot->image->width,
                      .height = shot->image->height,
                      .hash_only = stores_hash_only(survey, before),
                      .apart = approval.apart,
                      .producer = approval.producer,
                      .arithmetic = GH_ARITHMETIC_REVISION};
}

bool gh_approve_image(gh_survey *survey, const gh_surveyed_shot *shot, gh_approval approval, gh_error *err)
{
    const gh_entry *before = approval.kept ? approval.kept : gh_entry_of_device(shot->entries, approval.device);
    decision made = {.entry = approval.kept ? *approval.kept : new_entry(survey, shot, approval, before),
                     .before = before,
                     .others = shot->entries,
                     .is_a_change = approval.is_a_change};
    made.entry.scene = scene_of(survey, shot, before);
    const char *path = made.entry.file ? gh_store_image_path(&survey->store, &survey->arena, made.entry.file) : NULL;
    if (!path)
        return gh_fail_memory(err);
    bool needs_image = !approval.kept && !made.entry.hash_only && !file_has_pixels(path, &made.entry);
    if (!may_replace(survey, shot, needs_image && !before ? path : NULL, err))
        return false;
    sum_up(&made, needs_image);
    if (!GH_PUSH(&survey->arena, *(decision_list *)survey->context, made))
        return gh_fail_memory(err);
    return !needs_image || gh_store_stage(&survey->store, made.entry.file, shot->image, err);
}

static bool approve_drawn(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    return gh_approve_image(survey, shot, (gh_approval){.device = "", .producer = "goldenhour " GH_VERSION}, err);
}

static fate fate_of(const gh_entry *entry, const decision *made, bool pruning)
{
    if (entry == made->before)
        return SUPERSEDED;
    /* Only --replace gets this far with our pictures in the place of an engine's, or the reverse. */
    if (gh_is_baseline(entry) != gh_is_baseline(&made->entry))
        return REMOVED;
    if (entry->outdated)
        return pruning ? REMOVED : KEPT;
    return made->is_a_change ? OUTDATED : KEPT;
}

/* Returns whether the set changes. */
static bool find_fates(const gh_survey *survey, const decision_list *decisions, fate *fates)
{
    const gh_manifest *old = &survey->store.manifest;
    bool pruning = survey->run->options.prune, changed = false;
    GH_EACH (made, *decisions) {
        changed |= made->status != GH_STATUS_UNCHANGED;
        GH_EACH (entry, made->others) {
            fate found = fates[entry - old->items] = fate_of(entry, made, pruning);
            changed |= found == OUTDATED || found == REMOVED;
        }
    }
    for (size_t i = 0; pruning && i < survey->stale.count; i++) {
        gh_entries entries = gh_manifest_find(old, survey->stale.items[i]);
        GH_EACH (entry, entries)
            fates[entry - old->items] = REMOVED;
        changed = true;
    }
    return changed;
}

static bool commit(gh_survey *survey, const decision_list *decisions, const fate *fates, gh_error *err)
{
    const gh_manifest old = survey->store.manifest;
    gh_manifest next = {0};
    GH_EACH (made, *decisions)
        GH_PUSH(&survey->arena, next, made->entry);
    for (size_t i = 0; i < old.count; i++) {
        gh_entry kept = old.items[i];
        kept.outdated |= fates[i] == OUTDATED;
        /* Beside the paths that are now right, a wrong one would pass for a deleted scene. */
        if (survey->has_moved && kept.scene)
            kept.scene = "";
        if (fates[i] == KEPT || fates[i] == OUTDATED)
            GH_PUSH(&survey->arena, next, kept);
    }
    if (survey->arena.exhausted)
        return gh_fail_memory(err);
    return gh_manifest_check_case(&next, err) && gh_store_commit(&survey->store, next, err);
}

static bool record(gh_run *run, const decision *made, gh_error *err)
{
    json_t *result = gh_result_make(made->entry.name, made->status, "%s", made->summary);
    if (*made->entry.device)
        gh_json_set(&result, "device", gh_json_string(made->entry.device));
    if (!gh_run_record(run, result, err))
        return false;
    GH_EACH (entry, made->others)
        if (fate_of(entry, made, run->options.prune) == REMOVED &&
            !gh_run_record(run, gh_result_make(entry->file, GH_STATUS_PRUNED, "another picture has taken its place"),
                           err))
            return false;
    return true;
}

static bool conclude(gh_survey *survey, const decision_list *decisions, gh_error *err)
{
    gh_run *run = survey->run;
    if (!run->results.total && !(run->options.prune && survey->stale.count))
        return gh_fail(err, "no shot matches the filter, so there is nothing to approve");
    fate *fates = GH_NEW(&survey->arena, fate, survey->store.manifest.count);
    if (!fates)
        return gh_fail_memory(err);
    if (find_fates(survey, decisions, fates) && !commit(survey, decisions, fates, err))
        return false;
    GH_EACH (made, *decisions)
        if (!record(run, made, err))
            return false;
    return gh_survey_record_stale(survey, err);
}

static bool options_agree(const gh_run *run, gh_error *err)
{
    const gh_options *options = &run->options;
    if (options->against && options->storage == GH_STORE_HASHES)
        return gh_fail(err, "an engine's golden needs its image, so it cannot be kept as a hash");
    if (options->device && !options->against)
        return gh_fail(err, "--device is for an engine's images; give --from");
    return true;
}

bool gh_run_approve(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    run->results.command = "approve";
    if (!gh_run_begin(run, scenes, count, err) || (!count && !gh_begin_without_scene(run, err)) ||
        !options_agree(run, err))
        return false;
    decision_list decisions = {0};
    bool own = !run->options.against;
    gh_survey survey = {.run = run,
                        .folder = run->options.golden,
                        .draws = own,
                        .visit = own ? approve_drawn : gh_approve_capture,
                        .context = &decisions};
    bool done = gh_survey_run(&survey, scenes, count, true, err) && conclude(&survey, &decisions, err) &&
                (own || gh_record_outdated_devices(&survey, scenes, count, err));
    gh_survey_close(&survey);
    return done;
}
