/* Texture filtering as OpenGL defines it, with exact weights. */
#ifndef GH_RASTER_KERNEL_SAMPLER_H
#define GH_RASTER_KERNEL_SAMPLER_H

#include "base/simd.h"
#include "raster/texture.h"

enum { MAX_LOOKUPS = 256 / LANES };

typedef struct {
    vf u[MAX_LOOKUPS], v[MAX_LOOKUPS];
    /* For trilinear filtering: the square of the longer of a pixel's two steps, in texels; 0 in unused lanes. */
    vf footprint[MAX_LOOKUPS];
} gh_lookups;

typedef struct {
    vf channel[4];
} gh_texels;

/* Any coordinates are safe, NaN included. */
void KERNEL(gh_sample)(const gh_texture *texture, const gh_lookups *lookups, int count, gh_texels *out);

#endif
