/* Faults that move the picture or a part of it. A search by small turns would not find them, so their parameters are
 * worked out from where things have gone. */
#ifndef GH_DIAGNOSE_HYPOTHESES_MOVEMENT_H
#define GH_DIAGNOSE_HYPOTHESES_MOVEMENT_H

#include "golden/diagnose/hypotheses/hypothesis.h"

typedef enum {
    GH_SHIFT,
    GH_ZOOM,
    GH_SQUEEZE,
    GH_ROLL,
    GH_TURN,
    GH_RISE,
    GH_STEP,
    GH_VIEW_MOVEMENTS, /* the rest have a subject */
    GH_SKY_TURN = GH_VIEW_MOVEMENTS,
    GH_SLIDE,
    GH_GROW,
    GH_MOVEMENTS
} gh_movement;

enum { GH_MOVEMENT_PARAMETERS = 3 };

extern const gh_cause_hypothesis gh_movement_hypotheses[GH_MOVEMENTS];

/* Those with a subject are also searched for, when they are larger. */
bool gh_turn_sky(gh_injection *injection), gh_slide_object(gh_injection *injection),
    gh_grow_object(gh_injection *injection);

static inline gh_movement gh_movement_of(const gh_estimate *estimate)
{
    return (gh_movement)(estimate->hypothesis - gh_movement_hypotheses);
}

/* A point of the picture. */
typedef struct {
    double x, y;  /* from the centre */
    double depth; /* 1 / its view depth; 0 in the sky */
    vec3s origin; /* of its object */
} gh_landmark;

/* The pixels that it goes for a unit of one parameter, while that is small. */
vec2s gh_flow_of(gh_movement movement, int parameter, const gh_landmark *at, const gh_eye *eye);

#endif
