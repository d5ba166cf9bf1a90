/* Coverage and depth within one tile, as any correct rasteriser might have them. A triangle's outer coverage is the
 * samples that it may cover, and its inner coverage those that it surely does. The triangles must come from a
 * conservative view. */
#ifndef GH_RASTER_KERNEL_CONSERVATIVE_H
#define GH_RASTER_KERNEL_CONSERVATIVE_H

#include "raster/kernel/watertight.h"
#include "raster/skew.h"

/* What is uncertain. */
typedef struct {
    int snapping;       /* subpixels by which a vertex may move along each axis, up to GH_MAX_VERTEX_ERROR */
    float depth;        /* every depth may be off by this */
    float farthest;     /* the depth of the far plane */
    float sway;         /* a point may be off by this many pixels times its depth */
    float widening;     /* a depth may be off by 1 + this times what moving its vertices does */
    gh_snap_rule *snap; /* unless NULL, faces are skewed by it */
} gh_raster_error;

typedef struct {
    /* Each sample's depth is within these. An unwanted sample is infinitely near, so nothing is drawn there. */
    vf min_depth[GH_MAX_SAMPLES][TILE_VECTORS], max_depth[GH_MAX_SAMPLES][TILE_VECTORS];
    vf block_min_depth[BLOCK_ROWS][BLOCK_COLUMNS / LANES];
    gh_seams seams;
    gh_raster_error error;
    float depth_aside; /* the farthest from its sample that a depth is taken, in pixels */
    const gh_item *items;
    int x, y;
    gh_target target;
} gh_conservative_tile;

typedef struct {
    uint32_t item;
    uint16_t vector;
    uint16_t pixels;                  /* lanes that may have a sample */
    uint16_t samples[GH_MAX_SAMPLES]; /* the outer coverage of each sample */
    uint16_t inner[GH_MAX_SAMPLES];
    bool whole_pixels;               /* all samples are alike */
    uint16_t joined[GH_MAX_SAMPLES]; /* the samples whose seams it has joined */
} gh_conservative_packet;

typedef enum {
    GH_DEPTH_PREPASSED, /* the triangle was in the depth pre-pass; it is never sure, since another may be as near */
    GH_DEPTH_BACKDROP,  /* it is drawn wherever the samples may be empty */
    GH_DEPTH_TESTED,    /* it is drawn in front of the pre-pass */
    GH_DEPTH_UNTESTED
} gh_depth_rule;

/* `wanted` has a bit for each pixel of each row. */
void KERNEL(gh_conservative_begin)(gh_conservative_tile *tile, const gh_bins *bins, size_t number,
                                   gh_raster_error error, const uint64_t *wanted);

/* The depth pre-pass, which raises `min_depth`. Give it every opaque triangle, then close the seams, then test. */
void KERNEL(gh_conservative_occlude)(gh_conservative_tile *tile, const gh_triangle *triangle);

/* The same for a tile of one sample whose triangles are not shaded. It raises `max_depth` too. */
void KERNEL(gh_conservative_draw_depth)(gh_conservative_tile *tile, const gh_triangle *triangle);

/* Forgets the seams so far. With `writes_depth`, it first raises `min_depth` wherever they are watertight. */
void KERNEL(gh_conservative_close_seams)(gh_conservative_tile *tile, bool writes_depth);

/* Lists packets, at most TILE_VECTORS, and returns how many. A triangle of the pre-pass raises `max_depth`, and any
 * other joins the seams. */
int KERNEL(gh_conservative_test)(gh_conservative_tile *tile, const gh_triangle *triangle, gh_depth_rule rule,
                                 gh_conservative_packet *packets);

/* Writes the depth of a tested triangle, in what is left of its packets. */
void KERNEL(gh_conservative_write_depth)(gh_conservative_tile *tile, const gh_triangle *triangle,
                                         const gh_conservative_packet *packets, int count);

#endif
