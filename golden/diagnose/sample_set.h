/* A small part of the picture, on which a hypothesis can be tried for a small part of a render's cost: every pixel of
 * its worst place, and a lattice over all of it. */
#ifndef GH_DIAGNOSE_SAMPLE_SET_H
#define GH_DIAGNOSE_SAMPLE_SET_H

#include "golden/diagnose/replay.h"

enum { GH_CLOSE_VIEW, GH_WIDE_VIEW, GH_SAMPLE_VIEWS };

typedef struct {
    gh_lattice lattice;
    gh_binned_frame *resting; /* of the unaltered variant */
    gh_image *image;
    size_t first; /* of its values */
} gh_sample_view;

/* Its arrays have a value, in levels, for each channel of each pixel. It must not move. */
typedef struct {
    gh_arena arena;
    gh_replay *replay;
    const gh_verify_input *input; /* the replay's, as are the next two */
    const gh_verification *verification;
    gh_error *err;

    gh_region worst;

    gh_sample_view views[GH_SAMPLE_VIEWS];

    double spent, budget; /* in renders, by an estimate that is the same on every machine */
    size_t count;
    size_t *pixel;  /* in the picture, for each three values */
    float *rest;    /* the unaltered variant */
    float *wanted;  /* the actual image less the expected one */
    float *weight;  /* low where correct GPUs disagree */
    float *sag;     /* how far below `rest` a correct GPU's bias may lie */
    float *failing; /* 1 or 0 */

} gh_sample_set;

/* It finds the replay's candidates. Close it even if this fails. */
bool gh_sample_set_open(gh_sample_set *sample_set, gh_replay *replay);
void gh_sample_set_close(gh_sample_set *sample_set);

/* What an estimate changes in the first `count` values, at its full extent. False if its fault cannot be made here, if
 * the budget is spent, or on failure. */
bool gh_sample_set_change(gh_sample_set *sample_set, const gh_estimate *estimate, size_t count, float *change);

#endif
