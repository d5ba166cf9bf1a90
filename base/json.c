/* Opening a document, and finding the place of an error in it. */
#include "base/json.h"

#include "base/buffer.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool gh_document_open(gh_document *document, const char *path, gh_error *err)
{
    gh_arena arena = {0};
    char *text;
    *document = (gh_document){.path = path, .err = err, .failed = true};
    bool done = gh_text_read(&arena, path, &text, err) && gh_document_parse(document, path, text, 0, err);
    document->arena = arena;
    return done;
}

void gh_document_close(gh_document *document)
{
    json_decref(document->root);
    gh_arena_free(&document->arena);
}

/* Walks the values in the order of the text until it meets the target. Jansson keeps no positions, so the count of
 * values passed is what leads back to the text. */
typedef struct {
    gh_node target;
    size_t passed;
    gh_buffer path;
} search;

static bool is_target(const search *self, gh_node node)
{
    if (node.container != self->target.container)
        return false;
    return node.key ? self->target.key && strcmp(node.key, self->target.key) == 0 : node.index == self->target.index;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth */
static bool find(search *self, gh_node node)
{
    size_t length = self->path.bytes.count, index;
    if (node.key)
        gh_buffer_format(&self->path, "%s%s", length ? "." : "", node.key);
    else if (node.container)
        gh_buffer_format(&self->path, "[%zu]", node.index);
    if (is_target(self, node))
        return true;
    self->passed++;
    const char *key;
    json_t *child;
    json_object_foreach (node.value, key, child)
        if (find(self, (gh_node){.value = child, .container = node.value, .key = key}))
            return true;
    json_array_foreach (node.value, index, child)
        if (find(self, (gh_node){.value = child, .container = node.value, .index = index}))
            return true;
    self->path.bytes.count = length;
    return false;
}

/* Where the value with this many before it begins, or its key. */
static size_t offset_of_value(const char *text, size_t passed)
{
    const char *c = text + strspn(text, " \t\n");
    for (; passed > 0 && *c; c += strspn(c, " \t\n,:]}")) {
        bool opens = *c == '{' || *c == '[';
        c += *c == '"' ? gh_json_string_length(c) : opens ? 1 : strcspn(c, " \t\n,]}");
        passed -= c[strspn(c, " \t\n")] != ':';
    }
    return (size_t)(c - text);
}

void gh_document_mark_failed(gh_document *document)
{
    for (; document && !document->failed; document = document->peer)
        document->failed = true;
}

void gh_node_fail(gh_node node, const char *format, ...)
{
    gh_document *document = node.document;
    if (document->failed)
        return;
    gh_document_mark_failed(document);
    char cause[sizeof document->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    gh_place place = {.file = document->path};
    search self = {.target = node, .path = {.arena = &document->arena}};
    if (document->text && find(&self, gh_document_root(document)) && !document->repeats_keys)
        place = gh_text_place(document->path, document->text, offset_of_value(document->text, self.passed));
    place.line += place.line ? document->lines_before : 0;
    int length = (int)self.path.bytes.count;
    gh_fail_at(document->err, place, "%.*s%s%s", length, gh_buffer_string(&self.path), length ? ": " : "", cause);
}

void gh_node_fail_with(gh_node node, const gh_error *cause)
{
    if (cause->code == GH_ERROR_MEMORY)
        gh_node_fail_memory(node);
    else
        gh_node_fail(node, "%s", gh_error_spelled(cause).text);
}

void gh_node_fail_memory(gh_node node)
{
    if (!node.document->failed)
        gh_fail_memory(node.document->err);
    gh_document_mark_failed(node.document);
}

void gh_node_fail_unknown(gh_node node, const char *what, const gh_suggestion *suggestion)
{
    gh_error cause;
    gh_suggestion_report(suggestion, what, &cause);
    gh_node_fail_with(node, &cause);
}

gh_node gh_document_root(gh_document *document)
{
    return (gh_node){.document = document, .value = document->root};
}
