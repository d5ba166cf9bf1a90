#include "golden/report/temporary_paths.h"

#include "base/names.h"

#include <string.h>

#define FOLDER_NAME "goldenhour-XXXXXX/"

/* The length of a path's temporary folder, with its slash; or 0. The folder is known by its name and by what check
 * puts in it, since a merged result may come from another process. */
static size_t temporary_length(const char *path)
{
    static const char *const contents[] = {"actual/", "difference/", "export/", "list."};
    const size_t length = strlen(FOLDER_NAME);
    for (const char *at = path; (at = strstr(at, "goldenhour-")); at++)
        for (size_t i = 0; i < GH_COUNT(contents) && strcspn(at, "/") == length - 1 && at[length - 1]; i++)
            if (strncmp(at + length, contents[i], strlen(contents[i])) == 0)
                return (size_t)(at - path) + length;
    return 0;
}

/* An error's summary begins with its file. NULL if the result has no temporary folder. */
static const char *temporary_folder(const json_t *result, gh_arena *arena)
{
    for (const char *const *key = GH_NAMES("actual", "difference", "log", "summary"); *key; key++) {
        const char *text = gh_result_text(result, *key);
        if (temporary_length(text))
            return gh_arena_text(arena, text, temporary_length(text));
    }
    return NULL;
}

static void remove_from_text(json_t *value, const char *folder, gh_arena *arena)
{
    const char *text = json_string_value(value);
    if (!text || !strstr(text, folder))
        return;
    gh_buffer rest = {.arena = arena};
    for (const char *found; (found = strstr(text, folder)); text = found + strlen(folder))
        gh_buffer_add(&rest, text, (size_t)(found - text));
    gh_buffer_text(&rest, text);
    arena->exhausted |= json_string_set(value, gh_buffer_string(&rest)) != 0;
}

/* Also removes the lines of the details that give the field's value. */
static void remove_field(json_t *result, const char *key)
{
    json_t *details = json_object_get(result, "details");
    for (size_t i = json_array_size(details); i-- > 0;) {
        const char *line = json_string_value(json_array_get(details, i)), *told = line ? strstr(line, ": ") : NULL;
        if (told && strcmp(told + 2, gh_result_text(result, key)) == 0)
            json_array_remove(details, i);
    }
    json_object_del(result, key);
}

static void remove_paths(json_t *result, const char *folder, gh_arena *arena)
{
    for (const char *const *key = GH_NAMES("actual", "difference", "log"); *key; key++)
        if (strstr(gh_result_text(result, *key), folder))
            remove_field(result, *key);
    /* Only a shard that wrote no report of its own has such a command. Quoting may hide the rest of the path. */
    if (strstr(gh_result_text(result, "approve"), folder + strlen(folder) - strlen(FOLDER_NAME))) {
        remove_field(result, "approve");
        json_object_del(result, "approval");
        json_t *hint = json_string("hint: its shard kept no image to approve; check it again with --report or -o");
        arena->exhausted |= json_array_append_new(json_object_get(result, "details"), hint) != 0;
    }
    const char *key;
    json_t *field;
    json_object_foreach (result, key, field) {
        remove_from_text(field, folder, arena);
        for (size_t i = 0; i < json_array_size(field); i++)
            remove_from_text(json_array_get(field, i), folder, arena);
    }
}

gh_results gh_without_temporary_paths(const gh_results *results, gh_arena *arena)
{
    gh_results copy = *results;
    if (strcmp(results->command, "check") != 0)
        return copy;
    memset(&copy.records, 0, sizeof copy.records);
    GH_EACH (record, results->records) {
        gh_kept_result kept = *record;
        gh_buffer line = {.arena = arena};
        json_t *result = gh_kept_result_open(record, &line);
        const char *folder = temporary_folder(result, arena);
        if (folder) {
            remove_paths(result, folder, arena);
            gh_json_add_line(&line, result);
            kept.json = gh_buffer_string(&line);
        }
        json_decref(result);
        GH_PUSH(arena, copy.records, kept);
    }
    return copy;
}
