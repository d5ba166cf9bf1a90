/* Faults in what the weather leaves on surfaces. */
#include "backends/faults/fault.h"

#include <string.h>

static void rain_under_roofs(gh_shot *shot, float strength)
{
    (void)strength;
    gh_error err;
    if (!gh_shot_set(shot, "without_effects", "shelter", &err))
        fail_with(&err);
}

static bool is_carried_snow(const item *thing)
{
    return strncmp(thing->name, "snow on ", strlen("snow on ")) == 0;
}

/* This happens when snow lags behind the object that carries it, and takes its UVs from the world. */
static void snow_slides(const victim *self)
{
    EACH (thing, self->plan->items) {
        if (is_carried_snow(thing)) {
            thing->transform.col[3].x += 0.3f * self->strength;
            thing->material.uv_offset[0] += 0.3f * self->strength;
        }
    }
}

const fault weather_faults[] = {
    {"rain-under-roofs", "precipitation", "rain and snow fall through roofs", .in_shot = rain_under_roofs,
     .one_size = true},
    {"shelter-untilted", "unknown", "the roof map is read straight down, whatever the wind",
     .in_shader = {"(p.xy - p.z * lean)", "(p.xy - mix(p.z, shelterLow + shelterSpan - 1.0, STRENGTH) * lean)"}},
    {"road-dry", "unknown", "rain leaves the ground dry",
     .in_shader = {"weatherAlbedo(weathering, ",
                   "weatherAlbedo(weathering * vec4(vec3(1.0 - STRENGTH * step(0.9, n.z)), 1.0), "}},
    {"reflections-lost", "missing", "water shows only the horizon's colour",
     .in_shader = {"float near = ramp(", "float near = (1.0 - STRENGTH) * ramp("}},
    {"snow-slides", "geometry", "snow does not keep its place on a mover", .in_plan = snow_slides},
    {"shafts-lost", "fog", "fog scatters no lamplight",
     .in_shader = {"shade += air.rgb", "shade += (1.0 - STRENGTH) * air.rgb"}},
    {0}};
