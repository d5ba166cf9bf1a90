/* How far correct GPUs outlier. docs/oracle.md gives the reason for each figure. */
#ifndef GH_VERIFY_TOLERANCE_H
#define GH_VERIFY_TOLERANCE_H

#include "golden/verify/profile.h"
#include "ref/shade/precision.h"

typedef struct {
    gh_precision limits;   /* of any one pixel */
    gh_precision mean;     /* of an area's mean, where errors of place and detail cancel but biases do not */
    gh_precision crossing; /* `limits`, for an outlier: where surfaces cross, their line is less
                          sure */
    float margin;          /* levels beyond `limits`, for the last rounding */
    float floor;           /* levels beyond `mean bounds` */
} gh_verify_tolerance;

gh_verify_tolerance gh_verify_tolerance_for(const gh_profile *profile);

/* The same for a rasteriser that skews what reaches behind the eye; raster/skew.h explains the grid. */
gh_verify_tolerance gh_tolerance_with_skew(gh_verify_tolerance usual, double grid);

#endif
