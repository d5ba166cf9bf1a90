/* A light rig: what an area changes about the light of its hour, and how that light meets the stage. */
#ifndef GH_WORLD_RIG_H
#define GH_WORLD_RIG_H

#include "ref/world/parameters.h"
#include "ref/world/sky.h"

typedef GH_LIST(const char *) gh_name_list;

/* The heading and pitch are towards it. */
typedef struct {
    double heading, pitch, brightness;
    vec3s color;
} gh_distant_light;

/* All that a rig sets beyond a keyframe's lighting. */
typedef struct {
    gh_distant_light moon;
    vec3s sky_top, sky_horizon; /* drawn only in a slot */
    gh_height_fog height_fog;
    double white; /* of the tone curve; NaN for the scene's */
} gh_rig_light;

/* A number or a colour that is NaN is left as the hour has it. */
typedef struct {
    bool exists;
    gh_distant_light sun, moon;
    double ambient_brightness, fog_density, white;
    vec3s ambient_color, fog_color, sky_top, sky_horizon;
    gh_height_fog height_fog;

    bool sun_shadows, moon_shadows, geometry_casts, shells_cast;
    int shadow_size;
    double shadow_distance;
    double shadow_blend; /* the share of each cascade's depth over which it gives way to the next */

    bool keeps_bake; /* the stage is unlit, but for these materials */
    gh_name_list lit_surfaces;
    double bake_mix;
    bool catcher, lit_props;
    const char *post_lights; /* a material; may be NULL */
} gh_rig;

/* One that changes nothing. */
gh_rig gh_empty_rig(void);

/* Puts the sun at that point, shining at the origin. */
void gh_aim_sun(gh_rig *rig, vec3s from);

/* The presets for night, dawn, day and dusk, blended for a time of day. */
void gh_phase_light(const gh_world_parameters *parameters, double time, bool linear, gh_lighting *lighting,
                    gh_rig_light *more);

void gh_rig_apply(const gh_rig *rig, gh_lighting *lighting, gh_rig_light *more);

static inline bool gh_rig_has_shadows(const gh_rig *rig)
{
    return rig->sun_shadows || rig->moon_shadows || rig->post_lights;
}

#endif
