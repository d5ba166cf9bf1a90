/* A small part of the picture, on which a hypothesis can be tried for a small part of a render's cost: every pixel of
 * its worst place, and a lattice over all of it. */
#ifndef GH_DIAGNOSIS_SKETCH_H
#define GH_DIAGNOSIS_SKETCH_H

#include "golden/diagnose/replay.h"

enum { GH_CLOSE_VIEW, GH_WIDE_VIEW, GH_SKETCH_VIEWS };

typedef struct {
    gh_lattice lattice;
    gh_stage *resting; /* of the unaltered draft */
    gh_image *image;
    size_t first; /* of its values */
} gh_sketch_view;

/* Its arrays have a value, in levels, for each channel of each pixel. It must not move. */
typedef struct {
    gh_arena arena;
    gh_replay *replay;
    const gh_case *the_case; /* the replay's, as are the next two */
    const gh_ruling *ruling;
    gh_error *err;

    gh_region worst;

    gh_sketch_view views[GH_SKETCH_VIEWS];

    double spent, budget; /* in renders, by an estimate that is the same on every machine */
    size_t count;
    size_t *pixel;  /* in the picture, for each three values */
    float *rest;    /* the unaltered draft */
    float *wanted;  /* the actual image less the expected one */
    float *weight;  /* low where correct GPUs disagree */
    float *sag;     /* how far below `rest` a correct GPU's bias may lie */
    float *failing; /* 1 or 0 */

} gh_sketch;

/* It finds the replay's suspects. Close it even if this fails. */
bool gh_sketch_open(gh_sketch *sketch, gh_replay *replay);
void gh_sketch_close(gh_sketch *sketch);

/* What a guess changes in the first `count` values, at its full extent. False if its mistake cannot be made here, if
 * the budget is spent, or on failure. */
bool gh_sketch_change(gh_sketch *sketch, const gh_guess *guess, size_t count, float *change);

#endif
