/* The client keeps values from one update to the next. Here "its last value" is found by looking back through the
 * keyframes, which gives what a client that has run for a day would hold. */
#include "ref/world/rules.h"

#define LEAST_AMBIENT 0.2
#define SUN_IN_AMBIENT 0.2
#define OVERRIDE_STEP 0.04

typedef struct {
    size_t from;
    double ratio;
} span;

size_t gh_retail_group(const gh_world_parameters *calendar, uint32_t day, size_t count)
{
    uint32_t number = day + (uint32_t)gh_year_length(calendar) * (uint32_t)calendar->zero_year;
    return (size_t)((uint64_t)(1782775218u * number - 1967253934u) * count >> 32);
}

static size_t choose_group(const gh_sky *sky, const gh_world_parameters *parameters, uint32_t day, uint32_t region,
                           const double *bias)
{
    (void)region, (void)bias;
    return gh_retail_group(parameters, day, sky->groups.count);
}

static const gh_keyframe *key(const gh_day_group *group, size_t index)
{
    return &group->keyframes.items[index % group->keyframes.count];
}

static span span_at(const gh_day_group *group, double time)
{
    size_t from = 0, count = group->keyframes.count;
    float t = (float)time;
    while (from + 1 < count && (float)key(group, from + 1)->begin <= t)
        from++;
    double begin = (float)key(group, from)->begin, end = from + 1 < count ? (float)key(group, from + 1)->begin : 1;
    return (span){from, end > begin ? (t - begin) / (end - begin) : 0};
}

/* The span before this one, at its end. */
static span earlier(const gh_day_group *group, span now)
{
    return (span){(now.from + group->keyframes.count - 1) % group->keyframes.count, 1};
}

static vec3s bytes_between(vec3s a, vec3s b, double ratio)
{
    for (int c = 0; c < 3; c++)
        a.raw[c] =
            (float)(floor(gh_clamp(gh_mix(floor(255 * a.raw[c] + 0.5), floor(255 * b.raw[c] + 0.5), ratio), 0, 255)) /
                    255);
    return a;
}

static gh_fog fog_at(const gh_day_group *group, span now)
{
    for (size_t back = 0; back < group->keyframes.count; back++, now = earlier(group, now)) {
        const gh_fog *a = &key(group, now.from)->lighting.fog, *b = &key(group, now.from + 1)->lighting.fog;
        if (a->mode != GH_FOG_NONE && b->mode != GH_FOG_NONE)
            return (gh_fog){.mode = GH_FOG_LINEAR,
                            .start = gh_mix(a->start, b->start, now.ratio),
                            .end = gh_mix(a->end, b->end, now.ratio),
                            .color = bytes_between(a->color, b->color, now.ratio)};
    }
    return (gh_fog){0};
}

static gh_lighting lighting(const gh_day_group *group, double time)
{
    span now = span_at(group, time);
    const gh_lighting *a = &key(group, now.from)->lighting, *b = &key(group, now.from + 1)->lighting;
    return (gh_lighting){.sun_heading = gh_mix(a->sun_heading, b->sun_heading, now.ratio),
                         .sun_pitch = gh_mix(a->sun_pitch, b->sun_pitch, now.ratio),
                         .sun_brightness = gh_max(gh_mix(a->sun_brightness, b->sun_brightness, now.ratio), 0),
                         .ambient_brightness =
                             gh_max(gh_mix(a->ambient_brightness, b->ambient_brightness, now.ratio), LEAST_AMBIENT),
                         .sun_color = bytes_between(a->sun_color, b->sun_color, now.ratio),
                         .ambient_color = bytes_between(a->ambient_color, b->ambient_color, now.ratio),
                         .fog = fog_at(group, now)};
}

static double amount_at(const gh_day_group *group, size_t object, int which, span now)
{
    for (size_t back = 0; back < group->keyframes.count; back++, now = earlier(group, now)) {
        const gh_replacement *a = gh_replacement_of(key(group, now.from), object),
                             *b = gh_replacement_of(key(group, now.from + 1), object);
        if (a && b && a->sets[which] && b->sets[which])
            return gh_max(gh_mix(a->look.amount[which], b->look.amount[which], now.ratio), 0);
    }
    return group->objects.items[object].look.amount[which];
}

static gh_sky_pose pose(const gh_day_group *group, size_t object, double time)
{
    span now = span_at(group, time);
    const gh_sky_object *self = &group->objects.items[object];
    const gh_replacement *replacement = gh_replacement_of(key(group, now.from), object);
    double t = (float)time, begin = (float)self->begin, end = (float)self->end;
    gh_sky_pose out = {.visible = begin == end || (begin < t && t < end) || (replacement && replacement->sets_mesh),
                       .angle =
                           gh_mix(self->begin_angle, self->end_angle, begin == end ? 0 : (t - begin) / (end - begin)),
                       .look = replacement ? replacement->look : self->look};
    for (int which = 0; which < GH_LOOK_AMOUNTS; which++)
        out.look.amount[which] = amount_at(group, object, which, now);
    return out;
}

static double override_weight(const gh_world_parameters *parameters, double age)
{
    return gh_min(OVERRIDE_STEP * (floor(age / parameters->tick_size) + floor(age / parameters->light_tick_size)), 1);
}

vec3s gh_retail_sky_light(const gh_lighting *light, vec3s to_sun, const gh_sky_look *look, vec3s normal)
{
    double direct = light->sun_brightness * look->amount[GH_MAX_BRIGHTNESS] * gh_max(glms_vec3_dot(normal, to_sun), 0);
    vec3s ambient = gh_scaled(light->ambient_color, light->ambient_brightness + SUN_IN_AMBIENT * light->sun_brightness);
    return glms_vec3_minv(
        glms_vec3_adds(gh_along(ambient, light->sun_color, direct), (float)look->amount[GH_LUMINOSITY]),
        glms_vec3_one());
}

const gh_sky_rules gh_retail_rules = {.choose_group = choose_group,
                                      .lighting = lighting,
                                      .pose = pose,
                                      .override_weight = override_weight,
                                      .refreshes_in_steps = true,
                                      .fixed_function = true,
                                      .far = 16000,
                                      .block_size = 192};
