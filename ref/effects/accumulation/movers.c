/* Movers and actors in the snow: what lies on them, and the marks that they leave. */
#include "ref/effects/accumulation/accumulation.h"

/* Metres a second. */
#define STILL 0.05
#define SHAKING 2.0
#define JUMPING 0.8

#define SHEDDING_SECONDS 0.8
#define AIRBORNE 0.35

/* In metres: the most snow that lies on a rigid mover, and on a skinned one. */
#define DEEPEST_LOAD 0.25
#define DEEPEST_ON_SKIN 0.03

/* An actor that stands still shifts its weight slowly, and so treads only this often. */
enum { IDLE_STEPS = 16 };

#define TYRE_HALF_WIDTH 0.1
#define CONTACT 0.03 /* a joint this near the snow marks it */

static bool is_shaken(const gh_accumulation *accumulation, const gh_mover *mover, const gh_route_point *point)
{
    if (glms_vec3_norm(point->velocity) > SHAKING)
        return true;
    if (!mover->skin)
        return false;
    float reach = (float)(2 * AIRBORNE);
    vec3s above = gh_along(point->position, gh_vec3(0, 0, 1), AIRBORNE);
    return fabsf(point->velocity.z) > JUMPING ||
           !gh_bvh_cast(accumulation->replay.bvh, above, gh_vec3(0, 0, -1), &reach);
}

void gh_movers_gather(gh_accumulation *accumulation, double seconds, double fallen, double melted)
{
    const gh_history *history = accumulation->replay.history;
    for (size_t i = 0; i < history->movers.count; i++) {
        const gh_mover *mover = &history->movers.items[i];
        double *load = &accumulation->loads[i];
        if (*load <= 0 && fallen <= 0)
            continue;
        gh_route_point point = gh_route_at(&mover->path, seconds);
        vec3s top = gh_along(point.position, gh_vec3(0, 0, 1), mover->body.max.z);
        if (is_shaken(accumulation, mover, &point))
            *load -= GH_STEP_SECONDS / SHEDDING_SECONDS * (*load + GH_COATING_DEPTH);
        else if (fallen > 0 && glms_vec3_norm(point.velocity) < STILL &&
                 !((accumulation->replay.effects & GH_EFFECT_SHELTER) &&
                   gh_bvh_blocks(accumulation->replay.bvh, top, gh_rise_of(accumulation->lean))))
            *load += fallen;
        *load = gh_clamp(*load - melted, 0, mover->skin ? DEEPEST_ON_SKIN : DEEPEST_LOAD);
    }
}

void gh_movers_keep_off(gh_accumulation *accumulation, double seconds, double fallen)
{
    GH_EACH (mover, accumulation->replay.history->movers) {
        gh_route_point point = gh_route_at(&mover->path, seconds);
        mat4s placement = gh_route_placement(&point);
        if (!mover->skin && mover->hugs_ground && glms_vec3_norm(point.velocity) < STILL)
            gh_snow_cover_with(&accumulation->near, &placement, mover->body, fallen);
    }
}

static void press(gh_accumulation *accumulation, gh_press shape)
{
    gh_snow_press(&accumulation->near, shape);
    if (accumulation->ring.grid.size)
        gh_snow_press(&accumulation->ring, shape);
}

static vec3s joint_at(const gh_stance *stance, const mat4s *placement, size_t joint)
{
    vec3s sum = glms_vec3_zero();
    for (int k = 0; k < 4; k++)
        sum = gh_along(sum, glms_vec3(stance->pose[k]->joints[joint].col[3]), stance->weight[k]);
    return gh_transform_point(placement, sum);
}

/* Every bone presses wherever it is in the snow, so feet print, paws print, and shins plough. */
static void tread_with_limbs(gh_accumulation *accumulation, const gh_mover *mover, const mat4s *placement,
                             double seconds)
{
    gh_stance stance = gh_stance_at(mover, seconds);
    vec3s ahead = glms_vec3(placement->col[1]);
    for (size_t i = 0; i < mover->skin->joint_count; i++) {
        const gh_joint *joint = &mover->skin->joints[i], *parent = &mover->skin->joints[joint->parent];
        vec3s end = joint_at(&stance, placement, i), start = joint_at(&stance, placement, joint->parent);
        if (parent->radius > 0 && joint != parent)
            press(accumulation, (gh_press){.from = start,
                                           .to = end,
                                           .radius = gh_min(parent->radius, joint->radius > 0 ? joint->radius : 1)});
        if (!joint->tip)
            continue;
        /* A foot goes on from its last joint, the way that its bone points or else the way that its owner faces. */
        double radius = joint->radius > 0 ? joint->radius : parent->radius;
        vec3s bone = glms_vec3_sub(end, start), way = gh_along(gh_vec3(bone.x, bone.y, 0), ahead, 2 * fabsf(bone.z));
        end.z -= (float)CONTACT;
        vec3s toe = gh_along(end, way, 1.2 * radius / gh_max(glms_vec3_norm(way), 1e-6));
        press(accumulation, (gh_press){.from = end, .to = toe, .radius = radius, .flat = true});
    }
}

static void tread_with_wheels(gh_accumulation *accumulation, const gh_mover *mover, const mat4s *now,
                              const mat4s *before)
{
    gh_box body = mover->body;
    for (int wheel = 0; wheel < 2 * mover->wheel_tracks; wheel++) {
        double side = mover->wheel_tracks == 1 ? 0.5 : wheel / 2 ? 0.93 : 0.07;
        vec3s hub = gh_vec3(gh_mix(body.min.x, body.max.x, side), gh_mix(body.min.y, body.max.y, wheel % 2 ? 0.8 : 0.2),
                            body.min.z + TYRE_HALF_WIDTH);
        press(accumulation, (gh_press){.from = gh_transform_point(before, hub),
                                       .to = gh_transform_point(now, hub),
                                       .radius = TYRE_HALF_WIDTH * mover->wheel_tracks / 2,
                                       .flat = true});
    }
}

void gh_movers_tread(gh_accumulation *accumulation, double seconds)
{
    if (!accumulation->near.grid.size)
        return;
    GH_EACH (mover, accumulation->replay.history->movers) {
        gh_route_point point = gh_route_at(&mover->path, seconds),
                       earlier = gh_route_at(&mover->path, seconds - GH_STEP_SECONDS);
        bool moves = point.distance != earlier.distance || point.heading != earlier.heading;
        if (!moves && (!mover->skin || accumulation->steps % IDLE_STEPS))
            continue;
        mat4s now = gh_route_placement(&point), before = gh_route_placement(&earlier);
        if (mover->skin)
            tread_with_limbs(accumulation, mover, &now, seconds);
        else if (mover->wheel_tracks)
            tread_with_wheels(accumulation, mover, &now, &before);
        else
            gh_snow_cover_with(&accumulation->near, &now, mover->body, 0);
    }
}
