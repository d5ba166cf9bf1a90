#include "ref/world/daylight.h"

/* Without a date, every day is 2015-05-03 at this latitude, on a clock that runs so many hours ahead of the sun. The
 * sun then rises and sets within the usual dawn and dusk, and the moon is full on day 0. */
#define PLEASANT_DATE 5600.5
#define PLEASANT_LATITUDE 45.0
#define PLEASANT_CLOCK_LEAD 1.25

/* A white surface under the metered light shows as NOON_VALUE * (light / NOON_LUX) ^ CONTRAST. */
#define NOON_LUX 1e5
#define NOON_VALUE 1.65
#define CONTRAST 0.16
#define GLOW_WEIGHT 0.8
#define OVERCAST_GAIN 1.3
#define DARKEST_LUX 0.004

/* The sun and the moon light a frame with this share of their direct light. A display lacks the range for all of it:
 * the sky would be dull, and shadows black. */
#define DIRECT_SHARE 0.55

/* The sky's values are rolled off above the first, and never reach the second. */
#define KNEE 0.45
#define BRIGHTEST_SKY 1.3

/* The white point is that of the noon sun. By night, colours turn blue as they do to the eye. */
static const vec3s white_balance = {{0.85f, 1.02f, 1.15f}}, night_vision = {{0.7f, 1, 1.85f}};

/* Ambient light that is added at night, so that shapes can be read under any moon. */
static const vec3s night_fill = {{0.11f, 0.13f, 0.22f}};

gh_heavens gh_heavens_on(const gh_moment *moment, uint32_t day, double time)
{
    gh_site site = moment->place;
    if (isnan(site.latitude))
        site = (gh_site){PLEASANT_LATITUDE, isnan(moment->zone) ? 0 : 15 * moment->zone};
    if (isnan(moment->date))
        return gh_heavens_in_one_season(PLEASANT_DATE, day + time - PLEASANT_CLOCK_LEAD / 24,
                                        (gh_site){site.latitude, 0});
    double lead = isnan(moment->zone) ? site.longitude / 360 : moment->zone / 24;
    return gh_heavens_at(moment->date + day + time - lead, site);
}

double gh_darkness_under(const gh_heavens *heavens)
{
    return gh_smoothstep(2, -7, heavens->sun.pitch);
}

double gh_night_lights_under(const gh_heavens *heavens)
{
    return gh_ramp(2.5, -4, heavens->sun.pitch);
}

/* The meter reads the ground, a wall that faces a low sun, and the glow above the horizon, so that none burns out.
 * Under an overcast there is only the ground to read. */
static double metered_lux(const gh_clear_sky *sky, double cloud)
{
    const gh_heavens *heavens = &sky->heavens;
    gh_sky_row low = gh_sky_row_at(sky, 6);
    double sun = DIRECT_SHARE * gh_luma(gh_sunlight_at(sky, 0)), sun_sine = gh_max(gh_sin(heavens->sun.pitch), 0);
    double moon = DIRECT_SHARE * gh_luma(gh_moonlight_at(sky, 0)), moon_sine = gh_max(gh_sin(heavens->moon.pitch), 0);
    double glow = gh_luma(gh_row_luminance(&low, heavens->sun.heading + 30));
    double highlights = 0.5 * (sun * (1 - sun_sine) + moon * (1 - moon_sine)) + GLOW_WEIGHT * glow * (1 - sun_sine);
    return gh_luma(gh_skylight(sky)) + sun * sun_sine + moon * moon_sine + (1 - cloud) * highlights + DARKEST_LUX;
}

/* A sum over three bands of pitch, each with its share of the integral of the squared cosine. */
static vec3s sunward_excess(const gh_clear_sky *sky)
{
    static const struct {
        double pitch, weight;
    } bands[] = {{5, 0.207}, {21, 0.301}, {47, 0.277}};
    static const double azimuths[] = {15, 45, 75};
    vec3s sum = glms_vec3_zero();
    for (size_t band = 0; band < GH_COUNT(bands); band++) {
        gh_sky_row row = gh_sky_row_at(sky, bands[band].pitch);
        for (size_t i = 0; i < GH_COUNT(azimuths); i++) {
            double heading = sky->heavens.sun.heading + azimuths[i];
            vec3s excess = glms_vec3_sub(gh_row_luminance(&row, heading), gh_row_luminance(&row, heading + 180));
            sum = gh_along(sum, excess, bands[band].weight * gh_cos(azimuths[i]) * GH_PI / 3);
        }
    }
    return glms_vec3_maxv(sum, glms_vec3_zero());
}

gh_daylight gh_daylight_of(const gh_atmosphere *atmosphere, gh_heavens heavens, double cloud)
{
    gh_daylight out = {.sky = gh_clear_sky_of(atmosphere, heavens)};
    gh_clear_sky *sky = &out.sky;
    double lux = metered_lux(sky, cloud);
    out.exposure = NOON_VALUE * gh_pow(lux / NOON_LUX, CONTRAST) * GH_PI / lux * gh_mix(1, OVERCAST_GAIN, cloud);
    vec3s by_day = gh_scaled(white_balance, out.exposure), by_night = gh_scaled(night_vision, out.exposure);
    sky->sunlight = glms_vec3_mul(sky->sunlight, by_day);
    sky->moonlight = glms_vec3_mul(sky->moonlight, gh_between(by_day, by_night, 0.8));
    sky->airglow = glms_vec3_mul(sky->airglow, by_night);
    out.skylight = gh_scaled(gh_skylight(sky), 1 / GH_PI);
    out.glow = gh_scaled(sunward_excess(sky), 1 / GH_PI);
    return out;
}

