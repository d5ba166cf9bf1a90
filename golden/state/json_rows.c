/* A dump as one JSON object, a list of them, or one on each line. Objects may nest, or have paths for keys. */
#include "golden/state/dump.h"

#include "base/json.h"
#include "base/text.h"

#include <string.h>

/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth */
static void flatten(gh_arena *arena, json_t *value, const char *path, gh_row *row)
{
    const char *key, *dot = path && *path ? "." : "";
    size_t index;
    json_t *child;
    if (!path)
        return;
    json_object_foreach (value, key, child)
        flatten(arena, child, gh_arena_format(arena, "%s%s%s", path, dot, key), row);
    json_array_foreach (value, index, child)
        flatten(arena, child, gh_arena_format(arena, "%s%s%zu", path, dot, index), row);
    if (json_is_string(value) && json_string_length(value))
        GH_PUSH(arena, row->cells,
                (gh_cell){.name = path, .text = gh_arena_format(arena, "%s", json_string_value(value))});
    else if (json_is_number(value) || json_is_boolean(value))
        GH_PUSH(arena, row->cells, (gh_cell){.name = path, .number = json_is_true(value) + json_number_value(value)});
}

static bool add_rows(gh_arena *arena, char *text, int lines_before, gh_dump *dump, gh_error *err)
{
    gh_document document;
    if (gh_document_parse(&document, dump->path, text, lines_before, err)) {
        gh_node root = gh_document_root(&document);
        bool is_list = json_is_array(root.value);
        for (size_t i = 0; i < (is_list ? gh_read_list(root) : 1); i++) {
            gh_node state = is_list ? gh_element(root, i) : root;
            gh_row row = {.line = is_list ? 0 : lines_before + 1};
            if (gh_read_object(state, NULL))
                flatten(arena, state.value, "", &row);
            GH_PUSH(arena, dump->rows, row);
        }
    }
    gh_document_close(&document);
    return arena->exhausted ? gh_fail_memory(err) : !document.failed;
}

static const char *past_comments(const char *text)
{
    while (*(text += strspn(text, " \t\n")) == '#' || strncmp(text, "//", 2) == 0)
        text += strcspn(text, "\n");
    return text;
}

bool gh_dump_is_json(const char *text)
{
    text = past_comments(text);
    return *text == '{' || *text == '[';
}

/* Tells JSON Lines by whether the first object closes on the line where it opens. */
static bool has_an_object_a_line(const char *text)
{
    const char *c = past_comments(text);
    int depth = *c++ == '{';
    for (; depth && *c && *c != '\n'; c += *c == '"' ? gh_json_string_length(c) : 1)
        depth += (*c == '{') - (*c == '}');
    return *past_comments(text) == '{' && !depth;
}

bool gh_dump_from_json(gh_arena *arena, char *text, gh_dump *dump, gh_error *err)
{
    dump->decimal_mark = '.';
    if (!has_an_object_a_line(text))
        return add_rows(arena, text, 0, dump, err);
    int number = 0;
    for (char *line; (line = gh_next_line(&text, &number));)
        if (!add_rows(arena, line, number - 1, dump, err))
            return false;
    return true;
}
