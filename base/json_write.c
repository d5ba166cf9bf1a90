#include "base/json_write.h"

#include "base/buffer.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

json_t *gh_json_number(double x)
{
    return isfinite(x) ? json_real(x) : json_null();
}

json_t *gh_json_string(const char *text)
{
    if (!text)
        return json_null();
    gh_arena arena = {0};
    gh_buffer valid = {.arena = &arena};
    while (*text) {
        size_t length = gh_utf8_length(text);
        gh_buffer_add(&valid, length ? text : "\xef\xbf\xbd", length ? length : 3);
        text += length ? length : 1;
    }
    json_t *value = arena.exhausted ? NULL : json_string(gh_buffer_string(&valid));
    gh_arena_free(&arena);
    return value;
}

static void drop_if(bool failed, json_t **container)
{
    if (failed) {
        json_decref(*container);
        *container = NULL;
    }
}

void gh_json_append(json_t **list, json_t *value)
{
    drop_if(json_array_append_new(*list, value) != 0, list);
}

void gh_json_set(json_t **object, const char *key, json_t *value)
{
    drop_if(json_object_set_new(*object, key, value) != 0, object);
}

char *gh_json_text(json_t *value, gh_error *err)
{
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(9);
    /* Not json_dumps, whose memory comes from whatever allocator the host program gave Jansson. */
    size_t size = value ? json_dumpb(value, NULL, 0, flags) : 0;
    char *text = size ? calloc(size + 1, 1) : NULL;
    if (text && json_dumpb(value, text, size, flags) != size) {
        free(text);
        text = NULL;
    }
    json_decref(value);
    if (!text)
        gh_fail_memory(err);
    return text;
}

static int add_to_buffer(const char *text, size_t size, void *buffer)
{
    gh_buffer_add(buffer, text, size);
    return 0;
}

void gh_json_add_line(gh_buffer *out, const json_t *value)
{
    if (!value || json_dump_callback(value, add_to_buffer, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9)) != 0)
        out->arena->exhausted = true;
}
