/* How far correct GPUs stray. docs/oracle.md gives the reason for each figure. */
#ifndef GH_ORACLE_ALLOWANCE_H
#define GH_ORACLE_ALLOWANCE_H

#include "golden/verify/profile.h"
#include "ref/shade/slack.h"

typedef struct {
    gh_slack limits;   /* of any one pixel */
    gh_slack trend;    /* of an area's mean, where errors of place and detail cancel but biases do not */
    gh_slack crossing; /* `limits`, for a stray: where surfaces cross, their line is less
                          sure */
    float margin;      /* levels beyond `limits`, for the last rounding */
    float floor;       /* levels beyond `trend` */
} gh_allowance;

gh_allowance gh_allowance_for(const gh_profile *profile);

/* The same for a rasteriser that skews what reaches behind the eye; raster/skew.h explains the grid. */
gh_allowance gh_allowance_skewed(gh_allowance usual, double grid);

#endif
