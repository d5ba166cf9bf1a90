/* Faults that move the picture or a part of it. A search by small turns would not find them, so their parameters are
 * worked out from where things have gone. */
#ifndef GH_DIAGNOSE_HYPOTHESES_MOVEMENT_H
#define GH_DIAGNOSE_HYPOTHESES_MOVEMENT_H

#include "golden/diagnose/hypotheses/hypothesis.h"
#include "golden/verify/movement.h"

extern const gh_cause_hypothesis gh_movement_hypotheses[GH_MOVEMENTS];

/* Those with a subject are also searched for, when they are larger. */
bool gh_turn_sky(gh_injection *injection), gh_slide_object(gh_injection *injection),
    gh_grow_object(gh_injection *injection);

static inline bool gh_moves_the_view(const gh_cause_hypothesis *hypothesis)
{
    for (gh_movement movement = 0; movement < GH_VIEW_MOVEMENTS; movement++)
        if (hypothesis == &gh_movement_hypotheses[movement])
            return true;
    return false;
}

static inline gh_movement gh_movement_of(const gh_estimate *estimate)
{
    return (gh_movement)(estimate->hypothesis - gh_movement_hypotheses);
}

#endif
