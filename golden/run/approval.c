/* What check and approve must agree on: which goldens a shot may replace, and the command that does it. */
#include "golden/run/survey.h"

#include "golden/report/escape.h"

#include <string.h>

const char *gh_approval_conflict(const gh_survey *survey, const gh_surveyed_shot *shot, bool from_engine,
                                 gh_arena *arena)
{
    size_t stem = strcspn(shot->name, "/") + 1;
    const char *checked = "";
    GH_EACH (entry, survey->store.manifest) {
        if (shot->entry ? entry != shot->entry : strncmp(entry->name, shot->name, stem) != 0)
            continue;
        if (gh_is_baseline(entry) != from_engine)
            return from_engine
                       ? "this scene's goldens there are goldenhour's own pictures, and not an engine's"
                       : "this scene's goldens there are an engine's baseline, and not goldenhour's own pictures";
        if (!*entry->scene || strcmp(entry->scene, checked) == 0)
            continue;
        checked = entry->scene;
        const char *owner = gh_path_join(arena, survey->store.folder, entry->scene);
        if (owner && gh_path_exists(owner) && !gh_paths_are_same(owner, shot->scene_path))
            return gh_arena_format(arena, "the goldens of this name belong to another scene, %s", owner);
    }
    return NULL;
}

/* `value` is NULL for a switch. */
static void add_option(gh_buffer *command, const char *name, const char *value)
{
    gh_buffer_format(command, " --%s%s", name, !value ? "" : *value == '-' ? "=" : " ");
    if (value)
        gh_escape_shell(command, value);
}

static const char *approve_command(const gh_options *options, const gh_surveyed_shot *shot, const char *from,
                                   gh_arena *arena)
{
    gh_buffer command = {.arena = arena};
    gh_escape_shell(&command, options->program);
    gh_buffer_text(&command, *shot->scene_path == '-' ? " approve ./" : " approve ");
    gh_escape_shell(&command, shot->scene_path);
    if (from)
        add_option(&command, "from", from);
    if (strcmp(options->golden, GH_DEFAULT_GOLDEN) != 0)
        add_option(&command, "golden", options->golden);
    GH_EACH (setting, options->settings)
        add_option(&command, setting->key, setting->value);
    for (size_t i = 0; from && i < options->verdict_settings.count; i++)
        add_option(&command, options->verdict_settings.items[i].key, options->verdict_settings.items[i].value);
    add_option(&command, "shot", gh_path_name(shot->name));
    return gh_buffer_string(&command);
}

void gh_suggest_approval(const gh_survey *survey, const gh_surveyed_shot *shot, const char *from, json_t **result)
{
    gh_arena arena = {0};
    const char *conflict = gh_approval_conflict(survey, shot, from, &arena);
    if (conflict)
        gh_result_add(result, "details", "hint: is %s the right golden set? %s", survey->store.folder, conflict);
    else
        gh_result_add_path(result, "approve", approve_command(&survey->run->options, shot, from, &arena));
    *result = gh_result_if(!arena.exhausted, *result, NULL);
    gh_arena_free(&arena);
}

json_t *gh_changed_golden_failure(const char *name, const char *path)
{
    json_t *result = gh_result_make(name, GH_STATUS_FAILED,
                                    "its golden has changed since it was approved, and no longer matches the manifest");
    gh_result_add(&result, "details", "hint: restore %s, or approve the shot again", path);
    gh_json_set(&result, "causes", json_array());
    return result;
}
