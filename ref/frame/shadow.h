/* A frame's shadows: for each light that casts one, the maps that it looks through. docs/arithmetic.md has the rules.
 */
#ifndef GH_FRAME_SHADOW_H
#define GH_FRAME_SHADOW_H

#include "base/arena.h"
#include "base/linear.h"
#include "ref/frame/field.h"

typedef enum {
    GH_CASTS_SUN = 1,
    GH_CASTS_MOON = 2,
    GH_CASTS_LANTERNS = 4,
    GH_CASTS_LIGHTNING = 8,
    GH_CASTS_NIGHT_LIGHTS = 16,
    GH_EVERY_CASTER = 255
} gh_caster;

enum { GH_MOST_MAPS = 6, GH_MOST_LANTERN_SHADOWS = 8, GH_MAP_SIDE_STEP = 4 };

/* What a map holds once it is drawn. */
typedef enum {
    GH_DEPTH_EXACT,
    /* The least and the most that another rasteriser could leave. */
    GH_DEPTH_LOW,
    GH_DEPTH_HIGH,
    /* Engines differ in what they draw into maps of their own: the faces towards the light, those away from it, or both
     * and blended draws too. */
    GH_DEPTH_FRONT,
    GH_DEPTH_BACK,
    GH_DEPTH_ALL,
    GH_DEPTH_KINDS
} gh_depth_kind;

/* Whether an engine draws the frame's maps, or else how coarse its own are. */
typedef enum { GH_MAPS_OF_FRAME, GH_MAPS_FINE, GH_MAPS_MEDIUM, GH_MAPS_COARSE } gh_shadow_maps;

/* The number of a shadow that a light is only said to have, until gh_aim_own_shadows gives it maps. */
#define GH_OWN_SHADOW SIZE_MAX

/* A point at `v` from the origin is at the distance d = v . forward, and at centre + scale * (v . right, v . down),
 * in texels from the top left corner. A perspective map divides the scale by d.
 *
 * A cascade gives way to the maps after it between two depths in the view, `fade_start` and `fade_end`. A map whose
 * `fade_end` is not the greater never fades. */
/* clang-format off */
#define GH_MAP_SIDE .lowest = GH_MAP_SIDE_STEP, .highest = GH_MAX_IMAGE_SIDE, .required = true
#define GH_SHADOW_MAP_FIELDS(FIELD) \
    FIELD(int, width, 0, GH_AS_INT, GH_MAP_SIDE) \
    FIELD(int, height, 0, GH_AS_INT, GH_MAP_SIDE) \
    FIELD(vec3s, origin, GH_ZERO_VECTOR, GH_AS_VECTOR, GH_ANY, .required = true) \
    FIELD(vec3s, right, GH_ZERO_VECTOR, GH_AS_VECTOR, GH_ANY, .required = true) \
    FIELD(vec3s, down, GH_ZERO_VECTOR, GH_AS_VECTOR, GH_ANY, .required = true) \
    FIELD(vec3s, forward, GH_ZERO_VECTOR, GH_AS_VECTOR, GH_ANY, .required = true) \
    FIELD(float, scale, 0, GH_AS_FLOATS, GH_POSITIVE, .required = true) \
    FIELD(float, fade_start, 0, GH_AS_FLOATS, GH_UP_TO(GH_VAST), .feature = "shadow_fade", .format_2 = true) \
    FIELD(float, fade_end, 0, GH_AS_FLOATS, GH_UP_TO(GH_VAST), .feature = "shadow_fade", .format_2 = true)

/* The biases are in texels. */
#define GH_SHADOW_FIELDS(FIELD) \
    FIELD(gh_caster, casters, 0, GH_AS_INT, .lowest = 1, .highest = GH_EVERY_CASTER) \
    FIELD(bool, perspective, false, GH_AS_BOOL) \
    FIELD(float, normal_bias, 0, GH_AS_FLOATS, GH_UP_TO(1000)) \
    FIELD(float, depth_bias, 0, GH_AS_FLOATS, GH_UP_TO(1000))

/* An `own` shadow stands for one that the engine draws with maps of its own. The other fields are in metres,
 * and 0 leaves them to the profile. docs/export.md explains them. */
#define GH_OWN_SHADOW_FIELDS(FIELD) \
    FIELD(bool, own, false, GH_AS_BOOL, .format_2 = true) \
    FIELD(float, texel, 0, GH_AS_FLOATS, GH_UP_TO(1e6), .format_2 = true) \
    FIELD(float, depth_offset, 0, GH_AS_FLOATS, GH_UP_TO(1e6), .format_2 = true) \
    FIELD(float, normal_offset, 0, GH_AS_FLOATS, GH_UP_TO(1e6), .format_2 = true) \
    FIELD(float, distance, 0, GH_AS_FLOATS, GH_UP_TO(GH_VAST), .format_2 = true)
/* clang-format on */

typedef struct {
    GH_SHADOW_MAP_FIELDS(GH_FIELD_MEMBER)
    float centre[2], near, far;
    /* Rows, and one spare value. As in the rasteriser, depth grows towards the light and is 0 where nothing is
     * drawn: 1 / d in a perspective map, and 2 * far - d in a parallel one. */
    float *depth[GH_DEPTH_KINDS];
} gh_shadow_map;

typedef struct {
    GH_SHADOW_FIELDS(GH_FIELD_MEMBER)
    GH_OWN_SHADOW_FIELDS(GH_FIELD_MEMBER)
    size_t map_count;
    gh_shadow_map maps[GH_MOST_MAPS]; /* the first that holds a point decides; outside them all is light */
} gh_shadow;

/* Copies of a frame share their shadows. The depths are drawn when any copy is first binned, and then kept. */
typedef struct {
    GH_LIST(gh_shadow) list;
    float *room;    /* what is left of the memory that a renderer has lent for the exact depths */
    gh_arena arena; /* of all other depths */
} gh_shadows;

#endif
