#include "base/names.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static int folded(char c)
{
    if (c == '-' || c == ' ')
        return '_';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool gh_name_equal(const char *a, const char *b)
{
    for (; folded(*a) == folded(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The Levenshtein distance. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b), row[LONGEST_COMPARED + 1];
    if (a_length > LONGEST_COMPARED || b_length > LONGEST_COMPARED)
        return SIZE_MAX;
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t replaced = diagonal + (folded(a[i]) != folded(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = smaller(replaced, smaller(row[j], row[j + 1]) + 1);
        }
    }
    return row[b_length];
}

void gh_suggestion_offer(gh_suggestion *suggestion, const char *right)
{
    size_t distance = edit_distance(suggestion->wrong, right), used = strlen(suggestion->listed);
    if (suggestion->offered++ == 0 || distance < suggestion->nearest_distance) {
        suggestion->nearest = right;
        suggestion->nearest_distance = distance;
    }
    if (used + strlen(right) + 3 > sizeof suggestion->listed)
        suggestion->list_cut = true;
    else
        snprintf(suggestion->listed + used, sizeof suggestion->listed - used, "%s%s", used ? ", " : "", right);
}

void gh_suggestion_report(const gh_suggestion *suggestion, const char *what, gh_error *err)
{
    const char *wrong = suggestion->wrong;
    if (!suggestion->offered)
        gh_fail(err, "unknown %s \"%.200s\"; there are none", what, wrong);
    else if (suggestion->nearest_distance <= smaller(3, (strlen(wrong) + 2) / 3))
        gh_fail(err, "unknown %s \"%s\"; did you mean \"%s\"?", what, wrong, suggestion->nearest);
    else
        gh_fail(err, "unknown %s \"%.200s\"; expected one of %s%s", what, wrong, suggestion->listed,
                suggestion->list_cut ? ", ..." : "");
}

int gh_name_index(const char *name, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (gh_name_equal(name, choices[i]))
            return i;
    return -1;
}

bool gh_name_choose(const char *name, const char *const *choices, int *index, gh_error *err)
{
    int found = gh_name_index(name, choices);
    if (found >= 0) {
        *index = found;
        return true;
    }
    gh_suggestion suggestion = {.wrong = name};
    for (; *choices; choices++)
        gh_suggestion_offer(&suggestion, *choices);
    gh_suggestion_report(&suggestion, "value", err);
    return false;
}
