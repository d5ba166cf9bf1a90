/* Fronts: a pure function of the seed, the climate and their number. None depends on the one before. */
#ifndef GH_WORLD_FRONTS_H
#define GH_WORLD_FRONTS_H

#include "ref/world/parameters.h"
#include "ref/world/weather.h"

enum { GH_FRONT_KINDS = 6, GH_CLIMATES = 10, GH_CLIMATE_NONE = GH_CLIMATES - 1 };
extern const char *const gh_climate_names[GH_CLIMATES + 1];

typedef struct {
    uint32_t odds[GH_FRONT_KINDS]; /* of clear, overcast, rain, storm, fog and snow; not all 0 */
    gh_weather_kind storm;         /* what its storms bring */
    double temperature;            /* degrees Celsius, on average */
} gh_climate;

extern const gh_climate gh_default_climates[GH_CLIMATES];

gh_weather_choice gh_front(const gh_world_parameters *parameters, const gh_climate *climate, uint32_t seed,
                           int64_t number);

/* The recipe for a front: light rain is drizzle, and a storm is the climate's own. */
gh_weather_kind gh_front_recipe(const gh_climate *climate, gh_weather_choice front);

#endif
