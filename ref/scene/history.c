#include "ref/scene/history.h"

#include "ref/world/state.h"

/* Metres a second. */
#define BRISK_WALK 2.2

/* Starting and stopping take this long either side. */
#define EASING_SECONDS 0.2

gh_route_point gh_route_at(const gh_route *path, double seconds)
{
    size_t low = 0, high = path->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (path->items[middle].at <= seconds)
            low = middle;
        else
            high = middle;
    }
    const gh_route_key *from = &path->items[low], *to = from + 1;
    if (seconds < from->at || low + 1 == path->count)
        return (gh_route_point){
            .position = from->position, .look_at = from->look_at, .heading = from->heading, .distance = from->distance};
    double weight = (seconds - from->at) / (to->at - from->at);
    return (gh_route_point){.position = gh_between(from->position, to->position, weight),
                            .velocity = gh_scaled(glms_vec3_sub(to->position, from->position), 1 / (to->at - from->at)),
                            .look_at = gh_between(from->look_at, to->look_at, weight),
                            .heading = gh_mix(from->heading, to->heading, weight),
                            .distance = gh_mix(from->distance, to->distance, weight)};
}

mat4s gh_route_placement(const gh_route_point *point)
{
    mat4s placement = gh_turn(GH_AXIS_Z, -point->heading);
    placement.col[3] = glms_vec4(point->position, 1);
    return placement;
}

static void add_clip(gh_stance *stance, int slot, const gh_clip *clip, double weight, double seconds, double distance)
{
    double loops = clip->stride > 0 ? distance / clip->stride : seconds / clip->seconds;
    double position = gh_clamp(gh_fraction(loops), 0, 1) * GH_CLIP_POSES, onward = gh_fraction(position);
    for (int k = 0; k < 2; k++) {
        stance->pose[slot + k] = &clip->poses[((int)position + k) % GH_CLIP_POSES];
        stance->weight[slot + k] = weight * (k ? onward : 1 - onward);
    }
}

gh_stance gh_stance_at(const gh_mover *mover, double seconds)
{
    const gh_skin *skin = mover->skin;
    double before = gh_route_at(&mover->path, seconds - EASING_SECONDS).distance,
           after = gh_route_at(&mover->path, seconds + EASING_SECONDS).distance;
    double speed = (after - before) / (2 * EASING_SECONDS), distance = gh_route_at(&mover->path, seconds).distance;
    const gh_clip *gait = skin->run && (speed > BRISK_WALK || !skin->walk) ? skin->run : skin->walk;
    double going = gait ? gh_smoothstep(0, 0.4, speed) : 0;
    gh_stance stance = {.pose = {&skin->bind, &skin->bind, &skin->bind, &skin->bind}, .weight = {1 - going}};
    if (skin->idle)
        add_clip(&stance, 0, skin->idle, 1 - going, seconds, distance);
    if (gait)
        add_clip(&stance, 2, gait, going, seconds, distance);
    return stance;
}

bool gh_history_rules(const gh_history *history, const gh_moment *moment)
{
    const gh_weather_plan *plan = &moment->plan;
    return history->weather_steps && !plan->script_length && !plan->forced.kind &&
           !(moment->viewer.local_weather && plan->local.kind);
}

gh_moment gh_history_moment(const gh_history *history, const gh_world *world, gh_moment moment,
                            gh_script_step steps[GH_MOST_SCRIPT_STEPS])
{
    if (!moment.plan.bolts.count)
        moment.plan.bolts = history->bolts;
    if (!gh_history_rules(history, &moment))
        return moment;
    double start = gh_read_clock(&world->parameters, &moment).minutes - moment.seconds;
    for (size_t i = 0; i < history->weather_steps; i++) {
        steps[i] = history->weather[i];
        steps[i].at += start;
    }
    moment.plan.script = steps;
    moment.plan.script_length = history->weather_steps;
    return moment;
}
