/* The kinds of weather, and what they do to a sky's light and fog. */
#ifndef GH_WORLD_WEATHER_H
#define GH_WORLD_WEATHER_H

#include "ref/world/sky.h"

typedef enum {
    GH_WEATHER_NONE, /* the keyframes stand as they are */
    GH_WEATHER_CLEAR,
    GH_WEATHER_OVERCAST,
    GH_WEATHER_RAIN,
    GH_WEATHER_STORM,
    GH_WEATHER_FOG,
    GH_WEATHER_SNOW,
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
    double rain, snow;
    vec3s wind; /* metres a second */
    bool lightning;
} gh_weather;

/* Each kind at full intensity, unless a scene says otherwise. */
extern const gh_weather gh_default_weathers[GH_WEATHER_KINDS];

gh_weather gh_weather_at_intensity(gh_weather full, double intensity);

/* `linear` says that the colours are linear light, where the same darkening takes a smaller factor. */
gh_lighting gh_weather_apply(const gh_weather *weather, gh_lighting clear, double darkness, bool linear);

/* The distance at which the fog hides about 95 % of a thing; infinite without fog. */
double gh_fog_reach(const gh_fog *fog);

/* The factor that makes a colour look `apparent` times as bright. */
static inline double gh_apparent_gain(double apparent, bool linear)
{
    return linear ? gh_pow(apparent, 2.2) : apparent;
}

#endif
