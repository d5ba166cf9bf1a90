#include "base/text.h"

#include "base/bytes.h"

#include <string.h>

char *gh_put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[trailing] | code >> (6 * trailing));
    while (trailing--)
        *out++ = (char)(0x80 | (code >> (6 * trailing) & 0x3f));
    return out;
}

size_t gh_utf8_length(const char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;
    size_t length = 2u + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    return code >= smallest[length] && code <= 0x10ffff && (code & ~0x7ffu) != 0xd800 ? length : 0;
}

static bool is_utf8(gh_bytes bytes)
{
    for (size_t at = 0, length; at < bytes.size; at += length) {
        bool all_ascii = at + 8 <= bytes.size && !(gh_u64_at(bytes.data + at) & 0x8080808080808080);
        if (!(length = all_ascii ? 8 : gh_utf8_length((const char *)bytes.data + at)))
            return false;
    }
    return true;
}

static char *from_utf16(char *out, gh_bytes bytes, bool big_endian)
{
    uint32_t high = 0;
    for (size_t at = 0; at + 1 < bytes.size; at += 2) {
        uint32_t unit = (uint32_t)bytes.data[at + !big_endian] << 8 | bytes.data[at + big_endian];
        if ((unit & 0xfc00) == 0xdc00)
            out = gh_put_utf8(out, high ? gh_from_surrogates(high, unit) : 0xfffd);
        else if ((unit & 0xfc00) != 0xd800)
            out = gh_put_utf8(out, unit);
        high = (unit & 0xfc00) == 0xd800 ? unit : 0;
    }
    return out;
}

static char *from_windows_1252(char *out, gh_bytes bytes)
{
    static const uint16_t from_0x80[32] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                           0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                           0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                           0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    for (size_t at = 0; at < bytes.size; at++) {
        uint8_t byte = bytes.data[at];
        out = gh_put_utf8(out, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
    }
    return out;
}

static bool convert_to_utf8(gh_arena *arena, gh_bytes *bytes)
{
    /* Without a mark, UTF-16 shows as a zero in its first character, which is ASCII in all our formats. */
    const uint8_t *b = bytes->data;
    bool little = bytes->size >= 2 && ((b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1]));
    bool big = bytes->size >= 2 && ((b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1]));
    if (!little && !big && is_utf8(*bytes))
        return true;
    char *text = GH_NEW(arena, char, 3 * bytes->size + 1);
    if (!text)
        return false;
    char *end = little || big ? from_utf16(text, *bytes, big) : from_windows_1252(text, *bytes);
    *bytes = (gh_bytes){(uint8_t *)text, (size_t)(end - text)};
    return true;
}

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
    return gh_file_read(arena, path, &bytes, err) && gh_text_decode(arena, path, bytes, text, err);
}

bool gh_text_decode(gh_arena *arena, const char *path, gh_bytes bytes, char **text, gh_error *err)
{
    if (!convert_to_utf8(arena, &bytes))
        return gh_fail_memory(err);
    char *start = (char *)bytes.data;
    if (strlen(start) != bytes.size)
        return gh_fail_in(err, path, "holds binary data; expected text");
    while (strncmp(start, "\xef\xbb\xbf", 3) == 0)
        start += 3;
    unify_line_ends(start);
    *text = start;
    return true;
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
