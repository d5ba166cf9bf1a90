#include "base/text.h"

#include <goldenhour/render.h>
#include <stdlib.h>
#include <string.h>

/* On Windows the header would otherwise ask for a DLL. */
#define UTF8PROC_STATIC
#include <utf8proc.h>

static void unify_line_ends(char *text)
{
    char *out = strchr(text, '\r');
    if (!out)
        return;
    for (const char *in = out; *in; in++)
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    *out = 0;
}

bool gh_text_read(gh_arena *arena, const char *path, char **text, gh_error *err)
{
    gh_bytes bytes;
    return gh_file_read(arena, path, &bytes, err) && gh_text_from_bytes(path, bytes, text, err);
}

bool gh_text_from_bytes(const char *path, gh_bytes bytes, char **text, gh_error *err)
{
    char *start = (char *)bytes.data;
    if (strlen(start) != bytes.size)
        return gh_fail_in(err, path, "holds binary data or UTF-16; if it is text, save it as UTF-8");
    while (strncmp(start, "\xef\xbb\xbf", 3) == 0)
        start += 3;
    unify_line_ends(start);
    *text = start;
    return true;
}

char *gh_text_from_windows_1252(gh_arena *arena, const uint8_t *bytes, size_t size)
{
    static const uint16_t from_0x80[32] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                           0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                           0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                           0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    uint8_t *text = GH_NEW(arena, uint8_t, 3 * size + 1), *end = text;
    for (size_t at = 0; text && at < size; at++) {
        uint8_t byte = bytes[at];
        end += utf8proc_encode_char(byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte, end);
    }
    return (char *)text;
}

size_t gh_utf8_length(const char *text)
{
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &character);
    return length > 0 ? (size_t)length : 0;
}

static const char *normalised(gh_arena *arena, const char *text, utf8proc_option_t options)
{
    if (!text)
        return NULL;
    uint8_t *mapped;
    utf8proc_ssize_t length = utf8proc_map((const uint8_t *)text, 0, &mapped, UTF8PROC_NULLTERM | options);
    if (length == UTF8PROC_ERROR_NOMEM) {
        arena->exhausted = true;
        return NULL;
    }
    if (length >= 0 && strcmp((char *)mapped, text) != 0)
        text = gh_arena_text(arena, (char *)mapped, (size_t)length);
    free(mapped);
    return text;
}

const char *gh_composed(gh_arena *arena, const char *text)
{
    return normalised(arena, text, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
}

const char *gh_decomposed(gh_arena *arena, const char *text)
{
    return normalised(arena, text, UTF8PROC_DECOMPOSE | UTF8PROC_STABLE);
}

const char *gh_case_folded(gh_arena *arena, const char *text)
{
    return normalised(arena, text, UTF8PROC_COMPOSE | UTF8PROC_STABLE | UTF8PROC_CASEFOLD);
}

const char *gh_unaccented(gh_arena *arena, const char *text)
{
    return normalised(arena, text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
}

gh_place gh_text_place(const char *path, const char *text, size_t offset)
{
    gh_place place = {path, 1, 1};
    for (size_t at = 0; at < offset; at++) {
        if (text[at] == '\n')
            place = (gh_place){path, place.line + 1, 1};
        else if ((text[at] & 0xc0) != 0x80)
            place.column++;
    }
    return place;
}

char *gh_next_line(char **cursor, int *number)
{
    while (*cursor) {
        char *line = *cursor + strspn(*cursor, " \t");
        *cursor = strchr(line, '\n');
        if (*cursor)
            *(*cursor)++ = 0;
        ++*number;
        if (*line && *line != '#' && strncmp(line, "//", 2) != 0)
            return line;
    }
    return NULL;
}

void gh_text_free(char *text)
{
    free(text);
}
