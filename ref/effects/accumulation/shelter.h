/* The roof map: the first fixed surface along the way that rain or snow falls. */
#ifndef GH_EFFECTS_ACCUMULATION_SHELTER_H
#define GH_EFFECTS_ACCUMULATION_SHELTER_H

#include "ref/effects/accumulation/grid.h"
#include "ref/frame/weathering.h"
#include "ref/world/weather.h"

/* Metres a second. */
#define GH_RAIN_SPEED 9.0
#define GH_SNOW_SPEED 1.25

/* How far above a surface a point must be to count as clear of it. */
#define GH_SHELTER_CLEARANCE 0.02

typedef struct {
    const gh_bvh *bvh;
    bool exact;                 /* answers by rays, and not from the map */
    vec2s lean;                 /* how far upwind a drop was for each metre above where it is */
    gh_grid grids[GH_CASCADES]; /* the finest first */
    float *heights[GH_CASCADES];
} gh_shelter;

/* The lean of whatever falls most, capped at 60 degrees. */
vec2s gh_lean_of(const gh_weather *weather);

/* The unit vector against the fall. */
vec3s gh_rise_of(vec2s lean);

/* Whether a map for one lean is too far out to serve for another. */
bool gh_lean_has_moved(vec2s mapped, vec2s lean);

/* Maps the surroundings of an eye that looks along `ahead`, unless the map already has them. It keeps its memory. */
bool gh_shelter_map(gh_shelter *shelter, gh_arena *arena, vec2s lean, vec3s eye, vec3s ahead, gh_pool *pool);

/* From 0 under cover to 1 in the open. `tolerance` widens the clearance by that many texels, for a point on a slope. */
double gh_openness(const gh_shelter *shelter, vec3s point, double tolerance);

/* Where the line of fall through a point first meets a surface. False if the map has none. */
bool gh_landing(const gh_shelter *shelter, vec3s point, vec3s *out);

/* The share of the sky overhead that is roofed, as a listener hears it. */
double gh_roofed_share(const gh_bvh *bvh, vec3s point);

#endif
