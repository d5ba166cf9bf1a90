/* Fragments on their way to a tile's colours.
 *
 * They gather in a batch that shares one draw and stays in the first-level cache. Each stage is then a short loop over
 * the batch, so a feature costs one branch a batch when it is off, and a new effect is one more stage. */
#ifndef GH_SHADE_KERNEL_FRAGMENTS_H
#define GH_SHADE_KERNEL_FRAGMENTS_H

#include "raster/kernel/sampler.h"
#include "raster/kernel/tile.h"
#include "ref/shade/job.h"
#include "ref/shade/kernel/real.h"

enum { BATCH = MAX_LOOKUPS };

typedef struct {
    const gh_surface *surface;
    bool fogged;
    int count;
    gh_packet packets[BATCH];
    real3 position[BATCH]; /* from the eye; only if lit or fogged */
    real3 normal[BATCH];   /* only if lit */
    real3 color[BATCH];
    real alpha[BATCH];
    gh_lookups lookups; /* only if textured */
} gh_batch;

/* Most pixels have one colour for all their samples, kept in plane 0. A vector is split once an edge crosses it. */
typedef struct {
    real3 color[GH_MAX_SAMPLES][TILE_VECTORS];
    bool split[TILE_VECTORS];
} gh_canvas;

/* One thread's work on one tile. */
typedef struct {
    gh_tile tile;
    gh_canvas canvas;
    gh_batch batch;
    const gh_draw_job *job;
    gh_tile_plane ray[3];    /* towards each pixel's centre, to a view depth of 1 */
    const gh_light **lights; /* those that may reach this tile */
    size_t light_count;
} gh_tile_work;

/* Interpolates a triangle's attributes into the batch, flushing that when it is full or the draw changes. */
void KERNEL(gh_add_fragments)(gh_tile_work *work, const gh_triangle *triangle, const gh_packet *packets, int count);

/* Shades the batch, blends it into the canvas, and empties it. */
void KERNEL(gh_flush)(gh_tile_work *work);

/* The light that falls on each fragment of the batch. */
void KERNEL(gh_gather_light)(const gh_tile_work *work, real3 *light);
void KERNEL(gh_add_gloss)(gh_tile_work *work);
void KERNEL(gh_blend_batch)(gh_tile_work *work);

/* Averages samples, tone-maps, and stores the tile in the image. */
void KERNEL(gh_resolve)(gh_tile_work *work);

#endif
