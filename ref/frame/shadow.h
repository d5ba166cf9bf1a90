/* A frame's shadows: for each light that casts one, the maps that it looks through. docs/arithmetic.md has the rules.
 */
#ifndef GH_FRAME_SHADOW_H
#define GH_FRAME_SHADOW_H

#include "base/arena.h"
#include "base/linear.h"

typedef enum { GH_CASTS_SUN = 1, GH_CASTS_MOON = 2, GH_CASTS_LANTERNS = 4 } gh_caster;

enum { GH_MOST_MAPS = 6, GH_MOST_LANTERN_SHADOWS = 8, GH_MAP_SIDE_STEP = 4 };

/* What a map holds once it is drawn: exactly, and as the least and the most that another rasteriser could leave. */
typedef enum { GH_DEPTH_EXACT, GH_DEPTH_LOW, GH_DEPTH_HIGH, GH_DEPTH_KINDS } gh_depth_kind;

/* A point at `v` from the origin is at the distance d = v . forward, and at centre + scale * (v . right, v . down),
 * in texels from the top left corner. A perspective map divides the scale by d. */
typedef struct {
    int width, height; /* multiples of GH_MAP_SIDE_STEP */
    vec3s origin, right, down, forward;
    float scale, centre[2];
    float near, far;
    /* Rows, and one spare value. As in the rasteriser, depth grows towards the light and is 0 where nothing is
     * drawn: 1 / d in a perspective map, and 2 * far - d in a parallel one. */
    float *depth[GH_DEPTH_KINDS];
} gh_shadow_map;

typedef struct {
    gh_caster casters;
    bool perspective;
    float normal_bias, depth_bias; /* in texels */
    size_t map_count;
    gh_shadow_map maps[GH_MOST_MAPS]; /* the first that holds a point decides; outside them all is light */
} gh_shadow;

/* Copies of a frame share it. The first binned frame that is set with it fills in the depths, which then last as long.
 */
typedef struct {
    GH_LIST(gh_shadow) list;
    float *room;    /* what is left of the memory that a renderer has lent for the exact depths */
    gh_arena arena; /* of all other depths */
    bool drawn[2];  /* exactly, and with error */
} gh_shadows;

#endif
