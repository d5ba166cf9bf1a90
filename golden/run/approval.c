#include "golden/run/approval.h"

#include "golden/report/approval.h"
#include "golden/report/escape.h"
#include "golden/report/folder.h"
#include "golden/run/words.h"

#include <string.h>

/* A shot with no golden yet is held against the others of its scene. A screenshot has no others. */
static bool bears_on(const gh_entry *entry, const gh_surveyed_shot *shot)
{
    if (shot->entries.count || !shot->source)
        return strcmp(entry->name, shot->name) == 0;
    return entry->scene && strncmp(entry->name, shot->name, strlen(shot->source->group) + 1) == 0;
}

static const char *other_owner(const gh_survey *survey, const gh_entry *entry, const gh_surveyed_shot *shot,
                               gh_arena *arena)
{
    /* The exports of one folder share the first part of their names. */
    if (!shot->entries.count && shot->frame && gh_is_export(entry->scene))
        return NULL;
    const char *owner = gh_survey_owner(survey, entry, arena);
    return owner && !(shot->source && gh_paths_are_same(owner, shot->source->file)) ? owner : NULL;
}

const char *gh_approval_conflict(const gh_survey *survey, const gh_surveyed_shot *shot, bool from_engine,
                                 gh_arena *arena)
{
    const gh_manifest *manifest = &survey->store.manifest;
    gh_entries entries = shot->entries.count ? shot->entries : (gh_entries){manifest->items, manifest->count};
    const char *checked = NULL;
    GH_EACH (entry, entries) {
        if (!bears_on(entry, shot))
            continue;
        if (gh_is_baseline(entry) != from_engine)
            return from_engine ? "the goldens of this name are goldenhour's own pictures, and not an engine's"
                               : "the goldens of this name are an engine's, and not goldenhour's own pictures";
        /* Neighbouring entries share the text of their scene's path. */
        const char *owner = entry->scene == checked ? NULL : other_owner(survey, entry, shot, arena);
        checked = entry->scene;
        if (owner)
            return gh_arena_format(arena, "the goldens of this name belong to %s, %s",
                                   shot->source ? "another scene" : "a scene that was not given", owner);
    }
    return NULL;
}

/* `value` is NULL for a switch. */
static void add_option(json_t **list, const char *name, const char *value)
{
    json_t *option = json_pack("{ss}", "name", name);
    if (value)
        gh_json_set(&option, "value", gh_json_string(value));
    gh_json_append(list, option);
}

/* The options that choose the set and shape its shots. */
static json_t *options_of_set(const gh_options *options)
{
    json_t *list = json_array();
    if (strcmp(options->golden, GH_DEFAULT_GOLDEN) != 0)
        add_option(&list, "golden", options->golden);
    GH_EACH (setting, options->settings)
        add_option(&list, setting->key, setting->value);
    return list;
}

/* The folder in which approve will find an engine's image. A report outlives the temporary folder. */
static const char *captures_folder(gh_run *run, const gh_surveyed_shot *shot, gh_arena *arena, json_t **result)
{
    const gh_options *options = &run->options;
    if (options->against)
        return options->against;
    if (options->report && !options->output) {
        gh_error cause;
        if (gh_report_keep_capture(options->report, shot->name, shot->image_path, &cause))
            return gh_report_captures_folder(arena, options->report);
        gh_result_add(result, "warnings", "%s", gh_error_spelled(&cause).text);
    }
    return gh_path_join(arena, gh_run_output_folder(run, NULL), "actual");
}

/* `from` is NULL for our own pictures. */
static json_t *approval_of(const gh_options *options, const gh_surveyed_shot *shot, const char *from, gh_arena *arena)
{
    json_t *approval = json_pack("{so}", "program", gh_json_string(options->program)), *list = options_of_set(options);
    if (shot->source)
        gh_json_set(&approval, "scene", gh_json_string(gh_as_operand(arena, shot->source->path)));
    if (from)
        gh_json_set(&approval, "from", gh_json_string(from));
    for (size_t i = 0; from && i < options->verdict_settings.count; i++)
        add_option(&list, options->verdict_settings.items[i].key, options->verdict_settings.items[i].value);
    if (!shot->image)
        add_option(&list, "prune", NULL);
    gh_json_set(&approval, "options", list);
    gh_json_set(&approval, "shot", gh_json_string(shot->name));
    return approval;
}

