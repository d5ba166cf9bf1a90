/* A frame's shadow maps as rectangles in one atlas, whose rows count from the top. */
#ifndef BACKENDS_SHADOWS_H
#define BACKENDS_SHADOWS_H

#include "backends/common/linear.h"

/* shadows.glsl has the same number and the same struct. */
enum { MOST_SHADOW_MAPS = 64 };

typedef struct {
    vec3s origin; /* from the eye */
    float scale;
    vec3s right;
    float normal_bias;
    vec3s down;
    float depth_bias;
    vec3s forward;
    int32_t perspective;
    vec2s centre;
    float near, far;
    int32_t x, y, width, height;
    vec4s fade; /* the plane that gives the share of a point that the map keeps */
} shadow_map;

typedef struct {
    int32_t first, count;
} map_range;

typedef struct {
    int width, height; /* 0 without maps */
    LIST(shadow_map) maps;
    LIST(unsigned) casters; /* of each map */
    LIST(map_range) shadows;
} shadow_atlas;

shadow_atlas atlas_of(const gh_frame *frame);
void atlas_free(shadow_atlas *self);

/* Empty for GH_NO_SHADOW. */
map_range maps_of(const shadow_atlas *self, size_t shadow);

/* From positions relative to the eye to OpenGL's clip space, for a viewport on the map's rectangle. */
mat4s map_projection(const shadow_map *map);

#endif
