/* Lightning and thunder: pure functions of the seed and the animation clock. */
#ifndef GH_WORLD_LIGHTNING_H
#define GH_WORLD_LIGHTNING_H

#include "ref/world/parameters.h"

#include <stdint.h>

typedef struct {
    double seconds;           /* when it begins */
    double bearing, distance; /* degrees and metres from the viewer */
    double chance;            /* it happens where the weather's rate of lightning is above this */
    uint32_t shape;           /* seeds the bolt */
} gh_strike;

/* Each has a slot of its own to fall in, so none depends on the one before, and none is close to second 0. */
gh_strike gh_strike_numbered(const gh_world_parameters *parameters, uint32_t seed, int64_t number);

/* The number of the last strike to begin at or before `seconds`. */
int64_t gh_strike_before(const gh_world_parameters *parameters, uint32_t seed, double seconds);

/* What is not there has NaN for its numbers. */
typedef struct {
    gh_strike last, next;
    double flash;         /* from 0 to 1: the envelope of the last strike, in either style */
    double thunder_delay; /* until the next thunder that is on its way */
    double thunder_level;
} gh_lightning;

gh_lightning gh_lightning_at(const gh_world_parameters *parameters, uint32_t seed, double rate, bool strobe,
                             double seconds);

#endif
