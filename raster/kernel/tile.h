/* Coverage and depth within one tile.
 *
 * A tile is stored as blocks of 4x4 pixels, row by row within each, so a vector of any width holds a compact patch. */
#ifndef GH_RASTER_KERNEL_TILE_H
#define GH_RASTER_KERNEL_TILE_H

#include "raster/kernel/queue.h"

enum {
    BLOCK_COLUMNS = GH_TILE_WIDTH / BLOCK_SIDE,
    BLOCK_ROWS = GH_TILE_HEIGHT / BLOCK_SIDE,
    BLOCK_VECTORS = BLOCK_SIDE * BLOCK_SIDE / LANES,
    BLOCKS = BLOCK_COLUMNS * BLOCK_ROWS,
    TILE_VECTORS = BLOCKS * BLOCK_VECTORS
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
    gh_bin_cursor cursor;
    gh_queue queue;
    int current; /* the place in the queue of the triangle at hand */
    bool skips_hidden;
} gh_tile;

/* One bit for each block of a tile, row by row. */
typedef struct {
    uint64_t upper, lower; /* the tile's top half, and its bottom half */
} gh_block_set;

/* The samples that one triangle has in one vector of a tile. */
typedef struct {
    uint16_t vector;
    uint16_t pixels;                  /* lanes with any sample */
    uint16_t samples[GH_MAX_SAMPLES]; /* lanes with each */
    bool whole_pixels;                /* every lane has all its samples or none */
} gh_packet;

/* With `skips_hidden`, gh_tile_next may pass over triangles that are behind all that has been drawn. */
void KERNEL(gh_tile_begin)(gh_tile *tile, const gh_bins *bins, size_t number, bool skips_hidden);

/* Takes the next triangle in hand, for the functions below. NULL at the end. */
GH_INLINE const gh_triangle *gh_tile_next(gh_tile *tile)
{
    if (++tile->current >= tile->queue.count) {
        KERNEL(gh_queue_fill)
        (&tile->queue, &tile->cursor, (const int[]){tile->x, tile->y}, tile->skips_hidden ? tile->farthest : -1);
        tile->current = 0;
    }
    return tile->queue.count ? tile->queue.triangles[tile->current] : NULL;
}

/* Puts it in front of everything. */
GH_INLINE void gh_tile_bring_forward(gh_tile *tile)
{
    tile->queue.nearest[tile->current] = tile->queue.farthest[tile->current] = FLT_MAX;
}

/* Writes depth, and `tag` (above 0), where it is strictly nearer. False if that is nowhere. */
bool KERNEL(gh_tile_occlude)(gh_tile *tile, int32_t tag, gh_block_set *written);

/* The same depths, sooner, for all the triangles of a tile of one sample on which nothing else is called. */
void KERNEL(gh_tile_deepen)(gh_tile *tile);

/* These list packets, at most TILE_VECTORS, and return how many: the samples of `written` that still hold `tag`; and
 * those where the triangle is strictly nearer, without drawing it. */
int KERNEL(gh_tile_owned)(const gh_tile *tile, int32_t tag, const gh_block_set *written, gh_packet *packets);
int KERNEL(gh_tile_test)(gh_tile *tile, gh_packet *packets);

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

/* A place within each lane's pixel, from the tile's corner. Loading a number into every lane costs less than working it
 * out. */
GH_INLINE vf gh_pixel_x(unsigned vector, float within)
{
    static const float left[BLOCK_COLUMNS] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    return vi_to_float(gh_lane_x() + gh_vector_x(vector % BLOCK_VECTORS)) + within +
           left[vector / BLOCK_VECTORS % BLOCK_COLUMNS];
}

GH_INLINE vf gh_pixel_y(unsigned vector, float within)
{
    static const float top[BLOCK_ROWS] = {0, 4, 8, 12, 16, 20, 24, 28};
    return vi_to_float(gh_lane_y() + gh_vector_y(vector % BLOCK_VECTORS)) + within +
           top[vector / BLOCK_VECTORS / BLOCK_COLUMNS];
}

GH_INLINE vf gh_plane_at(gh_tile_plane plane, vf x, vf y)
{
    return (plane.origin + plane.dx * x) + plane.dy * y;
}

#endif
