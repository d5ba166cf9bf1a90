/* Patterns for the names that artists give: "StreetLight.003", "street_light" and "streetlight2" are all one name. */
#ifndef GH_BASE_PATTERN_H
#define GH_BASE_PATTERN_H

#include <stdbool.h>
#include <stddef.h>

enum { GH_LONGEST_WORDS = 160 };

/* A name's letters and digits, in lower case. Words part at other characters, capitals, and the ends of numbers. */
typedef struct {
    char letters[GH_LONGEST_WORDS];
    bool parts_before[GH_LONGEST_WORDS + 1]; /* also true at the end */
    size_t length;
} gh_words;

void gh_words_of(const char *name, gh_words *words);

/* Whether the pattern's letters spell one or more whole words in a row. '*' stands for any letters. */
bool gh_words_match(const gh_words *words, const char *pattern);

#endif
