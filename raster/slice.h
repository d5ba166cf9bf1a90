/* One job's share of the binning, and the kernel that does it. Nothing here depends on the vector width. */
#ifndef GH_RASTER_SLICE_H
#define GH_RASTER_SLICE_H

#include "raster/triangle.h"

typedef struct {
    uint32_t tile, triangle;
} gh_placement;

/* A consecutive share of the clusters. */
typedef struct {
    _Alignas(64) gh_arena arena;
    size_t first_item, first_cluster, cluster_count;
    GH_LIST(gh_triangle) triangles;
    GH_LIST(gh_placement) placements;
    GH_LIST(uint32_t) by_tile;   /* triangle numbers */
    GH_LIST(uint32_t) tile_ends; /* tile t has by_tile[tile_ends[t]] up to by_tile[tile_ends[t + 1]] */
} gh_slice;

typedef struct {
    /* Fills in the triangles, in face order, and their placements. Running out of memory shows in the arena. */
    void (*set_up)(gh_slice *slice, const gh_item *items, gh_target target);
} gh_setup_kernel_type;

static inline int gh_tile_columns(gh_target target)
{
    return (target.width + GH_TILE_WIDTH - 1) / GH_TILE_WIDTH;
}

#endif
