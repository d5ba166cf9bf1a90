#include "ref/world/discs.h"

/* A disc's hold on the distant light grows from 0 to 1 between these pitches. The light comes from it above 0.5. */
#define HOLD_BEGINS (-9.0)
#define HOLD_IS_WHOLE 4.0

/* A lower light would cast shadows longer than any map. */
#define LOWEST_PITCH 2.0

/* The share of its full light that a new moon still gives, so that shapes can be read. */
#define NEW_MOON_LIGHT 0.15

mat4s gh_sky_turn(const gh_sky_pose *pose)
{
    return glms_mat4_mul(gh_turn(GH_AXIS_Y, -pose->angle), gh_turn(GH_AXIS_Z, -pose->look.heading));
}

double gh_phase_angle(gh_phases phases, double days)
{
    if (phases.period <= 0)
        return 0;
    return 360 * (gh_fraction((days - phases.full_at) / phases.period + 0.5) - 0.5);
}

/* There is one distant light, and it cannot swing from the sun to the moon without coming from neither. So it fades out
 * as one disc sets, and in again at the next. */
void gh_light_from_disc(const gh_sky_rules *rules, const gh_day_group *group, double time, double days,
                        gh_lighting *lighting)
{
    bool any_shines = false;
    double unclaimed = 1;
    for (size_t i = 0; i < group->objects.count; i++) {
        const gh_sky_object *object = &group->objects.items[i];
        if (!object->shines)
            continue;
        any_shines = true;
        gh_sky_pose pose = rules->pose(group, i, time);
        vec3s towards = glms_mat4_mulv3(gh_sky_turn(&pose), object->centre, 0);
        double pitch = gh_heading_of(towards.z, sqrt((double)towards.x * towards.x + (double)towards.y * towards.y));
        double shown = pose.visible ? gh_ramp(1, 0.5, pose.look.amount[GH_TRANSPARENCY]) : 0;
        double hold = shown * gh_ramp(HOLD_BEGINS, HOLD_IS_WHOLE, pitch);
        if (hold <= 0.5) {
            unclaimed *= gh_smoothstep(0.5, 0, hold);
            continue;
        }
        double lit_share = (1 + gh_cos(gh_phase_angle(object->phases, days))) / 2;
        double lit = gh_mix(NEW_MOON_LIGHT, 1, lit_share);
        lighting->sun_heading = gh_heading_of(towards.x, towards.y);
        lighting->sun_pitch = gh_max(pitch, LOWEST_PITCH);
        lighting->sun_brightness *= unclaimed * gh_smoothstep(0.5, 1, hold) * lit;
        return;
    }
    if (any_shines)
        lighting->sun_brightness = 0;
}
