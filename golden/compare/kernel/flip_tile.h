/* What the FLIP kernel is given. Nothing here depends on the vector width. */
#ifndef GH_GOLDEN_KERNEL_FLIP_TILE_H
#define GH_GOLDEN_KERNEL_FLIP_TILE_H

#include <stddef.h>
#include <stdint.h>

enum { GH_FLIP_TILE_WIDTH = 128, GH_FLIP_TILE_HEIGHT = 128, GH_FLIP_MOST_RADIUS = 68 };

/* The planes that the pass along rows leaves for the pass down columns. */
enum {
    GH_FLIP_A,
    GH_FLIP_CX,
    GH_FLIP_CZ_WIDE,
    GH_FLIP_CZ_NARROW,
    GH_FLIP_SMOOTH,
    GH_FLIP_EDGE,
    GH_FLIP_POINT,
    GH_FLIP_PLANES
};

typedef struct {
    const uint8_t *images[2];
    int width, height, radius;
    float linear[256];
    /* The filter of each plane, from its centre outwards. The edge's is odd and the others are even. */
    float taps[GH_FLIP_PLANES][GH_FLIP_MOST_RADIUS + 1];
    float *errors;
} gh_flip_job;

typedef struct {
    size_t scratch_size;
    void (*measure_tile)(const gh_flip_job *job, int left, int top, void *scratch);
} gh_flip_kernel_type;

#endif
