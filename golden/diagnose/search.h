/* Going through the hypotheses within a budget. Each is screened on the worst place alone, which any true one must
 * explain, and those that do well there are fitted on the whole sample set. */
#ifndef GH_DIAGNOSE_SEARCH_H
#define GH_DIAGNOSE_SEARCH_H

#include "golden/diagnose/capture_point.h"

enum { GH_MOST_ESTIMATES = 24 };

typedef struct {
    gh_fitter close, whole;
    gh_estimate estimates[GH_MOST_ESTIMATES + 1]; /* the best first */
    size_t count;
    gh_estimate conventions;
    double pattern;
    double pattern_share; /* of the sample set's pattern, what the best leaves */
    bool settled;         /* so little that nothing dear need be tried */
    gh_post_process late;
    bool is_late; /* that explains so much that no more was tried */
} gh_search;

/* The conventions that are dear to draw are tried only `for_profile`. */
bool gh_search_hypotheses(gh_search *search, gh_sample_set *sample_set, bool for_profile);

/* Fits only the hypothesis of `like`, from its parameters and on subjects of the same sort. */
bool gh_search_like(gh_search *search, gh_sample_set *sample_set, const gh_estimate *like);

#endif
