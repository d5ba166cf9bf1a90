#include "ref/world/sky.h"

const char *const gh_fog_mode_names[] = {GH_FOG_MODE_NAMES, NULL};

const gh_replacement *gh_replacement_of(const gh_keyframe *keyframe, size_t object)
{
    GH_EACH (replacement, keyframe->replacements)
        if (replacement->object == object)
            return replacement;
    return NULL;
}

static double mix_angles(double from, double to, double weight)
{
    double turn = to - from;
    return from + (turn - 360 * floor((turn + 180) / 360)) * weight;
}

gh_lighting gh_lighting_between(const gh_lighting *a, const gh_lighting *b, double weight)
{
    return (gh_lighting){.sun_heading = mix_angles(a->sun_heading, b->sun_heading, weight),
                         .sun_pitch = mix_angles(a->sun_pitch, b->sun_pitch, weight),
                         .sun_brightness = gh_mix(a->sun_brightness, b->sun_brightness, weight),
                         .ambient_brightness = gh_mix(a->ambient_brightness, b->ambient_brightness, weight),
                         .sun_color = gh_between(a->sun_color, b->sun_color, weight),
                         .ambient_color = gh_between(a->ambient_color, b->ambient_color, weight),
                         .fog = {.mode = a->fog.mode,
                                 .start = gh_mix(a->fog.start, b->fog.start, weight),
                                 .end = gh_mix(a->fog.end, b->fog.end, weight),
                                 .density = gh_mix(a->fog.density, b->fog.density, weight),
                                 .color = gh_between(a->fog.color, b->fog.color, weight)}};
}
