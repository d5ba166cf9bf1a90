/* The top of the deep snow, as one function over the finest lattice, so that meshes of any stride agree on it. */
#ifndef GH_EFFECTS_WEATHER_SNOW_SURFACE_H
#define GH_EFFECTS_WEATHER_SNOW_SURFACE_H

#include "ref/effects/accumulation/accumulation.h"

typedef struct {
    const gh_accumulation *accumulation;
    float *depths[2]; /* of the near field and the ring, as they are shown, in metres */
    float *trodden;   /* metres by which the near field has been pressed down */
    vec3s eye;
    vec2s wind; /* the way that the ripples face; its length is their strength */
} gh_snow_top;

typedef struct {
    float base, depth;
    float trodden; /* from 0 to 1 */
} gh_snow_sample;

/* False when out of memory. */
bool gh_snow_top_prepare(gh_snow_top *top, gh_arena *arena, gh_pool *pool);

/* At (x, y) times GH_NEAR_SNOW_CELL. */
gh_snow_sample gh_snow_top_at(const gh_snow_top *top, int x, int y);

#endif
