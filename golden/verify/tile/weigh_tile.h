/* The weighing of one tile. Bounds are dear, so each step asks for them only where the last left a doubt. */
#ifndef GH_ORACLE_TILE_WEIGH_TILE_H
#define GH_ORACLE_TILE_WEIGH_TILE_H

#include "golden/verify/weigh.h"

/* Of one item's pixels that were held against their limits. */
typedef struct {
    uint32_t examined, strays;
    uint64_t excess; /* in levels */
} gh_item_tally;

/* What one weighing of a tile has found. A stray is a pixel beyond its limits, which need not fail by itself. */
typedef struct {
    gh_tile_pixels examined, strays, failing;
    float excess[GH_TILE_PIXELS];        /* of the examined, in levels beyond their limits */
    gh_offence offences[GH_TILE_PIXELS]; /* of strays and of the failing; of the other examined, only the item */
} gh_tile_verdict;

/* One thread's. */
typedef struct {
    const gh_scales *scales;
    gh_comparison *comparison;
    gh_offence *offences;
    gh_item_tally *items; /* one more than the stage has: the background comes first */
    gh_tile_bounds trend, limits, crossing;
    gh_tile_verdict verdicts[2];     /* the best so far, and the next */
    uint32_t actual[GH_TILE_PIXELS]; /* four bytes each, as in the image */
} gh_tile_scales;

/* A stray that does not fail is marked GH_MARK_EDGE, and has an offence. */
void gh_weigh_tile(gh_tile_scales *self, size_t tile, int worker);

#endif
