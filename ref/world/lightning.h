/* Lightning and thunder: pure functions of the seed and the animation clock. */
#ifndef GH_WORLD_LIGHTNING_H
#define GH_WORLD_LIGHTNING_H

#include "ref/world/parameters.h"

#include <stdint.h>

typedef enum {
    GH_LIGHTNING_NONE,
    GH_LIGHTNING_PULSE,      /* adds light to every lit surface */
    GH_LIGHTNING_STROBE,     /* three quick pulses of a light that casts no shadow */
    GH_LIGHTNING_DIRECTIONAL /* light from the bolt and from the clouds, with shadows */
} gh_lightning_style;
extern const char *const gh_lightning_names[];

enum { GH_MOST_BOLTS = 16 };

/* A strike that a script has put at a place. */
typedef struct {
    double seconds, place[3];
} gh_bolt;

typedef struct {
    gh_bolt items[GH_MOST_BOLTS];
    size_t count;
} gh_bolts;

typedef struct {
    double seconds;           /* when it begins */
    double bearing, distance; /* degrees and metres from the viewer */
    double chance;            /* it happens where the weather's rate of lightning is above this */
    uint32_t shape;           /* seeds the bolt */
    bool placed;              /* by a script */
    double height;            /* of a placed bolt's foot, above the viewer */
} gh_strike;

/* Each strike has its own slot of time, so none depends on the one before, and none is close to second 0. */
gh_strike gh_strike_numbered(const gh_world_parameters *parameters, uint32_t seed, int64_t number);

/* The number of the last strike to begin at or before `seconds`. */
int64_t gh_strike_before(const gh_world_parameters *parameters, uint32_t seed, double seconds);

/* A strike or a thunder that does not happen has NaN for its numbers. */
typedef struct {
    gh_strike last, next;
    double flash;         /* from 0 to 1: the envelope of the last strike, in any style */
    double thunder_delay; /* until the next thunder that is on its way */
    double thunder_level;
} gh_lightning;

typedef struct {
    gh_lightning_style style;
    uint32_t seed;
    double rate;             /* the share of the seeded strikes that happen */
    const gh_bolts *bolts;   /* these happen in any weather; may be NULL */
    const double *viewpoint; /* x, y and z, where NaN is the origin; needed only with bolts */
} gh_storm;

gh_lightning gh_lightning_at(const gh_world_parameters *parameters, const gh_storm *storm, double seconds);

#endif
