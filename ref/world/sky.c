#include "ref/world/sky.h"

const char *const gh_fog_mode_names[] = {"none", "linear", "exp", "exp2", NULL};

typedef struct {
    const gh_keyframe *from, *to;
    double weight;
} span;

/* How long after `from` the day next reaches `to`. */
static double forward(double from, double to)
{
    return to - from + (to < from);
}

static span span_at(const gh_sky *sky, double time)
{
    const gh_keyframe *keys = sky->keyframes.items;
    size_t count = sky->keyframes.count, next = 0;
    while (next < count && keys[next].begin <= time)
        next++;
    span found = {&keys[next ? next - 1 : count - 1], &keys[next < count ? next : 0], 0};
    double length = forward(found.from->begin, found.to->begin);
    found.weight = forward(found.from->begin, time) / (length > 0 ? length : 1);
    return found;
}

/* By the shorter arc; a tie turns by -180. */
static double mix_angles(double from, double to, double weight)
{
    double turn = to - from;
    return from + (turn - 360 * floor((turn + 180) / 360)) * weight;
}

gh_lighting gh_sky_lighting(const gh_sky *sky, double time)
{
    span now = span_at(sky, time);
    const gh_lighting *a = &now.from->lighting, *b = &now.to->lighting;
    double w = now.weight;
    return (gh_lighting){.sun_heading = mix_angles(a->sun_heading, b->sun_heading, w),
                         .sun_pitch = mix_angles(a->sun_pitch, b->sun_pitch, w),
                         .sun_brightness = gh_mix(a->sun_brightness, b->sun_brightness, w),
                         .ambient_brightness = gh_mix(a->ambient_brightness, b->ambient_brightness, w),
                         .sun_color = gh_between(a->sun_color, b->sun_color, w),
                         .ambient_color = gh_between(a->ambient_color, b->ambient_color, w),
                         .fog = {.mode = a->fog.mode,
                                 .start = gh_mix(a->fog.start, b->fog.start, w),
                                 .end = gh_mix(a->fog.end, b->fog.end, w),
                                 .density = gh_mix(a->fog.density, b->fog.density, w),
                                 .color = gh_between(a->fog.color, b->fog.color, w)}};
}

static const gh_sky_look *look_in(const gh_sky *sky, const gh_keyframe *keyframe, size_t object)
{
    GH_EACH (replacement, keyframe->replacements)
        if (replacement->object == object)
            return &replacement->look;
    return &sky->objects.items[object].look;
}

static gh_sky_look look_at(const gh_sky *sky, size_t object, double time)
{
    span now = span_at(sky, time);
    gh_sky_look look = *look_in(sky, now.from, object);
    const gh_sky_look *next = look_in(sky, now.to, object);
    look.transparency = gh_mix(look.transparency, next->transparency, now.weight);
    look.luminosity = gh_mix(look.luminosity, next->luminosity, now.weight);
    look.max_brightness = gh_mix(look.max_brightness, next->max_brightness, now.weight);
    look.color = gh_between(look.color, next->color, now.weight);
    return look;
}

gh_sky_pose gh_sky_pose_at(const gh_sky *sky, size_t object, double time)
{
    const gh_sky_object *self = &sky->objects.items[object];
    bool always = self->begin == self->end;
    double window = always ? 1 : forward(self->begin, self->end), elapsed = always ? time : forward(self->begin, time);
    return (gh_sky_pose){.visible = elapsed <= window,
                         .angle = gh_mix(self->begin_angle, self->end_angle, window > 0 ? elapsed / window : 0),
                         .look = look_at(sky, object, time)};
}
