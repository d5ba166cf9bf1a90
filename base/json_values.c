/* Reading a document's values, each checked for its type and range. */
#include "base/json.h"

#include "base/names.h"

#include <float.h>
#include <math.h>
#include <string.h>

static json_t *unless_null(json_t *value)
{
    return json_is_null(value) ? NULL : value;
}

gh_node gh_member(gh_node object, const char *key)
{
    return (gh_node){.document = object.document,
                     .value = unless_null(json_object_get(object.value, key)),
                     .container = object.value,
                     .key = key};
}

gh_node gh_element(gh_node list, size_t index)
{
    /* A null stays, and so is refused: a list has no default to fall back on. */
    return (gh_node){
        .document = list.document, .value = json_array_get(list.value, index), .container = list.value, .index = index};
}

gh_node gh_required(gh_node object, const char *key)
{
    gh_node member = gh_member(object, key);
    if (!member.value)
        gh_node_fail(object, "\"%s\" is missing", key);
    return member;
}

/* True when the node is there and `right`; fails when it is there and not. */
static bool has_type(gh_node node, bool right, const char *expected)
{
    static const char *const types[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_STRING] = "text", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",    [JSON_FALSE] = "false", [JSON_NULL] = "null"};
    if (node.value && !right)
        gh_node_fail(node, "is %s; expected %s", types[json_typeof(node.value)], expected);
    return node.value && !node.document->failed;
}

static void check_key(gh_node member, const char *const *keys)
{
    for (const char *const *known = keys; *known; known++)
        if (strcmp(member.key, *known) == 0)
            return;
    gh_suggestion suggestion = {.wrong = member.key};
    for (; *keys; keys++)
        gh_suggestion_offer(&suggestion, *keys);
    gh_node_fail_unknown(member, "key", &suggestion);
}

bool gh_read_object(gh_node node, const char *const *keys)
{
    if (!has_type(node, json_is_object(node.value), "an object"))
        return false;
    for (void *at = keys ? json_object_iter(node.value) : NULL; at; at = json_object_iter_next(node.value, at))
        check_key((gh_node){.document = node.document, .container = node.value, .key = json_object_iter_key(at)}, keys);
    return !node.document->failed;
}

gh_node gh_member_after(gh_node object, const char *key)
{
    void *next = key                            ? json_object_iter_next(object.value, json_object_key_to_iter(key))
                 : gh_read_object(object, NULL) ? json_object_iter(object.value)
                                                : NULL;
    return (gh_node){.document = object.document,
                     .value = unless_null(json_object_iter_value(next)),
                     .container = object.value,
                     .key = json_object_iter_key(next)};
}

size_t gh_read_list(gh_node node)
{
    return has_type(node, json_is_array(node.value), "a list") ? json_array_size(node.value) : 0;
}

size_t gh_read_one_or_list(gh_node node)
{
    return json_is_string(node.value) ? 1 : gh_read_list(node);
}

gh_node gh_one_or_element(gh_node node, size_t index)
{
    return json_is_string(node.value) ? node : gh_element(node, index);
}

double gh_read_number(gh_node node, double fallback, double lowest, double highest)
{
    if (!has_type(node, json_is_number(node.value), "a number"))
        return fallback;
    double value = json_number_value(node.value);
    if (value >= lowest && value <= highest)
        return value;
    if (highest >= FLT_MAX && value < lowest)
        gh_node_fail(node, "is %.10g; expected %.10g or more", value, lowest);
    else
        gh_node_fail(node, "is %.10g; expected %.10g to %.10g", value, lowest, highest);
    return fallback;
}

double gh_read_whole(gh_node node, double fallback, double lowest, double highest)
{
    double value = gh_read_number(node, fallback, lowest, highest);
    if (value == floor(value))
        return value;
    gh_node_fail(node, "is %.10g; expected a whole number", value);
    return fallback;
}

bool gh_read_bool(gh_node node, bool fallback)
{
    return has_type(node, json_is_boolean(node.value), "true or false") ? json_is_true(node.value) : fallback;
}

const char *gh_read_text(gh_node node, const char *fallback)
{
    return has_type(node, json_is_string(node.value), "text") ? json_string_value(node.value) : fallback;
}

int gh_read_choice(gh_node node, const char *const *choices, int fallback)
{
    const char *name = gh_read_text(node, NULL);
    gh_error cause;
    if (name && !gh_name_choose(name, choices, &fallback, &cause))
        gh_node_fail_with(node, &cause);
    return fallback;
}

void gh_read_numbers(gh_node node, size_t count, double lowest, double highest, double *out)
{
    if (node.value && json_array_size(node.value) != count)
        gh_node_fail(node, "expected a list of %zu numbers", count);
    for (size_t i = 0; i < count && node.value; i++)
        out[i] = gh_read_number(gh_element(node, i), out[i], lowest, highest);
}

void gh_document_check_format(gh_document *document, int newest)
{
    gh_node format = gh_member(gh_document_root(document), "format");
    double found = gh_read_whole(format, 1, 1, FLT_MAX);
    if (found > newest)
        gh_node_fail(format, "is %.10g, newer than this goldenhour reads (%d); upgrade goldenhour", found, newest);
}
