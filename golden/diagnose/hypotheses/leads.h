/* One fault can pass for another. An estimate that fits may so give the parameters of a rival that no search would
 * find. */
#ifndef GH_DIAGNOSE_HYPOTHESES_LEADS_H
#define GH_DIAGNOSE_HYPOTHESES_LEADS_H

#include "golden/diagnose/hypotheses/hypothesis.h"

enum { GH_MOST_LEADS = 2 };

/* Lists the rivals, and returns how many. */
size_t gh_find_leads(const gh_estimate *estimate, const gh_verify_input *input, const gh_candidates *candidates,
                     gh_estimate out[GH_MOST_LEADS]);

/* The hypotheses that leads run between, other than movements. */
bool gh_scroll_uvs(gh_injection *injection);
extern const gh_cause_hypothesis gh_animation_clock;

#endif
