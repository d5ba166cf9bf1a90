#include "ref/import/model/wavefront.h"

#include "base/names.h"

#include <string.h>

bool gh_at_line_end(gh_lines *lines)
{
    for (;;) {
        while (*lines->cursor == ' ' || *lines->cursor == '\t')
            lines->cursor++;
        if (lines->cursor[0] != '\\' || lines->cursor[1] != '\n')
            return !*lines->cursor || *lines->cursor == '\n' || *lines->cursor == '#';
        lines->cursor += 2;
    }
}

void gh_skip_line(gh_lines *lines)
{
    lines->cursor += strcspn(lines->cursor, "\n");
    lines->cursor += *lines->cursor == '\n';
}

int gh_word_length(const gh_lines *lines)
{
    size_t length = strcspn(lines->cursor, " \t\n");
    return length < 40 ? (int)length : 40;
}

int gh_line_keyword(gh_lines *lines, const char *const *choices)
{
    if (gh_at_line_end(lines))
        return -1;
    char word[16] = "";
    size_t length = strcspn(lines->cursor, " \t\n");
    if (length < sizeof word)
        memcpy(word, lines->cursor, length);
    lines->cursor += length;
    return gh_name_index(word, choices);
}

/* As an exporter writes it under a locale with a decimal comma. */
static const char *scan_with_comma(const char *text, double *out)
{
    char copy[64];
    size_t length = strspn(text, "0123456789+-eE,");
    if (length >= sizeof copy)
        return NULL;
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(text[i] == ',' ? '.' : text[i]);
    copy[length] = 0;
    return gh_parse_number(copy, out) ? text + length : NULL;
}

bool gh_line_number(gh_lines *lines, double *out)
{
    if (gh_at_line_end(lines))
        return false;
    const char *end = lines->cursor;
    if (!gh_scan_number(&end, out))
        return false;
    if (*end == ',')
        end = scan_with_comma(lines->cursor, out);
    if (!end || !strchr(" \t\n#\\", *end) || fabs(*out) > FLT_MAX)
        return false;
    lines->cursor = end;
    return true;
}

bool gh_line_numbers(gh_lines *lines, int fewest, double numbers[GH_MOST_LINE_NUMBERS], int *count)
{
    for (*count = 0; !gh_at_line_end(lines); ++*count) {
        if (*count == GH_MOST_LINE_NUMBERS)
            return gh_lines_fail(lines, "too many numbers on this line");
        if (!gh_line_number(lines, &numbers[*count]))
            return gh_lines_fail(lines, "\"%.*s\" is not a number", gh_word_length(lines), lines->cursor);
    }
    return *count >= fewest || gh_lines_fail(lines, "expected %d numbers, found %d", fewest, *count);
}

const char *gh_line_rest(gh_lines *lines, gh_arena *arena)
{
    gh_at_line_end(lines);
    const char *rest = lines->cursor;
    size_t length = strcspn(rest, "\n");
    while (length && strchr(" \t", rest[length - 1]))
        length--;
    bool quoted = length > 1 && *rest == '"' && memchr(rest + 1, '"', length - 1) == rest + length - 1;
    return quoted ? gh_arena_text(arena, rest + 1, length - 2) : gh_arena_text(arena, rest, length);
}
