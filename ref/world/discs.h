/* The sun and the moons of an authored sky: where they stand, their phases, and the light that comes from them. */
#ifndef GH_WORLD_DISCS_H
#define GH_WORLD_DISCS_H

#include "ref/world/rules.h"

/* Turns a sky object's mesh to its place. */
mat4s gh_sky_turn(const gh_sky_pose *pose);

/* The angle at a moon between the sun and the viewer, in degrees: 0 when full, and negative while it waxes. */
double gh_phase_angle(gh_phases phases, double days);

/* Aims the keyframes' distant light at the first shining object that is up. A group with none is left alone. */
void gh_light_from_disc(const gh_sky_rules *rules, const gh_day_group *group, double time, double days,
                        gh_lighting *lighting);

#endif
