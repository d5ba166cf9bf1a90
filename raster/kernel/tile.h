/* Coverage and depth within one tile.
 *
 * A tile is stored as blocks of 4x4 pixels, row by row within each, so a vector of any width holds a compact patch. */
#ifndef GH_RASTER_KERNEL_TILE_H
#define GH_RASTER_KERNEL_TILE_H

#include "base/simd.h"
#include "raster/reach.h"

enum {
    BLOCK_SIDE = 4,
    BLOCK_COLUMNS = GH_TILE_WIDTH / BLOCK_SIDE,
    BLOCK_ROWS = GH_TILE_HEIGHT / BLOCK_SIDE,
    BLOCK_VECTORS = BLOCK_SIDE * BLOCK_SIDE / LANES,
    TILE_VECTORS = BLOCK_COLUMNS * BLOCK_ROWS * BLOCK_VECTORS
};

typedef struct {
    vf depth[GH_MAX_SAMPLES][TILE_VECTORS]; /* 0 where nothing is drawn */
    vi owner[GH_MAX_SAMPLES][TILE_VECTORS]; /* the tag of the nearest triangle */
    /* Bounds on each block's depths, which settle most triangles without a look at the samples. */
    vf block_farthest[BLOCK_ROWS][BLOCK_COLUMNS / LANES], block_nearest[BLOCK_ROWS][BLOCK_COLUMNS / LANES];
    float farthest;   /* and on the whole tile's */
    int stale_writes; /* triangles drawn since `farthest` was measured */
    int x, y;
    gh_target target;
} gh_tile;

/* One bit a block. */
typedef struct {
    uint16_t row[BLOCK_ROWS];
} gh_blocks;

/* The samples that one triangle has in one vector of a tile. */
typedef struct {
    uint16_t vector;
    uint16_t pixels;                  /* lanes with any sample */
    uint16_t samples[GH_MAX_SAMPLES]; /* lanes with each */
    bool whole_pixels;                /* every lane has all its samples or none */
} gh_packet;

void KERNEL(gh_tile_begin)(gh_tile *tile, gh_target target, int x, int y);

/* Writes depth, and `tag` (above 0), where the triangle is strictly nearer. False if that is nowhere. */
bool KERNEL(gh_tile_occlude)(gh_tile *tile, const gh_triangle *triangle, int32_t tag, gh_blocks *written);

/* The same depths, sooner, in a tile of one sample on which nothing else is called. */
void KERNEL(gh_tile_deepen)(gh_tile *tile, const gh_triangle *triangle);

/* These list packets, at most TILE_VECTORS, and return how many: the samples of `written` that still hold `tag`; and
 * those where a triangle is strictly nearer, without drawing it. */
int KERNEL(gh_tile_owned)(const gh_tile *tile, int32_t tag, const gh_blocks *written, gh_packet *packets);
int KERNEL(gh_tile_test)(gh_tile *tile, const gh_triangle *triangle, gh_packet *packets);

/* Writes the depth of a tested triangle, with no tag, in what is left of its packets. */
void KERNEL(gh_tile_claim)(gh_tile *tile, const gh_triangle *triangle, const gh_packet *packets, int count);

/* Where a pixel is in the tile's order of blocks. */
GH_INLINE int gh_slot_of(int x, int y)
{
    return ((y / BLOCK_SIDE * BLOCK_COLUMNS + x / BLOCK_SIDE) * BLOCK_SIDE + y % BLOCK_SIDE) * BLOCK_SIDE +
           x % BLOCK_SIDE;
}

/* The first pixel of a vector, from the tile's corner. */
GH_INLINE int gh_vector_x(unsigned vector)
{
    return (int)(vector / BLOCK_VECTORS % BLOCK_COLUMNS * BLOCK_SIDE + vector % BLOCK_VECTORS * LANES % BLOCK_SIDE);
}

GH_INLINE int gh_vector_y(unsigned vector)
{
    return (int)(vector / BLOCK_VECTORS / BLOCK_COLUMNS * BLOCK_SIDE + vector % BLOCK_VECTORS * LANES / BLOCK_SIDE);
}

/* Each lane's pixel, from the first. */
GH_INLINE vi gh_lane_x(void)
{
    return vi_lane_numbers() & (BLOCK_SIDE - 1);
}

GH_INLINE vi gh_lane_y(void)
{
    return vi_lane_numbers() >> 2;
}

/* A plane in single precision, over pixels counted from a point near the tile. */
typedef struct {
    float dx, dy, origin;
} gh_tile_plane;

GH_INLINE gh_tile_plane gh_plane_from(gh_plane plane, double x, double y)
{
    return (gh_tile_plane){(float)plane.dx, (float)plane.dy, (float)(plane.dx * x + plane.dy * y + plane.origin)};
}

GH_INLINE vf gh_plane_at(gh_tile_plane plane, vf x, vf y)
{
    return (plane.origin + plane.dx * x) + plane.dy * y;
}

#endif
