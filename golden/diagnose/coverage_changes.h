/* Pixels that an edge has crossed. Each says which way the edge has moved, and at least how far. */
#ifndef GH_DIAGNOSE_COVERAGE_CHANGES_H
#define GH_DIAGNOSE_COVERAGE_CHANGES_H

#include "golden/diagnose/hypotheses/movement.h"

enum { GH_MOST_COVERAGE_CHANGES = 128, GH_MOST_HOLDS = 96 };

typedef struct {
    size_t pixel;
    uint32_t item, edge; /* the second is a hash of its ends, and the same from either side */
    gh_landmark at;
    vec2s way;        /* across the edge, towards the sample */
    double distance;  /* of the sample, in pixels */
    bool by_snapping; /* the coarsest grid that GPUs may have would move the edge so */
} gh_flip;

typedef struct {
    gh_flip items[GH_MOST_COVERAGE_CHANGES];
    size_t count;
    gh_flip holds[GH_MOST_HOLDS]; /* the opposite: samples that an edge has not reached */
    size_t hold_count;
} gh_coverage_changes;

/* A sample of them: some that fail, and others from all over the picture. */
void gh_find_coverage_changes(gh_coverage_changes *out, const gh_verification *verification);

/* Adds some holds: pixels that an estimate's picture flips, and the actual one does not. */
void gh_find_holds(gh_coverage_changes *flips, const gh_verification *verification, const gh_image *predicted);

/* How far an estimate at a movement carries the flip's edge towards its sample. */
double gh_carried(const gh_flip *flip, const gh_estimate *estimate, const gh_verification *verification);

/* Sets the parameters of a movement so that it carries the edges over their samples, and little farther. Returns the
 * odds that it is no chance. */
double gh_fit_coverage_changes(gh_estimate *estimate, const gh_coverage_changes *flips,
                               const gh_verification *verification);

#endif
