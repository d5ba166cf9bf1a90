/* A layer of cloud, and the kernel that marches rays through it. Distances are in the height of its base. */
#ifndef GH_EFFECTS_WEATHER_CLOUD_MARCH_H
#define GH_EFFECTS_WEATHER_CLOUD_MARCH_H

#include "ref/frame/weathering.h"

/* A row has a whole number of vectors of any width. */
enum { GH_CLOUD_ROW = 400 };

typedef struct {
    const float *shape, *detail; /* paired tiles of noise */
    vec2s blown;
    float bias; /* more of the sky is cloud as this grows */
    float thickness;
    int steps; /* along each ray */
    vec3s to_sun, sun, top, underside;
} gh_cloud_layer;

/* Rays of one pitch. */
typedef struct {
    float east[GH_CLOUD_ROW], north[GH_CLOUD_ROW], up;
    float light[3][GH_CLOUD_ROW], clear[GH_CLOUD_ROW]; /* what each has gathered, and the share that gets through */
} gh_cloud_rays;

typedef struct {
    void (*march)(const gh_cloud_layer *layer, gh_cloud_rays *rays, int count);
} gh_cloud_kernel_type;

#endif
