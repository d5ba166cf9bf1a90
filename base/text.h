/* Text files, and UTF-8. */
#ifndef GH_BASE_TEXT_H
#define GH_BASE_TEXT_H

#include "base/file.h"
#include "base/number.h"

/* The file's bytes without a UTF-8 byte-order mark, and with '\n' line ends. A file with a NUL in it is refused. */
bool gh_text_read(gh_arena *arena, const char *path, char **text, gh_error *err);

/* The same for bytes that are followed by a NUL. It changes them, and gives them back as the text. */
bool gh_text_from_bytes(const char *path, gh_bytes bytes, char **text, gh_error *err);

/* As UTF-8, from Windows-1252 or its subset Latin-1. NULL when out of memory. */
char *gh_text_from_windows_1252(gh_arena *arena, const uint8_t *bytes, size_t size);

/* The length of the well-formed UTF-8 character at `text`, or 0. */
size_t gh_utf8_length(const char *text);

/* These leave text that is not UTF-8 as it is, and give NULL for NULL or when out of memory.
 * An accented letter can be one character or, as macOS has it, a letter and a mark. This gives the first (NFC). */
const char *gh_composed(gh_arena *arena, const char *text);
/* And this the second (NFD). */
const char *gh_decomposed(gh_arena *arena, const char *text);
/* Composed, with letter case folded. */
const char *gh_case_folded(gh_arena *arena, const char *text);
/* Without accents, and with ligatures and the like spelled out. */
const char *gh_unaccented(gh_arena *arena, const char *text);

/* Cuts off the next line that is neither blank nor a comment, counting lines in *number from 0. NULL at the end. */
char *gh_next_line(char **cursor, int *number);

/* The line and column of a byte in such text. */
gh_place gh_text_place(const char *path, const char *text, size_t offset);

#endif
