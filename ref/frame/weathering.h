/* What shading needs to know of the weather's marks: a few maps, and the numbers that place them. docs/surfaces.md has
 * the arithmetic. Positions are from the eye, and maps are addressed in texels whose centres are whole numbers. */
#ifndef GH_FRAME_WEATHERING_H
#define GH_FRAME_WEATHERING_H

#include "base/arena.h"
#include "base/linear.h"

#include <stdint.h>

enum { GH_CASCADES = 3, GH_SHELTER_SIZE = 512, GH_MIRRORS = 2, GH_TILE_SIZE = 256, GH_AIR_SLICES = 32 };

typedef enum {
    GH_MAP_SHELTER, /* the heights of the three cascades */
    GH_MAP_GROUND,  /* the top's height; snow cover; water from drips; the depth of hollows */
    GH_MAP_PATTERN, /* a tile: low places; patches; two gentle slopes */
    GH_MAP_DETAIL,  /* a tile: two slopes of the rain's rings; rivulets; grain */
    GH_MAP_AIR,     /* slices, one below another: the light that fog scatters; its mean thickness */
    GH_MAP_MIRRORS, /* for each mirror, a sharp picture and then a streaked one */
    GH_MAPS = GH_MAP_MIRRORS + 2 * GH_MIRRORS
} gh_map_kind;

/* A texel is four 16-bit channels, red lowest. Light is kept as the root of its share of GH_MAP_BRIGHTEST. */
typedef struct {
    int width, height;
    uint64_t *texels; /* NULL for a map that is not in use; there is a spare row, and one spare texel after that */
} gh_map;

#define GH_MAP_BRIGHTEST 16.0f
#define GH_AIR_THICKEST 4.0f

/* Texels to a metre. The pattern is also turned, which hides its rows. */
#define GH_PATTERN_COS 6.4f
#define GH_PATTERN_SIN 4.8f
#define GH_DETAIL_SCALE 80.0f

/* Only floats, in rows of four: back ends get this as a block of uniforms. */
typedef struct {
    vec3s rise; /* against the fall */
    float wetness;
    vec2s lean;
    float shelter_low, shelter_span; /* a texel's value v stands for the height low + v * span */
    struct {
        vec2s origin;
        float scale, texel;
    } cascades[GH_CASCADES];
    vec2s ground_origin;
    float ground_low, ground_span;
    float ground_scale, puddles, flow, snow;
    vec3s snow_color;
    float air_rows; /* of one slice */
    vec3s detail_origin;
    float pixel; /* the angle that a pixel spans */
    vec2s pattern_origin;
    float air_nearness, air_slicing;
    vec2s air_origin, air_scale; /* from the view's tangent plane to a slice */
    struct {
        vec3s normal;
        float offset;
        vec2s origin, scale; /* likewise */
    } mirrors[GH_MIRRORS];
    vec4s right, up, forward;
} gh_weathering_numbers;

/* The pixels that a mirror is drawn for: every `stride`th from (x, y), with Y down. */
typedef struct {
    int x, y, stride;
} gh_mirror_window;

/* Copies of a frame share their weathering. The mirrors' maps are drawn when any copy is first binned. */
typedef struct gh_weathering {
    gh_weathering_numbers numbers;
    gh_map maps[GH_MAPS];
    gh_mirror_window windows[GH_MIRRORS];
    bool mirrors_drawn;
    /* Unless NULL, rays are cast at this in place of reading the shelter map. */
    const void *exact;
    bool (*blocks)(const void *exact, vec3s from, vec3s direction);
} gh_weathering;

/* False when out of memory. */
static inline bool gh_map_allocate(gh_arena *arena, gh_map *map, int width, int height)
{
    *map = (gh_map){width, height, GH_NEW(arena, uint64_t, (size_t)width * (size_t)(height + 1) + 1)};
    return map->texels;
}

/* A value from 0 to 1, in its place in a texel. */
static inline uint64_t gh_map_channel(int channel, float value)
{
    value = value > 0 ? value : 0;
    return (uint64_t)(int32_t)((value < 1 ? value : 1) * 65535 + 0.5f) << 16 * channel;
}

static inline uint64_t gh_map_light(const float light[3])
{
    uint64_t texel = 0;
    for (int c = 0; c < 3; c++)
        texel |= gh_map_channel(c, sqrtf((light[c] > 0 ? light[c] : 0) * (1 / GH_MAP_BRIGHTEST)));
    return texel;
}

#endif
