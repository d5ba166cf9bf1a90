/* Sorts the triangles of a list of items into tiles, in parallel, keeping their order. */
#ifndef GH_RASTER_BINS_H
#define GH_RASTER_BINS_H

#include "base/pool.h"
#include "raster/reach.h"
#include "raster/slice.h"

enum { GH_MAX_SLICES = 256, GH_BIN_LOOKAHEAD = 16 };

/* Start from zero. Building again reuses the memory. */
typedef struct {
    int simd;             /* as gh_simd_choose gives it; set by the caller */
    const gh_item *items; /* borrowed */
    gh_target target;
    int columns, rows;
    size_t slice_count;
    gh_slice slices[GH_MAX_SLICES];
} gh_bins;

bool gh_bins_build(gh_bins *bins, const gh_item *items, size_t count, gh_target target, gh_pool *pool, gh_error *err);
void gh_bins_free(gh_bins *bins);

static inline size_t gh_bins_tile_count(const gh_bins *bins)
{
    return (size_t)bins->columns * (size_t)bins->rows;
}

/* The part of the target in a tile. */
static inline gh_rectangle gh_tile_rectangle(const gh_bins *bins, size_t tile)
{
    int left = (int)(tile % (size_t)bins->columns) * GH_TILE_WIDTH,
        top = (int)(tile / (size_t)bins->columns) * GH_TILE_HEIGHT;
    return (gh_rectangle){left, top, gh_min_int(left + GH_TILE_WIDTH, bins->target.width) - 1,
                          gh_min_int(top + GH_TILE_HEIGHT, bins->target.height) - 1};
}

/* Walks one tile's triangles in drawing order. Start it with {.bins = bins, .tile = tile}. */
typedef struct {
    const gh_bins *bins;
    size_t tile, next_slice;
    const gh_slice *slice;
    uint32_t at, end;
} gh_bin_cursor;

/* NULL at the end. */
static inline const gh_triangle *gh_bin_next(gh_bin_cursor *cursor)
{
    while (cursor->at == cursor->end) {
        if (cursor->next_slice == cursor->bins->slice_count)
            return NULL;
        cursor->slice = &cursor->bins->slices[cursor->next_slice++];
        cursor->at = cursor->slice->tile_ends.items[cursor->tile];
        cursor->end = cursor->slice->tile_ends.items[cursor->tile + 1];
    }
    const gh_triangle *triangles = cursor->slice->triangles.items;
    const uint32_t *numbers = cursor->slice->by_tile.items;
    /* Past the tile's own, these are the next tile's. */
    const gh_triangle *later = &triangles[numbers[cursor->at + GH_BIN_LOOKAHEAD]];
    __builtin_prefetch(later);
    __builtin_prefetch(&later->item);
    return &triangles[numbers[cursor->at++]];
}

#endif
