/* The weather at any game minute, from all of its sources, and what it has left on the ground. */
#ifndef GH_WORLD_FORECAST_H
#define GH_WORLD_FORECAST_H

#include "ref/world/moment.h"

typedef struct {
    const char *source;        /* as the field "weather.source" has it: "climate", "forced", ... */
    gh_weather_choice current; /* the weather that is in, or coming in */
    double arrived;            /* how far it has come in, from 0 to 1 */
    gh_weather amounts;
    bool in_the_rig; /* it leaves the light and the fog alone */
} gh_forecast;

/* The climate that counts most at the viewpoint, or GH_UNSET. */
int gh_climate_in_force(const gh_world *world, const gh_moment *moment);

gh_forecast gh_forecast_at(const gh_world *world, const gh_moment *moment, double minutes);

/* Degrees Celsius under a clear sky, at a time of day; and what a weather makes of that. */
double gh_fair_temperature(const gh_world *world, const gh_moment *moment, double time);
double gh_temperature_under(const gh_weather *weather, double fair);

/* The most that a weather with no snow in it can lower the temperature. */
#define GH_COOLING_BY_GLOOM 8.0

/* The share of its full rate at which snow melts. The full rate needs one degree above the melting point. */
static inline double gh_thaw(const gh_world_parameters *parameters, double temperature)
{
    return gh_clamp(temperature - parameters->melting_point, 0, 1);
}

typedef struct {
    double wetness, snow_cover;
} gh_ground;

/* A level from 0 to 1 after some minutes, where it takes `building` of them to fill and `losing` to empty. Half of the
 * heaviest fall builds at the full rate, and a tenth of it stops any loss. */
double gh_built_up(double level, double fall, double minutes, double building, double losing);
gh_ground gh_ground_at(const gh_world *world, const gh_moment *moment, double minutes);

/* The first minute after this one at which the current weather could change. */
double gh_next_possible_turn(const gh_world *world, const gh_moment *moment, double minutes);

#endif
