#include "ref/world/rules.h"

#include "base/hash.h"

enum { GROUP_STREAM = 5 };

typedef struct {
    const gh_keyframe *from, *to;
    double weight;
} span;

static double weight_of(const gh_sky *sky, const double *bias, size_t group)
{
    return sky->groups.items[group].weight * (bias ? bias[group] : 1);
}

static size_t choose_group(const gh_sky *sky, const gh_world_parameters *parameters, uint32_t day, uint32_t region,
                           const double *bias)
{
    (void)parameters;
    double total = 0, passed = 0;
    for (size_t group = 0; group < sky->groups.count; group++)
        total += weight_of(sky, bias, group);
    double drawn = gh_hash_unit(gh_hash3(region, day, GROUP_STREAM)) * total;
    for (size_t group = 0; group + 1 < sky->groups.count; group++) {
        passed += weight_of(sky, bias, group);
        if (drawn < passed)
            return group;
    }
    return sky->groups.count - 1;
}

/* How long after `from` the day next reaches `to`. */
static double forward(double from, double to)
{
    return to - from + (to < from);
}

static span span_at(const gh_day_group *group, double time)
{
    const gh_keyframe *keys = group->keyframes.items;
    size_t count = group->keyframes.count, next = 0;
    while (next < count && keys[next].begin <= time)
        next++;
    span found = {&keys[next ? next - 1 : count - 1], &keys[next < count ? next : 0], 0};
    double length = forward(found.from->begin, found.to->begin);
    found.weight = forward(found.from->begin, time) / (length > 0 ? length : 1);
    return found;
}

static gh_lighting lighting(const gh_day_group *group, double time)
{
    span now = span_at(group, time);
    return gh_lighting_between(&now.from->lighting, &now.to->lighting, now.weight);
}

static gh_sky_look look_in(const gh_day_group *group, const gh_keyframe *keyframe, size_t object)
{
    const gh_replacement *replacement = gh_replacement_of(keyframe, object);
    return replacement ? replacement->look : group->objects.items[object].look;
}

static gh_sky_pose pose(const gh_day_group *group, size_t object, double time)
{
    span now = span_at(group, time);
    gh_sky_look look = look_in(group, now.from, object), next = look_in(group, now.to, object);
    for (int i = 0; i < GH_LOOK_AMOUNTS; i++)
        look.amount[i] = gh_mix(look.amount[i], next.amount[i], now.weight);
    look.color = gh_between(look.color, next.color, now.weight);

    const gh_sky_object *self = &group->objects.items[object];
    bool always = self->begin == self->end;
    double window = always ? 1 : forward(self->begin, self->end), elapsed = always ? time : forward(self->begin, time);
    return (gh_sky_pose){.visible = elapsed <= window,
                         .angle = gh_mix(self->begin_angle, self->end_angle, window > 0 ? elapsed / window : 0),
                         .look = look};
}

static double override_weight(const gh_world_parameters *parameters, double age)
{
    (void)parameters, (void)age;
    return 1;
}

const gh_sky_rules gh_modern_rules = {.choose_group = choose_group,
                                      .lighting = lighting,
                                      .pose = pose,
                                      .override_weight = override_weight,
                                      .blends_groups = true,
                                      .far = 1e6};
