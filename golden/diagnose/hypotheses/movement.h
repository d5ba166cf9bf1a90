/* Mistakes that move the picture or a part of it. A search by small turns would not find them, so their knobs are
 * worked out from where things have gone. */
#ifndef GH_THEORIES_MOVEMENT_H
#define GH_THEORIES_MOVEMENT_H

#include "golden/diagnose/hypotheses/theory.h"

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

enum { GH_MOVEMENT_KNOBS = 3 };

extern const gh_theory gh_movement_theories[GH_MOVEMENTS];

/* Those with a subject are also searched for, when they are larger. */
bool gh_turn_sky(gh_mistake *mistake), gh_slide_object(gh_mistake *mistake), gh_grow_object(gh_mistake *mistake);

static inline gh_movement gh_movement_of(const gh_guess *guess)
{
    return (gh_movement)(guess->theory - gh_movement_theories);
}

/* A point of the picture. */
typedef struct {
    double x, y;  /* from the centre */
    double depth; /* 1 / its view depth; 0 in the sky */
    vec3s origin; /* of its object */
} gh_landmark;

/* The pixels that it goes for a unit of one knob, while that is small. */
vec2s gh_flow_of(gh_movement movement, int knob, const gh_landmark *at, const gh_eye *eye);

#endif
