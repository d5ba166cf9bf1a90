/* Texture filtering as OpenGL defines it, with exact weights. */
#ifndef GH_RASTER_KERNEL_SAMPLER_H
#define GH_RASTER_KERNEL_SAMPLER_H

#include "base/simd.h"
#include "raster/texture.h"

enum { MAX_LOOKUPS = 256 / LANES };

typedef struct {
    vf u[MAX_LOOKUPS], v[MAX_LOOKUPS];
    /* If gh_depends_on_lod: the square of the longer of a pixel's two steps, in texels; 0 in unused lanes. */
    vf footprint[MAX_LOOKUPS];
    /* For anisotropic filtering: that longer step in UVs, and how many times longer than wide the pixel is. */
    vf axis[2][MAX_LOOKUPS], elongation[MAX_LOOKUPS];
} gh_lookups;

typedef struct {
    vf channel[4];
} gh_texels;

/* Any coordinates are safe, NaN included. */
void KERNEL(gh_sample)(const gh_texture *texture, const gh_lookups *lookups, int count, gh_texels *out);

/* The mean of up to `degree` lookups along the pixel's longer step, each at a finer level. */
void KERNEL(gh_sample_anisotropic)(const gh_texture *texture, const gh_lookups *lookups, int count, int degree,
                                   gh_texels *out);

#endif
