#include "ref/world/weather.h"

#include "base/names.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

const char *const gh_weather_names[] = {"none", "clear", "overcast", "rain", "storm", "fog", "snow", NULL};

/* clang-format off */
const gh_weather gh_default_weathers[] = {
    [GH_WEATHER_CLEAR]    = {.clearing = 0.8},
    [GH_WEATHER_OVERCAST] = {.cloud = 0.9, .gloom = 0.12, .fog = 1, .fog_start = 90, .fog_end = 320, .wind = {{2, 1, 0}}},
    [GH_WEATHER_RAIN]     = {.cloud = 1, .gloom = 0.26, .fog = 1, .fog_start = 55, .fog_end = 220, .wind = {{2, 1, 0}},
                             .rain = 0.6},
    [GH_WEATHER_STORM]    = {.cloud = 1, .gloom = 0.45, .fog = 1, .fog_start = 40, .fog_end = 150, .wind = {{6, 2, 0}},
                             .rain = 1, .lightning = true},
    [GH_WEATHER_FOG]      = {.cloud = 0.95, .gloom = 0.04, .fog = 1, .fog_start = 2, .fog_end = 70},
    [GH_WEATHER_SNOW]     = {.cloud = 0.95, .gloom = 0.02, .fog = 1, .fog_start = 15, .fog_end = 160, .wind = {{0.4f, 0, 0}},
                             .snow = 1},
};
/* clang-format on */

bool gh_weather_parse(const char *text, gh_weather_choice *choice, gh_error *err)
{
    char name[64];
    size_t length = strcspn(text, ":");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    int kind;
    double intensity = 1;
    if (!gh_name_choose(name, gh_weather_names, &kind, err))
        return false;
    if (text[length] && (!gh_parse_number(text + length + 1, &intensity) || intensity < 0 || intensity > 1))
        return gh_fail(err, "the intensity is \"%.100s\"; expected a number from 0 to 1", text + length + 1);
    *choice = (gh_weather_choice){(gh_weather_kind)kind, intensity};
    return true;
}

gh_weather gh_weather_at_intensity(gh_weather full, double intensity)
{
    /* Cloud comes in ahead of the rest, so that light rain does not fall from a blue sky. */
    double thinness = 1 - intensity;
    full.cloud *= 1 - thinness * thinness * thinness;
    full.clearing *= intensity;
    full.gloom *= intensity;
    full.fog *= intensity;
    full.rain *= intensity;
    full.snow *= intensity;
    full.wind = gh_scaled(full.wind, intensity);
    full.lightning = full.lightning && intensity > 0;
    return full;
}

double gh_fog_reach(const gh_fog *fog)
{
    if (fog->mode == GH_FOG_LINEAR)
        return fog->end;
    if (fog->mode == GH_FOG_NONE || fog->density <= 0)
        return INFINITY;
    return (fog->mode == GH_FOG_EXP ? 3 : sqrt(3)) / fog->density;
}

/* Weather only ever thickens a sky's fog, and keeps its curve. */
static gh_fog thickened(gh_fog fog, const gh_weather *weather)
{
    double reach = gh_fog_reach(&fog);
    if (weather->fog <= 0 || reach <= weather->fog_end)
        return fog;
    /* Thickness is what blends evenly, and it starts from 0 where there was no fog. */
    double end = 1 / gh_mix(1 / reach, 1 / weather->fog_end, weather->fog);
    if (fog.mode == GH_FOG_EXP || fog.mode == GH_FOG_EXP2) {
        fog.density = (fog.mode == GH_FOG_EXP ? 3 : sqrt(3)) / end;
        return fog;
    }
    double clear_share = weather->fog_start / weather->fog_end;
    if (fog.mode == GH_FOG_LINEAR)
        clear_share = gh_mix(fog.start / fog.end, clear_share, weather->fog);
    return (gh_fog){GH_FOG_LINEAR, clear_share * end, end, fog.density, fog.color};
}

static vec3s greyed(vec3s color, double amount, bool linear)
{
    vec3s cool_grey = linear ? gh_vec3(0.88, 1.01, 1.2) : gh_vec3(0.945, 1.005, 1.085);
    return gh_between(color, gh_scaled(cool_grey, glms_vec3_dot(color, gh_vec3(0.2126, 0.7152, 0.0722))), amount);
}

gh_lighting gh_weather_apply(const gh_weather *weather, gh_lighting clear, double darkness, bool linear)
{
    /* Night keeps its blue and most of its light, or a storm would leave nothing to see. */
    double grey = weather->cloud * gh_mix(0.85, 0.35, darkness);
    double light = gh_apparent_gain(1 - weather->gloom * gh_mix(1, 0.3, darkness), linear);
    double hidden_sun = clear.sun_brightness * 0.85 * weather->cloud;
    gh_lighting out = clear;
    out.sun_brightness = (clear.sun_brightness - hidden_sun) * light;
    out.ambient_brightness =
        (clear.ambient_brightness + 0.25 * hidden_sun * gh_max(gh_sin(clear.sun_pitch), 0)) * light;
    out.sun_color = greyed(clear.sun_color, grey, linear);
    out.ambient_color = greyed(clear.ambient_color, grey, linear);
    out.fog = thickened(clear.fog, weather);
    out.fog.color = gh_scaled(greyed(clear.fog.color, grey, linear), light);
    return out;
}