/* Why approve would not store the shot's image, or NULL. */
static const char *obstacle(gh_survey *survey, const gh_surveyed_shot *shot, const gh_goldens *goldens, gh_arena *arena)
{
    const char *conflict = gh_approval_conflict(survey, shot, goldens || !shot->source, arena);
    if (conflict)
        return gh_arena_format(arena, "is %s the right golden set? %s", survey->store.folder, conflict);
    if (!goldens)
        return NULL;
    if (!*goldens->device && !shot->entries.count && goldens->state == GH_GOLDENS_READY)
        return gh_arena_format(arena, "%s is not in the manifest, so approve will not replace it", goldens->path);
    gh_error cause;
    if (!gh_check_capture(survey->run, shot, goldens, &cause))
        return gh_arena_format(arena, "it cannot be approved, since it %s", cause.message);
    return NULL;
}

void gh_suggest_approval(gh_survey *survey, const gh_surveyed_shot *shot, const gh_goldens *goldens, json_t **result)
{
    gh_arena arena = {0};
    const char *hint = obstacle(survey, shot, goldens, &arena);
    if (hint) {
        gh_result_add(result, "details", "hint: %s", hint);
    } else {
        const char *from = goldens || !shot->source ? captures_folder(survey->run, shot, &arena, result) : NULL;
        const char *command =
            gh_result_set_approval(result, approval_of(&survey->run->options, shot, from, &arena), &arena);
        gh_result_add(result, "details", "%s: %s", gh_result_passes(*result) ? "renew" : "approve", command);
    }
    *result = gh_result_if(!arena.exhausted, *result, NULL);
    gh_arena_free(&arena);
}

static const char *renewal_command(const gh_options *options, const char *device, const char *const *scenes,
                                   size_t count, gh_arena *arena)
{
    gh_buffer command = {.arena = arena};
    gh_begin_approve_command(&command, options->program);
    for (size_t i = 0; i < count; i++) {
        const char *operand = gh_as_operand(arena, scenes[i]);
        gh_buffer_text(&command, " ");
        gh_escape_shell(&command, operand ? operand : "");
    }
    gh_buffer_text(&command, " --from DIR");
    json_t *list = options_of_set(options);
    if (*device)
        add_option(&list, "device", device);
    GH_EACH (setting, options->verdict_settings)
        if (strcmp(setting->key, "device") != 0)
            add_option(&list, setting->key, setting->value);
    arena->exhausted |= !list;
    gh_add_shell_options(&command, list);
    json_decref(list);
    return gh_buffer_string(&command);
}

static json_t *outdated_device(const gh_options *options, const char *device, size_t pictures,
                               const char *const *scenes, size_t count, gh_arena *arena)
{
    const char *name = *device ? gh_arena_format(arena, "(device %s)", device) : "(unnamed device)";
    json_t *result = gh_result_make(name, GH_STATUS_STALE, "%zu of its pictures %s outdated by another device's change",
                                    pictures, pictures == 1 ? "is" : "are");
    gh_result_add(&result, "details", "hint: to renew them, put that device's new pictures in DIR and run: %s",
                  renewal_command(options, device, scenes, count, arena));
    gh_result_add(&result, "details", "hint: if the device is retired, approve --prune removes them");
    return gh_result_if(!arena->exhausted, result, NULL);
}

bool gh_record_outdated_devices(gh_survey *survey, const char *const *scenes, size_t count, gh_error *err)
{
    gh_run *run = survey->run;
    gh_path_list devices = {0};
    /* Only the first shard reports these, so that a merge lists them once. */
    GH_EACH (entry, survey->store.manifest)
        if (entry->outdated && run->results.shard.index <= 1 && gh_run_wants(run, entry->name) &&
            !GH_PUSH(&survey->arena, devices, entry->device))
            return gh_fail_memory(err);
    GH_SORT(devices, gh_compare_paths);
    for (size_t first = 0, end = 0; first < devices.count; first = end) {
        while (end < devices.count && strcmp(devices.items[end], devices.items[first]) == 0)
            end++;
        json_t *result =
            outdated_device(&run->options, devices.items[first], end - first, scenes, count, &survey->arena);
        if (!gh_run_record(run, result, err))
            return false;
    }
    return true;
}
