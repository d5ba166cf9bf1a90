/* Square grids that lie on the world's own lattice, so that moving one never changes what a cell holds. */
#ifndef GH_EFFECTS_ACCUMULATION_GRID_H
#define GH_EFFECTS_ACCUMULATION_GRID_H

#include "base/pool.h"
#include "ref/scene/bvh.h"

/* Sample (i, j) is at ((x + i) * cell, (y + j) * cell), and has the index j * size + i. */
typedef struct {
    int size, x, y;
    double cell;
} gh_grid;

/* The height where there is no surface. */
#define GH_VOID (-5000.0f)

/* `snap` is a multiple of the cell. */
gh_grid gh_grid_around(double x, double y, int size, double cell, double snap);

static inline size_t gh_grid_count(const gh_grid *grid)
{
    return (size_t)grid->size * (size_t)grid->size;
}

static inline size_t gh_grid_index(const gh_grid *grid, int i, int j)
{
    return (size_t)j * (size_t)grid->size + (size_t)i;
}

static inline bool gh_grid_has(const gh_grid *grid, int i, int j)
{
    return i >= 0 && j >= 0 && i < grid->size && j < grid->size;
}

static inline vec3s gh_grid_point(const gh_grid *grid, int i, int j, double z)
{
    return gh_vec3((grid->x + i) * grid->cell, (grid->y + j) * grid->cell, z);
}

/* Neighbours that differ by more than this are two surfaces, with an eave or a wall between them. */
static inline double gh_grid_cliff(double cell)
{
    return 0.2 + 1.5 * cell;
}

/* The height of the first triangle on each line that comes down through (x, y, 0) + z * (lean, 1). */
void gh_trace_heights(const gh_bvh *bvh, const gh_grid *grid, vec2s lean, float *heights, gh_pool *pool);

/* The same straight down, without wires, twigs and whatever else is only one sample wide. False when out of memory. */
bool gh_trace_tops(const gh_bvh *bvh, const gh_grid *grid, float *heights, gh_pool *pool);

#endif
