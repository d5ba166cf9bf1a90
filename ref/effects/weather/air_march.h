/* A volume of fog, and the kernel that marches rays through it. */
#ifndef GH_EFFECTS_WEATHER_AIR_MARCH_H
#define GH_EFFECTS_WEATHER_AIR_MARCH_H

#include "ref/effects/composer.h"
#include "ref/frame/weathering.h"

enum { GH_REACH_SIDE = 96, GH_MOST_SHADOWED_IN_AIR = 10 };

/* Where a light gives no more than this share of its full strength, nothing cuts it. */
#define GH_FAINTEST_SHAFT 0.005f

#define GH_WISP_TEXELS 1.1f /* to a metre */

typedef struct {
    vec3s eye;
    const gh_air_light *lights;
    size_t light_count;
    /* For each of the first lights, how far it reaches in every direction. The directions are an octahedron, unfolded
     * into a square from its lower tip. Its rows are paired, as a tile's are. */
    const float *reaches[GH_MOST_SHADOWED_IN_AIR];
    const float *wisps; /* a paired tile */
    vec2s blown;
    float distances[GH_AIR_SLICES], density, patchiness, strength;
} gh_air_volume;

/* One row of rays. */
typedef struct {
    vec3s first, step; /* the first ray's direction, and what each ray adds to the last one's */
    int count;
    uint64_t *texels;    /* the row in the first slice */
    size_t slice_texels; /* from one slice to the next */
    vec4s *beyond;       /* gets all the light along each ray */
} gh_air_rays;

typedef struct {
    void (*march)(const gh_air_volume *volume, const gh_air_rays *rays);
} gh_air_kernel_type;

#endif
