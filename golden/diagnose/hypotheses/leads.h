/* One mistake can pass for another. A guess that fits may so give the knobs of a rival that no search would find. */
#ifndef GH_THEORIES_LEADS_H
#define GH_THEORIES_LEADS_H

#include "golden/diagnose/hypotheses/theory.h"

enum { GH_MOST_LEADS = 2 };

/* Lists the rivals, and returns how many. */
size_t gh_find_leads(const gh_guess *guess, const gh_case *the_case, const gh_suspects *suspects,
                     gh_guess out[GH_MOST_LEADS]);

/* The theories that leads run between, other than movements. */
bool gh_scroll_uvs(gh_mistake *mistake);
extern const gh_theory gh_animation_clock;

#endif
