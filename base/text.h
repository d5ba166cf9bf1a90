/* Text files as editors save them. */
#ifndef GH_BASE_TEXT_H
#define GH_BASE_TEXT_H

#include "base/file.h"
#include "base/number.h"

/* Reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark and with any line ending.
 * The result is UTF-8 with '\n' line ends and no NUL before its end. */
bool gh_text_read(gh_arena *arena, const char *path, char **text, gh_error *err);

/* The same for bytes that are followed by a NUL. It may change them, and give them back as the text. */
bool gh_text_decode(gh_arena *arena, const char *path, gh_bytes bytes, char **text, gh_error *err);

/* The length of the well-formed UTF-8 character at `text`, or 0. */
size_t gh_utf8_length(const char *text);

/* Writes up to four bytes, and returns their end. */
char *gh_put_utf8(char *out, uint32_t code);

static inline uint32_t gh_from_surrogates(uint32_t high, uint32_t low)
{
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

/* Cuts off the next line that is neither blank nor a comment, counting lines in *number from 0. NULL at the end. */
char *gh_next_line(char **cursor, int *number);

/* The line and column of a byte in such text. */
gh_place gh_text_place(const char *path, const char *text, size_t offset);

#endif
