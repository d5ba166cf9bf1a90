#include "ref/world/rig.h"

typedef struct {
    gh_distant_light sun, moon;
    double ambient_brightness;
    vec3s ambient, top, horizon;
} phase;

/* clang-format off */
#define RGB(r, g, b) {{(float)(r), (float)(g), (float)(b)}}
#define MOON(brightness) {305, 42, brightness, RGB(0.8, 0.88, 1)}
/* A light is its heading, pitch, brightness and colour. The columns are the members of `phase`. */
static const phase
    night = {{180, 10, 0,   RGB(0.85, 0.88, 1)}, MOON(0.55), 0.6,  RGB(0.28, 0.34, 0.52), RGB(0.02, 0.03, 0.1),  RGB(0.1, 0.16, 0.3)},
    dawn  = {{100, 12, 0.6, RGB(1, 0.72, 0.5)},  MOON(0.1),  0.45, RGB(0.74, 0.7, 0.88),  RGB(0.24, 0.3, 0.55),  RGB(0.96, 0.68, 0.55)},
    day   = {{125, 55, 0.9, RGB(1, 0.97, 0.9)},  MOON(0),    0.45, RGB(0.92, 0.96, 1),    RGB(0.25, 0.5, 0.88),  RGB(0.76, 0.86, 0.95)},
    dusk  = {{260, 12, 0.6, RGB(1, 0.6, 0.36)},  MOON(0.1),  0.45, RGB(0.76, 0.64, 0.8),  RGB(0.2, 0.2, 0.45),   RGB(0.98, 0.56, 0.36)};
/* clang-format on */

gh_rig gh_empty_rig(void)
{
    const vec3s unset = {{NAN, NAN, NAN}};
    return (gh_rig){.sun = {NAN, NAN, NAN, unset},
                    .moon = {NAN, NAN, NAN, unset},
                    .ambient_brightness = NAN,
                    .fog_density = NAN,
                    .white = NAN,
                    .ambient_color = unset,
                    .fog_color = unset,
                    .sky_top = unset,
                    .sky_horizon = unset,
                    .shadow_size = 2048,
                    .shadow_distance = 80,
                    .shadow_blend = 0.3};
}

/* atan2(sine, cosine) in degrees, though not always within 180 of 0. Each step adds the sine of the remaining error. */
static double angle_of(double sine, double cosine)
{
    double length = sqrt(sine * sine + cosine * cosine), angle = cosine < 0 ? 180 : 0;
    for (int step = 0; step < 6 && length > 0; step++)
        angle += (sine * gh_cos(angle) - cosine * gh_sin(angle)) / length * (180 / GH_PI);
    return angle;
}

void gh_aim_sun(gh_rig *rig, vec3s from)
{
    rig->sun.heading = angle_of(from.x, from.y);
    rig->sun.pitch = angle_of(from.z, sqrt((double)from.x * from.x + (double)from.y * from.y));
}

static vec3s blend(vec3s a, vec3s b, double weight, bool linear)
{
    return gh_between(gh_working_color(a, linear), gh_working_color(b, linear), weight);
}

static gh_distant_light light_between(const gh_distant_light *a, const gh_distant_light *b, double weight, bool linear)
{
    return (gh_distant_light){gh_mix(a->heading, b->heading, weight), gh_mix(a->pitch, b->pitch, weight),
                              gh_mix(a->brightness, b->brightness, weight), blend(a->color, b->color, weight, linear)};
}

void gh_phase_light(const gh_world_parameters *parameters, double time, bool linear, gh_lighting *lighting,
                    gh_rig_light *more)
{
    static const phase *const order[] = {&night, &dawn, &day, &dusk, &night};
    double place = 2 * (gh_ramp(parameters->dawn_begins, parameters->dawn_ends, 24 * time) +
                        gh_ramp(parameters->dusk_begins, parameters->dusk_ends, 24 * time));
    int index = (int)place;
    const phase *a = order[index], *b = order[gh_min_int(index + 1, 4)];
    double weight = place - index;
    gh_distant_light sun = light_between(&a->sun, &b->sun, weight, linear);
    *more = (gh_rig_light){.moon = light_between(&a->moon, &b->moon, weight, linear),
                           .sky_top = blend(a->top, b->top, weight, linear),
                           .sky_horizon = blend(a->horizon, b->horizon, weight, linear)};
    *lighting = (gh_lighting){.sun_heading = sun.heading,
                              .sun_pitch = sun.pitch,
                              .sun_brightness = sun.brightness,
                              .sun_color = sun.color,
                              .ambient_brightness = gh_mix(a->ambient_brightness, b->ambient_brightness, weight),
                              .ambient_color = blend(a->ambient, b->ambient, weight, linear),
                              .fog = {.color = more->sky_horizon}};
}

static void set_number(double *number, double value)
{
    if (!isnan(value))
        *number = value;
}

static void set_color(vec3s *color, vec3s value)
{
    if (!isnan(value.x))
        *color = value;
}

void gh_rig_apply(const gh_rig *rig, gh_lighting *lighting, gh_rig_light *more)
{
    set_number(&lighting->sun_heading, rig->sun.heading);
    set_number(&lighting->sun_pitch, rig->sun.pitch);
    set_number(&lighting->sun_brightness, rig->sun.brightness);
    set_color(&lighting->sun_color, rig->sun.color);
    set_number(&more->moon.heading, rig->moon.heading);
    set_number(&more->moon.pitch, rig->moon.pitch);
    set_number(&more->moon.brightness, rig->moon.brightness);
    set_color(&more->moon.color, rig->moon.color);
    set_number(&lighting->ambient_brightness, rig->ambient_brightness);
    set_color(&lighting->ambient_color, rig->ambient_color);
    set_color(&more->sky_top, rig->sky_top);
    set_color(&more->sky_horizon, rig->sky_horizon);
    set_color(&lighting->fog.color, rig->sky_horizon);
    set_color(&lighting->fog.color, rig->fog_color);
    if (!isnan(rig->fog_density))
        lighting->fog = (gh_fog){.mode = rig->fog_density > 0 ? GH_FOG_EXP : GH_FOG_NONE,
                                 .density = rig->fog_density,
                                 .color = lighting->fog.color};
    more->height_fog = rig->height_fog;
    more->white = rig->white;
}
