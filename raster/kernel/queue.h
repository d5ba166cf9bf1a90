/* A tile's triangles, taken from the bins a few at a time and put in the tile's terms, one to each lane. */
#ifndef GH_RASTER_KERNEL_QUEUE_H
#define GH_RASTER_KERNEL_QUEUE_H

#include "base/simd.h"
#include "raster/bins.h"

enum { BLOCK_SIDE = 4, QUEUE = 16 };

/* Positions are whole pixels from the tile's corner. Each array has an entry for each triangle. */
typedef struct {
    struct {
        _Alignas(64) int32_t dx[QUEUE];
        int32_t dy[QUEUE];
        int32_t at_sample[GH_MAX_SAMPLES][QUEUE]; /* of the first pixel */
        int32_t most[QUEUE], least[QUEUE];        /* over the first block */
    } edge[3];
    float depth_dx[QUEUE], depth_dy[QUEUE], depth_origin[QUEUE], nearest[QUEUE], farthest[QUEUE];
    float nearest_corner[2][QUEUE];                      /* of any block */
    int32_t first_block[2][QUEUE], last_block[2][QUEUE]; /* across and down */
    int32_t vertices[2][3][QUEUE]; /* as binned; start them from zero, since spare lanes work on them too */
    const gh_triangle *triangles[QUEUE];
    int count;
} gh_queue;

/* Replaces the triangles with the next that are nearer than `hidden` somewhere. None are left at the end. */
void KERNEL(gh_queue_fill)(gh_queue *queue, gh_bin_cursor *cursor, const int corner[2], float hidden);

#endif
