/* Where the water goes that lands on the top surfaces near the eye. */
#ifndef GH_EFFECTS_ACCUMULATION_RUN_OFF_H
#define GH_EFFECTS_ACCUMULATION_RUN_OFF_H

#include "ref/effects/accumulation/shelter.h"

/* Water is counted in whole parts, so that none is lost to rounding. An open cell catches this many. */
enum { GH_CELL_CATCH = 64 };

/* A place where water leaves an edge. */
typedef struct {
    vec3s lip, outward; /* the last sample on the surface, and the level way to the first one off it */
    float floor;        /* the height that it falls to */
    uint32_t water;
    uint32_t seed;
} gh_spout;

typedef struct {
    gh_grid grid;
    float *tops;
    GH_LIST(gh_spout) spouts;
    uint64_t caught, pooled, escaped; /* all that landed ends in a hollow, or leaves the grid */
} gh_drainage;

/* The square metres of rain that a spout carries. */
static inline double gh_spout_area(const gh_drainage *drainage, const gh_spout *spout)
{
    return spout->water * drainage->grid.cell * drainage->grid.cell / GH_CELL_CATCH;
}

/* Fills the rest from the grid and its tops. Running out of memory shows in the arena. */
void gh_drain(gh_drainage *drainage, const gh_shelter *shelter, gh_arena *arena, gh_pool *pool);

/* The depth of standing water in each cell, when no hollow holds more than `deepest`. */
void gh_fill_hollows(const gh_grid *grid, const float *tops, float deepest, float *depths);

#endif
