#include "base/pattern.h"

#include "base/number.h"

typedef enum { GAP, SMALL, CAPITAL, DIGIT } character_kind;

static character_kind kind_of(char c)
{
    if (c >= 'A' && c <= 'Z')
        return CAPITAL;
    if ((c >= 'a' && c <= 'z') || (unsigned char)c >= 0x80)
        return SMALL;
    return gh_is_digit(c) ? DIGIT : GAP;
}

static char lowered(char c)
{
    return (char)(kind_of(c) == CAPITAL ? c | 0x20 : c);
}

void gh_words_of(const char *name, gh_words *words)
{
    words->length = 0;
    for (character_kind before = GAP; *name && words->length < GH_LONGEST_WORDS; before = kind_of(*name++)) {
        character_kind kind = kind_of(*name);
        if (kind == GAP)
            continue;
        /* In "SMWindow", the second word begins at the last capital. */
        bool parts = before == CAPITAL && kind != DIGIT ? kind == CAPITAL && kind_of(name[1]) == SMALL : kind != before;
        words->parts_before[words->length] = parts;
        words->letters[words->length++] = lowered(*name);
    }
    words->parts_before[words->length] = true;
}

static bool matches_from(const gh_words *words, size_t at, const char *pattern)
{
    const char *after_star = NULL;
    size_t star_reach = 0;
    for (;;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_reach = at;
        } else if (*pattern && kind_of(*pattern) == GAP) {
            pattern++;
        } else if (!*pattern && words->parts_before[at]) {
            return true;
        } else if (*pattern && at < words->length && words->letters[at] == lowered(*pattern)) {
            pattern++;
            at++;
        } else if (after_star && star_reach < words->length) {
            pattern = after_star;
            at = ++star_reach;
        } else {
            return false;
        }
    }
}

bool gh_words_match(const gh_words *words, const char *pattern)
{
    for (size_t at = 0; at < words->length; at++)
        if (words->parts_before[at] && matches_from(words, at, pattern))
            return true;
    return false;
}
