/* Going through the theories within a budget. Each is screened on the worst place alone, which any true one must
 * explain, and those that do well there are fitted on the whole sketch. */
#ifndef GH_DIAGNOSIS_SEARCH_H
#define GH_DIAGNOSIS_SEARCH_H

#include "golden/diagnose/fit.h"

enum { GH_MOST_GUESSES = 24 };

typedef struct {
    gh_fitter close, whole;
    gh_guess guesses[GH_MOST_GUESSES + 1]; /* the best first */
    size_t count;
    gh_guess habits;
    double pattern;
    double pattern_share; /* of the sketch's pattern, what the best leaves */
    bool settled;         /* so little that nothing dear need be tried */
} gh_search;

bool gh_search_theories(gh_search *search, gh_sketch *sketch);

#endif
