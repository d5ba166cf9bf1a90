/* Samples that a surface surely covers, though no one of its triangles does.
 *
 * Every rasteriser gives a shared vertex one position, so moving the vertices can uncover a sample only by carrying the
 * surface's outline across it. Each sample therefore sums a hash of the directed edges that pass near it. An edge that
 * two triangles share is added once each way, and cancels. If the sum is 0, no outline is near. If one of the triangles
 * also covers the sample as we snap it, then one of them does on every GPU, however small they all are. */
#ifndef GH_RASTER_KERNEL_WATERTIGHT_H
#define GH_RASTER_KERNEL_WATERTIGHT_H

#include "base/hash.h"
#include "raster/kernel/tile.h"

/* The nearest layer of triangles whose edges pass near each sample of a vector. */
typedef struct {
    vu outline;           /* the sum of the edges' hashes */
    vi covered;           /* one of the triangles covers the sample as we snap it */
    vf nearest, farthest; /* the depths that the layer may have */
    vf occluder;          /* the layer must be nearer than this to show */
} gh_seam;

typedef struct {
    gh_seam at[GH_MAX_SAMPLES][TILE_VECTORS];
    bool is_open[TILE_VECTORS];  /* the vector's seams are in use */
    uint16_t open[TILE_VECTORS]; /* those vectors */
    int open_count;
} gh_seams;

/* The hash of each edge, which changes sign with the edge's direction. Vertices are known by where they snap to, so a
 * mesh need not be welded. Meshes under different transforms are rounded apart on a GPU, and so share no edge. */
GH_INLINE void gh_hash_edges(const gh_triangle *triangle, const mat4s *transform, uint32_t out[3])
{
    uint32_t words[16], seed = 0, first[3], second[3];
    memcpy(words, transform, sizeof words);
    for (int i = 0; i < 16; i++)
        seed = seed * 31 + words[i];
    for (int k = 0; k < 3; k++) {
        first[k] = gh_hash3(seed, (uint32_t)triangle->x[k], (uint32_t)triangle->y[k]);
        second[k] = gh_hash(first[k] + 1);
    }
    for (int k = 0; k < 3; k++) {
        uint32_t hash = first[k] * second[(k + 1) % 3] - second[k] * first[(k + 1) % 3];
        out[k] = triangle->inverted ? 0 - hash : hash;
    }
}

/* Adds a triangle's part in some lanes. `gap` is how far apart in depth two triangles of one layer may lie. A triangle
 * beyond that starts a new layer if it is nearer, and is left out if it is farther. */
GH_INLINE void gh_seam_add(gh_seam *seam, vi lanes, gh_seam part, float gap)
{
    vi starts = lanes & (part.farthest - gap > seam->nearest);
    vi joins = lanes & ~starts & (part.nearest + gap >= seam->farthest);
    vi taken = starts | joins;
    seam->outline = (seam->outline & (vu)~starts) + (part.outline & (vu)taken);
    seam->covered = (seam->covered & ~starts) | (part.covered & taken);
    seam->nearest = vf_select(taken, vf_max(seam->nearest, part.nearest), seam->nearest);
    seam->farthest =
        vf_select(starts, part.farthest, vf_select(joins, vf_min(seam->farthest, part.farthest), seam->farthest));
}

/* Notes that the layer may have a hole in some lanes. */
GH_INLINE void gh_seam_puncture(gh_seam *seam, vi lanes)
{
    seam->outline += (vu)lanes & 0x9e3779b9;
}

GH_INLINE vi gh_seam_is_watertight(const gh_seam *seam)
{
    return (vi)(seam->outline == 0) & seam->covered & (seam->farthest > seam->occluder);
}

#endif
