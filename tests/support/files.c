/* Files and JSON. */
#include "tests/support/support.h"

void write_bytes(const char *path, const void *data, size_t size)
{
    assert_true(gh_file_write(path, data, size, GH_WRITE_QUICK, NULL));
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void write_json(const char *path, const char *json)
{
    /* Not replaced(): under AddressSanitizer, each strstr reads all that is left of a long scene. */
    char *text = gh_arena_text(test_arena(), json, strlen(json));
    for (char *c = text; *c; c++)
        if (*c == '\'')
            *c = '"';
    write_text(path, text);
}

const char *read_text(const char *path)
{
    gh_bytes bytes = {0};
    if (!gh_file_read(test_arena(), path, &bytes, NULL))
        fail_msg("cannot read %s", path);
    return (const char *)bytes.data;
}

const char *replaced(const char *text, const char *old, const char *with)
{
    gh_buffer out = {.arena = test_arena()};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        gh_buffer_add(&out, text, (size_t)(found - text));
        gh_buffer_text(&out, with);
    }
    gh_buffer_text(&out, text);
    return gh_buffer_string(&out);
}

static void release_json(void *json)
{
    json_decref(json);
}

json_t *parse_json(const char *text)
{
    return keep(json_loads(text, JSON_REJECT_DUPLICATES, NULL), release_json);
}

json_t *field(json_t *json, const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        json =
            json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10)) : json_object_getn(json, path, length);
    }
    return json;
}

double number_at(json_t *json, const char *path)
{
    if (!json_is_number(field(json, path)))
        fail_msg("there is no number at %s", path);
    return json_number_value(field(json, path));
}

const char *text_at(json_t *json, const char *path)
{
    const char *text = json_string_value(field(json, path));
    return text ? text : "(absent)";
}
