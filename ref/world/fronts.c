#include "ref/world/fronts.h"

#include "base/hash.h"

enum { REGIME_KIND = 1, FOLLOWS_REGIME, OWN_KIND, INTENSITY };

#define LEAST_INTENSITY 0.4
#define HEAVIEST_DRIZZLE 0.55

const char *const gh_climate_names[] = {"temperate", "meadow", "forest", "alpine", "farmland", "steppe",
                                        "desert",    "autumn", "coast",  "none",   NULL};

const gh_climate gh_default_climates[] = {
    {{45, 25, 17, 5, 7, 1}, GH_WEATHER_STORM, 14},  {{55, 20, 14, 5, 6, 0}, GH_WEATHER_STORM, 17},
    {{35, 25, 21, 5, 14, 0}, GH_WEATHER_STORM, 12}, {{30, 20, 3, 4, 8, 35}, GH_WEATHER_HAIL, -2},
    {{52, 22, 15, 6, 5, 0}, GH_WEATHER_STORM, 16},  {{66, 19, 6, 6, 2, 1}, GH_WEATHER_HAIL, 15},
    {{87, 8, 1, 4, 0, 0}, GH_WEATHER_SAND, 30},     {{20, 27, 33, 9, 11, 0}, GH_WEATHER_STORM, 9},
    {{32, 22, 14, 6, 26, 0}, GH_WEATHER_STORM, 13}, {{100, 0, 0, 0, 0, 0}, GH_WEATHER_STORM, 18}};

static gh_weather_kind draw_kind(const gh_climate *climate, uint32_t hash)
{
    uint32_t total = 0;
    for (int i = 0; i < GH_FRONT_KINDS; i++)
        total += climate->odds[i];
    uint32_t drawn = (uint32_t)(gh_hash_unit(hash) * total);
    int index = 0;
    for (; drawn >= climate->odds[index]; index++)
        drawn -= climate->odds[index];
    return (gh_weather_kind)(GH_WEATHER_CLEAR + index);
}

gh_weather_choice gh_front(const gh_world_parameters *parameters, const gh_climate *climate, uint32_t seed,
                           int64_t number)
{
    uint32_t front = (uint32_t)number,
             regime = (uint32_t)(int64_t)floor((double)number * parameters->front_minutes / parameters->regime_minutes);
    bool follows = gh_hash_unit(gh_hash3(seed, front, FOLLOWS_REGIME)) < parameters->regime_share;
    return (gh_weather_choice){
        draw_kind(climate, follows ? gh_hash3(seed, regime, REGIME_KIND) : gh_hash3(seed, front, OWN_KIND)),
        gh_mix(LEAST_INTENSITY, 1, gh_hash_unit(gh_hash3(seed, front, INTENSITY)))};
}

gh_weather_kind gh_front_recipe(const gh_climate *climate, gh_weather_choice front)
{
    if (front.kind == GH_WEATHER_RAIN && front.intensity < HEAVIEST_DRIZZLE)
        return GH_WEATHER_DRIZZLE;
    return front.kind == GH_WEATHER_STORM ? climate->storm : front.kind;
}
