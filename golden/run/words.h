/* A command as the user writes it. */
#ifndef GH_GOLDEN_WORDS_H
#define GH_GOLDEN_WORDS_H

#include "base/folder.h"

/* Splits at spaces outside quotes. A backslash guards a space, a quote or a backslash, except within single quotes.
 * On Windows, where paths are full of backslashes, one guards only a double quote, as in that system's own rules. */
bool gh_split_words(gh_arena *arena, const char *text, gh_path_list *out, gh_error *err);

/* Spells a path so that no program takes it for an option. NULL for NULL, or when out of memory. */
const char *gh_as_operand(gh_arena *arena, const char *path);

#endif
