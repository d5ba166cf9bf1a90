/* Coverage and depth within one tile as any correct rasteriser might have them: the samples that a triangle surely
 * wins, and those that it may. The triangles must come from a doubtful view. */
#ifndef GH_RASTER_KERNEL_DOUBT_H
#define GH_RASTER_KERNEL_DOUBT_H

#include "raster/kernel/tile.h"

/* What is uncertain beyond GH_SNAP_DOUBT. */
typedef struct {
    float depth;          /* every depth may be off by this */
    float farthest;       /* the depth of the far plane */
    float sway;           /* times its depth, the pixels by which a point may be off */
    float widening;       /* a depth may be off by 1 + this times what moving its corners does */
    float grid;           /* unless 0, faces are skewed by it */
    const gh_item *items; /* with a grid */
} gh_doubt;

typedef struct {
    /* Each sample's depth is within these. A sample that is not wanted is infinitely near, so nothing is drawn there.
     */
    vf surely[GH_MAX_SAMPLES][TILE_VECTORS], possibly[GH_MAX_SAMPLES][TILE_VECTORS];
    vf block_surely[BLOCK_ROWS][BLOCK_COLUMNS / LANES]; /* the least in each block */
    gh_doubt doubt;
    int x, y;
    gh_target target;
} gh_doubtful_tile;

typedef struct {
    uint32_t item;
    uint16_t vector;
    uint16_t pixels;                  /* lanes that may have a sample */
    uint16_t samples[GH_MAX_SAMPLES]; /* lanes that may have each */
    uint16_t surely[GH_MAX_SAMPLES];  /* those of them that do */
    bool whole_pixels;                /* all samples are alike */
} gh_doubtful_packet;

typedef enum {
    GH_DOUBT_CONTENDER, /* one of those that were occluded with: never sure, since another may be as near */
    GH_DOUBT_BACKDROP,  /* wherever the samples may be empty */
    GH_DOUBT_TESTED,    /* in front of the contenders */
    GH_DOUBT_UNTESTED
} gh_doubt_use;

/* `wanted` has a bit for each pixel of each row. */
void KERNEL(gh_doubt_begin)(gh_doubtful_tile *tile, gh_target target, int x, int y, gh_doubt doubt,
                            const uint64_t *wanted);

/* Raises `surely`. Do so for every opaque triangle before testing any. */
void KERNEL(gh_doubt_occlude)(gh_doubtful_tile *tile, const gh_triangle *triangle);

/* Raises both `surely` and `possibly`, in a tile of one sample whose triangles are not shaded. */
void KERNEL(gh_doubt_deepen)(gh_doubtful_tile *tile, const gh_triangle *triangle);

/* Lists packets, at most TILE_VECTORS, and returns how many. A contender raises `possibly`. */
int KERNEL(gh_doubt_test)(gh_doubtful_tile *tile, const gh_triangle *triangle, gh_doubt_use use,
                          gh_doubtful_packet *packets);

/* Writes the depth of a tested triangle, in what is left of its packets. */
void KERNEL(gh_doubt_claim)(gh_doubtful_tile *tile, const gh_triangle *triangle, const gh_doubtful_packet *packets,
                            int count);

#endif
