/* The verification of one tile. Bounds are dear, so each step asks for them only where the last left an error. */
#ifndef GH_VERIFY_TILE_VERIFY_TILE_H
#define GH_VERIFY_TILE_VERIFY_TILE_H

#include "golden/verify/verifier.h"

/* Of one item's pixels that were held against their limits. */
typedef struct {
    uint32_t examined, outliers;
    uint64_t excess; /* in levels */
} gh_item_tally;

/* What one verification of a tile has found. An outlier is a pixel beyond its limits, which need not fail by itself. */
typedef struct {
    gh_tile_pixels examined, outliers, failing;
    float excess[GH_TILE_PIXELS];            /* of the examined, in levels beyond their limits */
    gh_violation violations[GH_TILE_PIXELS]; /* of outliers and of the failing; of the other examined, only the item */
} gh_tile_verdict;

/* One thread's. */
typedef struct {
    const gh_verifier *verifier;
    gh_comparison *comparison;
    gh_violation *violations;
    gh_item_tally *items; /* one more than the binned frame has: the background comes first */
    gh_tile_bounds mean, limits, crossing;
    gh_tile_verdict verdicts[2];     /* the best so far, and the next */
    uint32_t actual[GH_TILE_PIXELS]; /* four bytes each, as in the image */
} gh_tile_verifier;

/* Whether a tile has a face that the rule would skew. */
bool gh_may_be_skewed(const gh_bins *bins, size_t tile, gh_snap_rule *snap);

/* An outlier that does not fail is marked GH_MARK_EDGE, and has a violation. */
void gh_verify_tile(gh_tile_verifier *self, size_t tile, int worker);

#endif
