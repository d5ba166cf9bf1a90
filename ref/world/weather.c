#include "ref/world/weather.h"

#include "base/names.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

const char *const gh_weather_names[] = {"none", "clear",   "overcast", "rain", "storm",    "fog",
                                        "snow", "drizzle", "hail",     "sand", "downpour", NULL};

/* clang-format off */
const gh_weather gh_default_weathers[] = {
    [GH_WEATHER_CLEAR]    = {.clearing = 0.8},
    [GH_WEATHER_OVERCAST] = {.cloud = 0.9, .gloom = 0.12, .fog = 1, .fog_start = 90, .fog_end = 320, .wind = {{2, 1, 0}}},
    [GH_WEATHER_RAIN]     = {.cloud = 1, .gloom = 0.26, .fog = 1, .fog_start = 55, .fog_end = 220, .wind = {{2, 1, 0}},
                             .rain = 0.6},
    [GH_WEATHER_STORM]    = {.cloud = 1, .gloom = 0.45, .fog = 1, .fog_start = 40, .fog_end = 150, .wind = {{6, 2, 0}},
                             .rain = 1, .lightning = 1},
    [GH_WEATHER_FOG]      = {.cloud = 0.95, .gloom = 0.04, .fog = 1, .fog_start = 2, .fog_end = 70, .mist = 1},
    [GH_WEATHER_SNOW]     = {.cloud = 0.95, .gloom = 0.02, .fog = 1, .fog_start = 15, .fog_end = 160, .wind = {{0.4f, 0, 0}},
                             .snow = 1},
    [GH_WEATHER_DRIZZLE]  = {.cloud = 0.95, .gloom = 0.16, .fog = 1, .fog_start = 40, .fog_end = 260, .wind = {{1, 0.5f, 0}},
                             .drizzle = 1},
    [GH_WEATHER_HAIL]     = {.cloud = 1, .gloom = 0.4, .fog = 1, .fog_start = 40, .fog_end = 170, .wind = {{5, 2, 0}},
                             .hail = 1, .rain = 0.15, .lightning = 1},
    [GH_WEATHER_SAND]     = {.cloud = 0.9, .gloom = 0.12, .fog = 1, .fog_start = 4, .fog_end = 110, .wind = {{7, 1, 0}},
                             .sand = 1, .mist = 0.6},
    [GH_WEATHER_DOWNPOUR] = {.cloud = 1, .gloom = 0.35, .fog = 1, .fog_start = 30, .fog_end = 160, .rain = 1, .downpour = 1,
                             .sheets = 1},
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
    full.mist *= intensity;
    full.rain *= intensity;
    full.drizzle *= intensity;
    full.hail *= intensity;
    full.sand *= intensity;
    full.downpour *= intensity;
    full.sheets *= intensity;
    full.snow *= intensity;
    full.wind = gh_scaled(full.wind, intensity);
    full.lightning = intensity > 0 ? full.lightning : 0;
    return full;
}

gh_weather gh_weather_between(const gh_weather *a, const gh_weather *b, double weight)
{
    gh_weather out = {.cloud = gh_mix(a->cloud, b->cloud, weight),
                      .clearing = gh_mix(a->clearing, b->clearing, weight),
                      .gloom = gh_mix(a->gloom, b->gloom, weight),
                      .fog = gh_mix(a->fog, b->fog, weight),
                      .mist = gh_mix(a->mist, b->mist, weight),
                      .rain = gh_mix(a->rain, b->rain, weight),
                      .drizzle = gh_mix(a->drizzle, b->drizzle, weight),
                      .snow = gh_mix(a->snow, b->snow, weight),
                      .hail = gh_mix(a->hail, b->hail, weight),
                      .sand = gh_mix(a->sand, b->sand, weight),
                      .downpour = gh_mix(a->downpour, b->downpour, weight),
                      .sheets = gh_mix(a->sheets, b->sheets, weight),
                      .wind = gh_between(a->wind, b->wind, weight),
                      .lightning = gh_mix(a->lightning, b->lightning, weight)};
    /* The fogs mix by thickness, which is 1 / distance, each weighted by its amount. */
    double from = a->fog > 0 ? a->fog * (1 - weight) / a->fog_end : 0,
           to = b->fog > 0 ? b->fog * weight / b->fog_end : 0;
    if (from + to > 0) {
        out.fog_end = out.fog / (from + to);
        out.fog_start = (from * a->fog_start + to * b->fog_start) / (from + to);
    } else {
        out.fog = 0;
    }
    return out;
}

/* The density times the distance at which an exponential fog lets exp(-3), or 5 %, of the light through. */
static double depth_at_reach(gh_fog_mode mode)
{
    return mode == GH_FOG_EXP ? 3 : sqrt(3);
}

double gh_fog_reach(const gh_fog *fog)
{
    if (fog->mode == GH_FOG_LINEAR)
        return fog->end;
    if (fog->mode == GH_FOG_NONE || fog->density <= 0)
        return INFINITY;
    return depth_at_reach(fog->mode) / fog->density;
}

double gh_fog_amount(const gh_fog *fog, double distance)
{
    if (fog->mode == GH_FOG_LINEAR)
        return gh_ramp(fog->start, fog->end, distance);
    double depth = fog->mode == GH_FOG_NONE ? 0 : fog->density * distance;
    return 1 - gh_exp(fog->mode == GH_FOG_EXP2 ? -depth * depth : -depth);
}

gh_fog gh_fog_with_reach(gh_fog fog, vec3s color, double reach)
{
    if (!isfinite(reach))
        return (gh_fog){.color = color};
    fog.color = color;
    if (fog.mode == GH_FOG_LINEAR) {
        fog.start = fog.start / fog.end * reach;
        fog.end = reach;
    } else {
        fog.density = depth_at_reach(fog.mode) / reach;
    }
    return fog;
}

/* Weather only ever thickens a sky's fog, and keeps its curve. */
static gh_fog thickened(gh_fog fog, const gh_weather *weather)
{
    double reach = gh_fog_reach(&fog);
    if (weather->fog <= 0 || reach <= weather->fog_end)
        return fog;
    /* Thickness is what blends evenly, and it starts from 0 where there was no fog. */
    double end = 1 / gh_mix(1 / reach, 1 / weather->fog_end, weather->fog);
    if (fog.mode == GH_FOG_EXP || fog.mode == GH_FOG_EXP2)
        return gh_fog_with_reach(fog, fog.color, end);
    double clear_share = weather->fog_start / weather->fog_end;
    /* The ramp keeps the start from jumping as the two reaches cross. */
    if (fog.mode == GH_FOG_LINEAR)
        clear_share =
            gh_mix(fog.start / fog.end, clear_share, weather->fog * gh_ramp(1, 1.25, reach / weather->fog_end));
    return (gh_fog){
        .mode = GH_FOG_LINEAR, .start = clear_share * end, .end = end, .density = fog.density, .color = fog.color};
}

static vec3s greyed(vec3s color, double amount, bool linear)
{
    vec3s cool_grey = linear ? gh_vec3(0.88, 1.01, 1.2) : gh_vec3(0.945, 1.005, 1.085);
    return gh_between(color, gh_scaled(cool_grey, gh_luma(color)), amount);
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
    if (weather->sand > 0) {
        vec3s dust = gh_between(glms_vec3_one(), gh_working_color(gh_vec3(1.04, 0.78, 0.52), linear), weather->sand);
        out.fog.color = glms_vec3_mul(out.fog.color, dust);
        out.ambient_color = glms_vec3_mul(out.ambient_color, gh_between(glms_vec3_one(), dust, 0.6));
    }
    return out;
}
