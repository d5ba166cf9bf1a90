#include "base/os/wildcards.h"

#include "base/os/files.h"
#include "base/os/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Steps over one character of UTF-8. Its bytes, read as one number, keep the order of code points. */
static uint32_t take(const char **text)
{
    uint32_t character = (unsigned char)*(*text)++;
    while (character >= 0xc0 && character < 1u << 24 && (**text & 0xc0) == 0x80)
        character = character << 8 | (unsigned char)*(*text)++;
    return character;
}

static uint32_t take_plain(const char **pattern)
{
    *pattern += **pattern == '\\' && (*pattern)[1];
    return take(pattern);
}

/* `set` follows a '['. Returns what follows its ']', or NULL if it has none. */
static const char *match_set(const char *set, uint32_t character, bool *matches)
{
    bool negated = *set == '!' || *set == '^', listed = false;
    const char *first = set + negated;
    for (set = first; *set && (*set != ']' || set == first);) {
        uint32_t low = take_plain(&set), high = low;
        if (*set == '-' && set[1] && set[1] != ']') {
            set++;
            high = take_plain(&set);
        }
        listed |= character >= low && character <= high;
    }
    *matches = listed != negated;
    return *set ? set + 1 : NULL;
}

/* Steps both over one character. */
static bool match_one(const char **pattern, const char **text)
{
    uint32_t character = take(text);
    bool matches = true;
    const char *after = **pattern == '?'   ? *pattern + 1
                        : **pattern == '[' ? match_set(*pattern + 1, character, &matches)
                                           : NULL;
    if (!after)
        return take_plain(pattern) == character;
    *pattern = after;
    return matches;
}

bool gh_wildcard_match(const char *pattern, const char *text)
{
    const char *after_star = NULL, *star_reach = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_reach = text;
        } else if (!*pattern || !match_one(&pattern, &text)) {
            if (!after_star)
                return false;
            take(&star_reach);
            pattern = after_star;
            text = star_reach;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

typedef struct {
    bool (*found)(const char *path, void *user);
    void *user;
    char path[4096]; /* what has matched so far */
} expansion;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The names of a gh_os_list that match, sorted, and then NULL. */
static const char **matching_names(const char *listing, const char *pattern)
{
    size_t count = 0;
    for (const char *name = listing; *name; name += strlen(name) + 1)
        count++;
    const char **names = calloc(count + 1, sizeof *names);
    if (!names)
        return NULL;
    count = 0;
    for (const char *name = listing; *name; name += strlen(name) + 1)
        if ((*name != '.' || *pattern == '.') && gh_wildcard_match(pattern, name))
            names[count++] = name;
    qsort(names, count, sizeof *names, compare_names);
    return names;
}

/* Puts `plain` after the first `length` bytes of the path, and goes on with the rest of the pattern.
 * NOLINTNEXTLINE(misc-no-recursion): once for each name in the pattern that has a wildcard */
static bool expand(expansion *self, size_t length, const char *plain, const char *rest)
{
    const char *wildcard = rest + strcspn(rest, "*?["), *part = wildcard;
    while (*wildcard && part > rest && !strchr(gh_path_separators(), part[-1]))
        part--;
    length +=
        (size_t)snprintf(self->path + length, sizeof self->path - length, "%s%.*s", plain, (int)(part - rest), rest);
    char pattern[sizeof self->path];
    size_t pattern_length = strcspn(part, gh_path_separators());
    if (length >= sizeof self->path || pattern_length >= sizeof pattern)
        return true;
    if (!*part)
        return !gh_os_status_of(self->path, &(gh_os_status){0}) || self->found(self->path, self->user);
    snprintf(pattern, sizeof pattern, "%.*s", (int)pattern_length, part);
    char *listing = gh_os_list(length ? self->path : ".");
    if (!listing)
        return errno != ENOMEM;
    const char **names = matching_names(listing, pattern);
    bool done = names;
    for (size_t i = 0; done && names[i]; i++)
        done = expand(self, length, names[i], part + pattern_length);
    free(names);
    free(listing);
    return done;
}

bool gh_wildcard_expand(const char *pattern, bool (*found)(const char *path, void *user), void *user)
{
    expansion self = {.found = found, .user = user};
    size_t root = gh_path_root_length(pattern);
    if (root >= sizeof self.path)
        return true;
    memcpy(self.path, pattern, root);
    return expand(&self, root, "", pattern + root);
}