static double shoulder(double value)
{
    double over = value - KNEE;
    return over > 0 ? KNEE + over / (1 + over / (BRIGHTEST_SKY - KNEE)) : value;
}

/* Rolling off each channel alone bleaches the brightest glow, as film does. Part of that looks right. */
vec3s gh_rolled_off(vec3s color)
{
    double peak = glms_vec3_max(color);
    if (peak <= KNEE)
        return color;
    vec3s bleached = gh_vec3(shoulder(color.r), shoulder(color.g), shoulder(color.b));
    return gh_between(gh_scaled(color, shoulder(peak) / peak), bleached, 0.4);
}

/* A frame's lights are illuminances divided by pi. */
static gh_distant_light light_of(const gh_body *body, vec3s illuminance)
{
    double peak = glms_vec3_max(illuminance);
    return (gh_distant_light){.heading = body->heading,
                              .pitch = body->pitch,
                              .brightness = DIRECT_SHARE * peak / GH_PI,
                              .color = peak > 1e-20 ? gh_scaled(illuminance, 1 / peak) : glms_vec3_one()};
}

static vec3s on_level_ground(const gh_distant_light *light)
{
    return gh_scaled(light->color, light->brightness * gh_max(gh_sin(light->pitch), 0));
}

/* A frame's fog has one colour, which is that of the horizon ahead. */
static vec3s horizon_color(const gh_clear_sky *sky, double facing)
{
    enum { LOOKS = 5 };
    gh_sky_row row = gh_sky_row_at(sky, 1);
    double first = isnan(facing) ? sky->heavens.sun.heading + 36 : facing - 30, step = isnan(facing) ? 72 : 15;
    /* A harmonic mean keeps the glare around the sun from whitening all the fog. */
    vec3s sum = glms_vec3_zero();
    double weights = 0;
    for (int i = 0; i < LOOKS; i++) {
        vec3s color = gh_row_luminance(&row, first + i * step);
        double weight = 1 / (gh_luma(color) + 1e-6);
        sum = gh_along(sum, color, weight);
        weights += weight;
    }
    return gh_rolled_off(gh_scaled(sum, 1 / weights));
}

gh_lighting gh_daylight_lighting(const gh_daylight *daylight, const gh_weather *weather, double distance_scale,
                                 double facing, gh_distant_light *moon)
{
    const gh_clear_sky *sky = &daylight->sky;
    double darkness = gh_darkness_under(&sky->heavens);
    gh_distant_light sun = light_of(&sky->heavens.sun, gh_sunlight_at(sky, 0));
    *moon = light_of(&sky->heavens.moon, gh_moonlight_at(sky, 0));
    /* A light too faint to see is not worth its shadow maps. */
    moon->brightness *= gh_ramp(0.002, 0.004, moon->brightness);

    vec3s direct = glms_vec3_add(on_level_ground(&sun), on_level_ground(moon));
    /* Much of the light in the shade has come off other things, and is less blue than the sky's. */
    vec3s shade = gh_between(daylight->skylight, glms_vec3_broadcast((float)gh_luma(daylight->skylight)), 0.3);
    vec3s ambient = gh_along(gh_scaled(shade, GH_AMBIENT_SHARE), night_fill, darkness);
    /* An overcast leaves less of the direct light than it does under authored skies, and spreads it. */
    double spread = 0.6 * weather->cloud;
    ambient = gh_along(ambient, direct, 0.4 * spread);
    vec3s overcast = gh_along(gh_along(gh_scaled(daylight->skylight, 0.6), direct, 0.45), night_fill, 0.2 * darkness);
    gh_lighting clear = {.sun_heading = sun.heading,
                         .sun_pitch = sun.pitch,
                         .sun_brightness = sun.brightness * (1 - spread),
                         .sun_color = sun.color,
                         .ambient_brightness = glms_vec3_max(ambient),
                         .ambient_color = gh_scaled(ambient, 1 / gh_max(glms_vec3_max(ambient), 1e-20)),
                         .fog = {.mode = GH_FOG_EXP,
                                 .density = gh_ground_extinction(sky->atmosphere) * distance_scale,
                                 .color = gh_between(horizon_color(sky, facing), overcast, weather->cloud)}};
    /* The overcast hides the moon as it does the sun. */
    moon->brightness *= 1 - 0.85 * weather->cloud;
    return gh_weather_apply(weather, clear, darkness, true);
}

gh_distant_light gh_light_aloft(const gh_daylight *daylight, double height)
{
    const gh_clear_sky *sky = &daylight->sky;
    gh_distant_light sun = light_of(&sky->heavens.sun, gh_sunlight_at(sky, height));
    gh_distant_light moon = light_of(&sky->heavens.moon, gh_moonlight_at(sky, height));
    return sun.brightness >= moon.brightness ? sun : moon;
}
