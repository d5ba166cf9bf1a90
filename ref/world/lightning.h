/* Lightning in a storm: a pure function of the seed and the animation clock. */
#ifndef GH_WORLD_LIGHTNING_H
#define GH_WORLD_LIGHTNING_H

#include <stdint.h>

typedef struct {
    double seconds;           /* when it begins */
    double bearing, distance; /* degrees and metres from the viewer */
    uint32_t shape;           /* seeds the bolt */
} gh_strike;

/* Strikes follow each other by 8 to 30 s. None falls within 4 s of zero, so a shot's default instant has no flash. */
gh_strike gh_strike_numbered(uint32_t seed, int64_t number);

/* The number of the last strike to begin at or before `seconds`. */
int64_t gh_strike_before(uint32_t seed, double seconds);

/* From 0 to 1, `age` seconds after a strike begins. */
double gh_flash(double age);

#endif
