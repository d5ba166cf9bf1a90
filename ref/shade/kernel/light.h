/* The light that reaches a batch, for the shading models. */
#ifndef GH_SHADE_KERNEL_LIGHT_H
#define GH_SHADE_KERNEL_LIGHT_H

#include "ref/shade/kernel/fragments.h"

GH_INLINE real3 sunlight(const gh_lighting *lighting)
{
    return real3_constant(gh_scaled(lighting->sun_color, lighting->sun_brightness));
}

GH_INLINE vec3s ambient_light(const gh_lighting *lighting)
{
    return gh_scaled(lighting->ambient_color, lighting->ambient_brightness);
}

GH_INLINE bool gh_light_falls_on(const gh_light *light, const gh_surface *surface)
{
    return !(surface->actor ? light->stage_only : light->actors_only);
}

/* The irradiance from a hemispheric light, whose sky is against its direction. */
GH_INLINE real3 hemisphere_light(const gh_light *light, real3 normal)
{
    real skyward =
        real_clamp(real_plus(real3_dot(normal, real3_constant(gh_scaled(light->direction, -0.5))), 0.5f), 0, 1);
    return real3_mix(real3_constant(light->ground_color), real3_constant(light->color), skyward);
}

/* The irradiance at each fragment, from all of the frame's light. */
void STAGE(gh_gather_light)(gh_tile_work *work, real3 *light);

/* A point or directional light at each vector of a batch. */
typedef struct {
    real3 to_light[BATCH];
    real facing[BATCH];   /* N . L, from 0 */
    real strength[BATCH]; /* the share of its colour that gets there; where that is 0, the others may be unset */
} gh_arrival;

void STAGE(gh_find_arrival)(const gh_tile_work *work, const gh_light *light, const real3 *normals, gh_arrival *out);

#endif
