#include "ref/world/clear_sky.h"

/* In cd/m²: airglow, starlight and zodiacal light together. */
#define NIGHT_ZENITH 2.2e-4

/* The night's glow is this much brighter at the horizon, where the eye looks through more of the glowing layer. */
#define HORIZON_EXCESS 1.2

/* The sun adds nothing from below this pitch. */
#define END_OF_TWILIGHT (-23.0)

gh_clear_sky gh_clear_sky_of(const gh_atmosphere *atmosphere, gh_heavens heavens)
{
    return (gh_clear_sky){.atmosphere = atmosphere,
                          .heavens = heavens,
                          .sunlight = glms_vec3_broadcast((float)heavens.sun.illuminance),
                          .moonlight = glms_vec3_broadcast((float)heavens.moon.illuminance),
                          .airglow = glms_vec3_broadcast((float)NIGHT_ZENITH)};
}

/* A setting disc shines from the part of it that is still up. */
static vec3s direct_share(const gh_clear_sky *sky, const gh_body *body, double height)
{
    double horizon = -gh_horizon_dip(height);
    vec3s share = gh_direct_light(sky->atmosphere, height, gh_sin(gh_max(body->pitch, horizon + body->radius)));
    return gh_scaled(share, gh_smoothstep(-body->radius, body->radius, body->pitch - horizon));
}

vec3s gh_sunlight_at(const gh_clear_sky *sky, double height)
{
    return glms_vec3_mul(sky->sunlight, direct_share(sky, &sky->heavens.sun, height));
}

vec3s gh_moonlight_at(const gh_clear_sky *sky, double height)
{
    return glms_vec3_mul(sky->moonlight, direct_share(sky, &sky->heavens.moon, height));
}

vec3s gh_skylight(const gh_clear_sky *sky)
{
    vec3s by_sun = glms_vec3_mul(sky->sunlight, gh_sky_illuminance(sky->atmosphere, gh_sin(sky->heavens.sun.pitch)));
    vec3s by_moon = glms_vec3_mul(sky->moonlight, gh_sky_illuminance(sky->atmosphere, gh_sin(sky->heavens.moon.pitch)));
    /* The factor is the integral of the glow's curve in gh_sky_row_at. */
    return gh_along(glms_vec3_add(by_sun, by_moon), sky->airglow, GH_PI * (1 + HORIZON_EXCESS / 10));
}

static vec3s light_on_ground(const gh_clear_sky *sky)
{
    vec3s light = gh_along(gh_skylight(sky), gh_sunlight_at(sky, 0), gh_max(gh_sin(sky->heavens.sun.pitch), 0));
    return gh_along(light, gh_moonlight_at(sky, 0), gh_max(gh_sin(sky->heavens.moon.pitch), 0));
}

gh_sky_row gh_sky_row_at(const gh_clear_sky *sky, double pitch)
{
    if (pitch < 0)
        return (gh_sky_row){.sky = sky,
                            .even = gh_scaled(light_on_ground(sky), gh_ground_albedo(sky->atmosphere) / GH_PI)};
    const gh_heavens *heavens = &sky->heavens;
    double sine = gh_sin(pitch), low = 1 - sine;
    /* By day the moon gives a few millionths of the sky's light. */
    gh_sky_row row = {.sky = sky,
                      .has_sun = heavens->sun.pitch > END_OF_TWILIGHT,
                      .has_moon = heavens->moon.pitch > END_OF_TWILIGHT && heavens->sun.pitch < 0,
                      .even = gh_scaled(sky->airglow, 1 + HORIZON_EXCESS * low * low * low)};
    if (row.has_sun)
        row.by_sun = gh_sky_ring_at(sky->atmosphere, sine, gh_sin(heavens->sun.pitch));
    if (row.has_moon)
        row.by_moon = gh_sky_ring_at(sky->atmosphere, sine, gh_sin(heavens->moon.pitch));
    return row;
}

vec3s gh_row_luminance(const gh_sky_row *row, double heading)
{
    const gh_clear_sky *sky = row->sky;
    vec3s sum = row->even;
    if (row->has_sun)
        sum = glms_vec3_muladd(gh_ring_luminance(&row->by_sun, gh_azimuth_of(heading - sky->heavens.sun.heading)),
                               sky->sunlight, sum);
    if (row->has_moon)
        sum = glms_vec3_muladd(gh_ring_luminance(&row->by_moon, gh_azimuth_of(heading - sky->heavens.moon.heading)),
                               sky->moonlight, sum);
    return sum;
}

static vec3s disc_luminance(const gh_clear_sky *sky, const gh_body *body, vec3s light, vec3s way)
{
    double apart = glms_vec3_distance(way, gh_direction(body->heading, body->pitch)) * (180 / GH_PI);
    if (apart > body->radius || way.z < 0)
        return glms_vec3_zero();
    return gh_scaled(glms_vec3_mul(light, gh_direct_light(sky->atmosphere, 0, way.z)), 1 / gh_solid_angle(body));
}

vec3s gh_sky_luminance(const gh_clear_sky *sky, double heading, double pitch)
{
    gh_sky_row row = gh_sky_row_at(sky, pitch);
    vec3s way = gh_direction(heading, pitch);
    vec3s discs = glms_vec3_add(disc_luminance(sky, &sky->heavens.sun, sky->sunlight, way),
                                disc_luminance(sky, &sky->heavens.moon, sky->moonlight, way));
    return glms_vec3_add(gh_row_luminance(&row, heading), discs);
}
