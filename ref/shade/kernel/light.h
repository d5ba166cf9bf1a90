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

/* The irradiance at each fragment, from the ambient light, the sun and the point lights. */
void STAGE(gh_gather_light)(gh_tile_work *work, real3 *light);

#endif
