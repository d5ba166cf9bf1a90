/* Coverage and depth within one tile as any correct rasteriser might have them: the samples that a triangle surely
 * wins, and those that it may. The triangles must come from a conservative view. */
#ifndef GH_RASTER_KERNEL_CONSERVATIVE_H
#define GH_RASTER_KERNEL_CONSERVATIVE_H

#include "raster/kernel/tile.h"

/* What is uncertain beyond GH_SNAP_ERROR. */
typedef struct {
    float depth;          /* every depth may be off by this */
    float farthest;       /* the depth of the far plane */
    float sway;           /* times its depth, the pixels by which a point may be off */
    float widening;       /* a depth may be off by 1 + this times what moving its corners does */
    float grid;           /* unless 0, faces are skewed by it */
    const gh_item *items; /* with a grid */
} gh_raster_error;

typedef struct {
    /* Each sample's depth is within these. A sample that is not wanted is infinitely near, so nothing is drawn there.
     */
    vf surely[GH_MAX_SAMPLES][TILE_VECTORS], possibly[GH_MAX_SAMPLES][TILE_VECTORS];
    vf block_surely[BLOCK_ROWS][BLOCK_COLUMNS / LANES]; /* the least in each block */
    gh_raster_error error;
    int x, y;
    gh_target target;
} gh_conservative_tile;

typedef struct {
    uint32_t item;
    uint16_t vector;
    uint16_t pixels;                  /* lanes that may have a sample */
    uint16_t samples[GH_MAX_SAMPLES]; /* lanes that may have each */
    uint16_t surely[GH_MAX_SAMPLES];  /* those of them that do */
    bool whole_pixels;                /* all samples are alike */
} gh_conservative_packet;

typedef enum {
    GH_DEPTH_PREPASSED, /* one of those that were occluded with: never sure, since another may be as near */
    GH_DEPTH_BACKDROP,  /* wherever the samples may be empty */
    GH_DEPTH_TESTED,    /* in front of the contenders */
    GH_DEPTH_UNTESTED
} gh_depth_rule;

/* `wanted` has a bit for each pixel of each row. */
void KERNEL(gh_conservative_begin)(gh_conservative_tile *tile, gh_target target, int x, int y, gh_raster_error error,
                                   const uint64_t *wanted);

/* Raises `surely`. Do so for every opaque triangle before testing any. */
void KERNEL(gh_conservative_occlude)(gh_conservative_tile *tile, const gh_triangle *triangle);

/* Raises both `surely` and `possibly`, in a tile of one sample whose triangles are not shaded. */
void KERNEL(gh_conservative_draw_depth)(gh_conservative_tile *tile, const gh_triangle *triangle);

/* Lists packets, at most TILE_VECTORS, and returns how many. A contender raises `possibly`. */
int KERNEL(gh_conservative_test)(gh_conservative_tile *tile, const gh_triangle *triangle, gh_depth_rule use,
                                 gh_conservative_packet *packets);

/* Writes the depth of a tested triangle, in what is left of its packets. */
void KERNEL(gh_conservative_write_depth)(gh_conservative_tile *tile, const gh_triangle *triangle,
                                         const gh_conservative_packet *packets, int count);

#endif
