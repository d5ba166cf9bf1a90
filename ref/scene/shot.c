/* Shots that a program makes and changes. Settings go through the scene file's reader, so both accept the same. */
#include "ref/scene/loader.h"

#include "base/float_mode.h"
#include "base/names.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool find_shot(const gh_scene *scene, const char *name, gh_shot *out, gh_error *err)
{
    GH_EACH (shot, scene->shots) {
        if (strcmp(shot->name, name) == 0) {
            *out = *shot;
            return true;
        }
    }
    gh_suggestion suggestion = {.wrong = name};
    GH_EACH (shot, scene->shots)
        gh_suggestion_offer(&suggestion, shot->name);
    gh_error cause;
    gh_suggestion_report(&suggestion, "shot", &cause);
    return gh_fail_in(err, scene->path, "%s", cause.message);
}

gh_shot *gh_shot_create(const gh_scene *scene, const char *name, gh_error *err)
{
    gh_shot found = gh_default_shot(scene);
    if (name && !find_shot(scene, name, &found, err))
        return NULL;
    gh_shot *shot = malloc(sizeof *shot);
    if (shot)
        *shot = found;
    else
        gh_fail_memory(err);
    return shot;
}

void gh_shot_free(gh_shot *shot)
{
    free(shot);
}

static json_t *size_value(const char *text, gh_node errors)
{
    double width, height;
    const char *c = text;
    if (gh_scan_number(&c, &width) && (*c == 'x' || *c == 'X') && gh_parse_number(c + 1, &height))
        return json_pack("[ff]", width, height);
    gh_node_fail(errors, "\"%.100s\" is not a size; expected WIDTHxHEIGHT, such as 1280x720", text);
    return NULL;
}

static json_t *list_value(const char *text)
{
    json_t *list = json_array();
    for (size_t length; *(text += strspn(text, ", ")); text += length) {
        length = strcspn(text, ", ");
        if (json_array_append_new(list, json_stringn_nocheck(text, length)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *value_for(const char *key, const char *text, gh_node errors)
{
    if (strcmp(key, "size") == 0)
        return size_value(text, errors);
    if (strcmp(key, "without") == 0)
        return list_value(text);
    if (gh_name_index(key, GH_NAMES("day", "seconds", "samples")) < 0)
        return json_string_nocheck(text);
    double number;
    if (gh_parse_number(text, &number))
        return json_real(number);
    gh_node_fail(errors, "\"%.100s\" is not a number", text);
    return NULL;
}

bool gh_shot_set(gh_shot *shot, const char *key, const char *value, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_document document = {.root = json_object(), .err = err};
    gh_node root = gh_document_root(&document);
    if (json_object_set_new_nocheck(root.value, key, value_for(key, value, root)) != 0)
        gh_node_fail_memory(root);
    gh_shot changed = *shot;
    if (gh_read_object(root, gh_shot_keys + 1)) /* all but the name */
        gh_read_shot_settings(root, &changed);
    if (!document.failed)
        *shot = changed;
    gh_document_close(&document);
    gh_float_mode_leave(&callers);
    return !document.failed;
}
