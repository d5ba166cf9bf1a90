/* Pixels that an edge has crossed. Each says which way the edge has moved, and at least how far. */
#ifndef GH_DIAGNOSIS_FLIPS_H
#define GH_DIAGNOSIS_FLIPS_H

#include "golden/diagnose/hypotheses/movement.h"

enum { GH_MOST_FLIPS = 128, GH_MOST_HOLDS = 96 };

typedef struct {
    size_t pixel;
    uint32_t item, edge; /* the second is a hash of its ends, and the same from either side */
    gh_landmark at;
    vec2s way;        /* across the edge, towards the sample */
    double distance;  /* of the sample, in pixels */
    bool by_snapping; /* the coarsest grid that GPUs may have would move the edge so */
} gh_flip;

typedef struct {
    gh_flip items[GH_MOST_FLIPS];
    size_t count;
    gh_flip holds[GH_MOST_HOLDS]; /* the opposite: samples that an edge has not reached */
    size_t hold_count;
} gh_flips;

/* A sample of them: some that fail, and others from all over the picture. */
void gh_find_flips(gh_flips *out, const gh_ruling *ruling);

/* Adds some holds: pixels that a guess's picture flips, and the actual one does not. */
void gh_find_holds(gh_flips *flips, const gh_ruling *ruling, const gh_image *guessed);

/* How far a guess at a movement carries the flip's edge towards its sample. */
double gh_carried(const gh_flip *flip, const gh_guess *guess, const gh_ruling *ruling);

/* Sets the knobs of a movement so that it carries the edges over their samples, and little farther. Returns the odds
 * that it is no chance. */
double gh_fit_flips(gh_guess *guess, const gh_flips *flips, const gh_ruling *ruling);

#endif
