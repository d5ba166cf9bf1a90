/* The weighing of one tile. Bounds are dear, so each step asks for them only where the last left a doubt. */
#ifndef GH_ORACLE_TILE_SCALES_H
#define GH_ORACLE_TILE_SCALES_H

#include "golden/oracle/weigh.h"

/* Of one item's pixels that were held against their limits. */
typedef struct {
    uint32_t examined, strays;
    uint64_t excess; /* in levels */
} gh_item_tally;

/* What one weighing of a tile has found, by slot. */
typedef struct {
    uint8_t marks[GH_TILE_PIXELS];       /* GH_MARK_EDGE for a stray, GH_MARK_FAILING, or 0 */
    gh_offence offences[GH_TILE_PIXELS]; /* of the marked; and the item of all that are examined */
    uint8_t excess[GH_TILE_PIXELS];      /* of the examined, in levels beyond their limits */
    gh_tile_pixels examined, strays;
} gh_tile_verdict;

/* One thread's. */
typedef struct {
    const gh_scales *scales;
    gh_comparison *comparison;
    gh_offence *offences;
    gh_item_tally *items; /* one more than the stage has: the background comes first */
    gh_tile_bounds trend, limits, crossing;
    gh_tile_verdict verdicts[2]; /* the best so far, and the next */
    size_t skewed_tiles;         /* those that only a skew explains */
} gh_tile_scales;

/* A stray, which is a pixel beyond its limits that fails nothing by itself, is marked GH_MARK_EDGE and has an offence.
 */
void gh_weigh_tile(gh_tile_scales *self, size_t tile, int worker);

#endif
