/* Matching the names that people type, and saying what they may have meant. */
#ifndef GH_BASE_NAMES_H
#define GH_BASE_NAMES_H

#include "base/error.h"

#define GH_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Equal but for ASCII case, and for '-' or ' ' in place of '_'. Independent of the locale. */
bool gh_name_equal(const char *a, const char *b);

/* Collects the names that would have been right, for a message about a wrong one. Start it with {.wrong = name}. */
typedef struct {
    const char *wrong, *nearest;
    size_t nearest_distance, offered;
    char listed[900];
    bool list_cut;
} gh_suggestion;

void gh_suggestion_offer(gh_suggestion *suggestion, const char *right);

/* Fails with: unknown <what> "x"; did you mean "y"? When nothing is near, it lists the choices. */
void gh_suggestion_report(const gh_suggestion *suggestion, const char *what, gh_error *err);

/* Finds `name` in a NULL-terminated list, or -1. */
int gh_name_index(const char *name, const char *const *choices);

/* The same, but failing with the choices. */
bool gh_name_choose(const char *name, const char *const *choices, int *index, gh_error *err);

#endif
