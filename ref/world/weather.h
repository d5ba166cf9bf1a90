/* The kinds of weather, and what they do to a sky's light and fog. */
#ifndef GH_WORLD_WEATHER_H
#define GH_WORLD_WEATHER_H

#include "ref/world/sky.h"

#include <stdint.h>

typedef enum {
    GH_WEATHER_NONE, /* the keyframes stand as they are */
    GH_WEATHER_CLEAR,
    GH_WEATHER_OVERCAST,
    GH_WEATHER_RAIN,
    GH_WEATHER_STORM,
    GH_WEATHER_FOG,
    GH_WEATHER_SNOW, /* the last that a front can be */
    GH_WEATHER_DRIZZLE,
    GH_WEATHER_HAIL,
    GH_WEATHER_SAND,
    GH_WEATHER_DOWNPOUR,
    GH_WEATHER_KINDS
} gh_weather_kind;
extern const char *const gh_weather_names[GH_WEATHER_KINDS + 1];

typedef struct {
    gh_weather_kind kind;
    double intensity;
} gh_weather_choice;

/* "storm" or "storm:0.5". */
bool gh_weather_parse(const char *text, gh_weather_choice *choice, gh_error *err);

/* A weather as plain amounts. Those without a unit run from 0 to 1. */
typedef struct {
    double cloud;              /* how much of the sky the overcast hides */
    double clearing;           /* how far the sky's own clouds thin out */
    double gloom;              /* how much darker the day looks */
    double fog;                /* how far the fog closes in ... */
    double fog_start, fog_end; /* ... towards these distances */
    double mist;               /* how much it hinders sight */
    double rain, drizzle, snow, hail, sand, downpour;
    double sheets;    /* dense, heavy streaks over the rain; they are only seen, and wet nothing */
    vec3s wind;       /* metres a second */
    double lightning; /* the share of strikes that happen */
} gh_weather;

/* Each kind at full intensity, unless a scene says otherwise. */
extern const gh_weather gh_default_weathers[GH_WEATHER_KINDS];

gh_weather gh_weather_at_intensity(gh_weather full, double intensity);

gh_weather gh_weather_between(const gh_weather *a, const gh_weather *b, double weight);

/* All that falls wet, where 1 is a downpour. */
static inline double gh_wet_fall(const gh_weather *weather)
{
    return gh_min(weather->rain + weather->downpour + weather->drizzle / 4 + weather->hail / 2, 1);
}

/* How much it wets the ground, which drizzle does more than its water would suggest. */
static inline double gh_soaking_fall(const gh_weather *weather)
{
    return weather->rain + weather->downpour + (weather->drizzle + weather->hail) / 2;
}

/* `linear` says that the colours are linear light, where the same darkening takes a smaller factor. */
gh_lighting gh_weather_apply(const gh_weather *weather, gh_lighting clear, double darkness, bool linear);

/* The distance at which the fog hides about 95 % of a thing; infinite without fog. */
double gh_fog_reach(const gh_fog *fog);

/* The share of a thing at that distance that the fog hides. */
double gh_fog_amount(const gh_fog *fog, double distance);

/* The same curve and proportions, in another colour and out to another distance. */
gh_fog gh_fog_with_reach(gh_fog fog, vec3s color, double reach);

/* The factor that makes a colour look `apparent` times as bright. */
static inline double gh_apparent_gain(double apparent, bool linear)
{
    return linear ? gh_pow(apparent, 2.2) : apparent;
}

#endif
