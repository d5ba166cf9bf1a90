/* The world at one instant, as plain numbers. */
#ifndef GH_WORLD_STATE_H
#define GH_WORLD_STATE_H

#include "ref/world/daytime.h"
#include "ref/world/lightning.h"
#include "ref/world/weather.h"

typedef struct {
    gh_sky sky;
    gh_weather weathers[GH_WEATHER_KINDS];
    uint32_t seed;
    bool linear; /* the colours are linear light */
} gh_world;

typedef struct {
    uint32_t day;
    double time;    /* a day fraction */
    double seconds; /* the animation clock */
    gh_weather_choice weather;
} gh_moment;

typedef struct {
    gh_moment moment;
    gh_lighting lighting;
    gh_weather weather;
    double darkness, night_lights;
    gh_lit_shares lit_shares;
    uint32_t night_number;
    double flash;
    gh_strike last_strike, next_strike; /* in a weather with lightning */
} gh_state;

gh_state gh_state_at(const gh_world *world, gh_moment moment);

#endif
