/* The kernels that fill one row of a cube's level, and one of the table of reflectance. */
#ifndef GH_FRAME_ENVIRONMENT_CONVOLVE_H
#define GH_FRAME_ENVIRONMENT_CONVOLVE_H

#include "ref/frame/environment/map.h"
#include "ref/frame/environment/reflectance.h"

/* A sample of a lobe has a direction in the tangent space of the texel being filled, and a mip level. A sample that
 * stands for a texel of the source has that texel's direction and light. */
typedef struct {
    vec3s way;
    float weight, lod;
    vec3s light;
} gh_lobe_sample;

typedef struct {
    const gh_cube_level *to;
    const gh_environment_map *map; /* for resampling it, with `taps` squared lookups for each texel */
    int taps;
    const gh_cube *source;      /* for halving its last level, or for following a lobe */
    const gh_cube_level *sharp; /* for softening it, by lookups that are `aside` texels off along each axis */
    float aside;
    const gh_lobe_sample *samples;
    size_t sample_count;
    float alpha; /* of GGX, for integrating over all the samples */
} gh_convolution;

typedef void gh_row_kernel(const gh_convolution *job, int face, int y);

typedef struct {
    gh_row_kernel *resample, *resample_as_babylon, *halve, *soften, *follow_lobe, *integrate;
    /* `circle` has a point of the unit circle for each of GH_REFLECTANCE_SAMPLES. */
    void (*reflectance_row)(gh_reflectance_table *table, int row, const vec2s *circle);
} gh_convolve_kernels_type;

enum { GH_REFLECTANCE_SAMPLES = 512 };

/* Van der Corput's sequence, from 0 to 1. */
static inline double gh_radical_inverse(uint32_t number)
{
    double sum = 0;
    for (uint64_t place = 2; number; number >>= 1, place *= 2)
        sum += (number & 1) / (double)place;
    return sum;
}

#endif
