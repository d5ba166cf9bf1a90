/* How a point light weakens: a window that closes at its range, a function of the distance, and a spotlight's cone. */
#ifndef GH_SHADE_KERNEL_FALLOFF_H
#define GH_SHADE_KERNEL_FALLOFF_H

#include "ref/frame/frame.h"
#include "ref/shade/kernel/real.h"

/* A light as the frame's conventions have it. */
typedef struct {
    gh_fade fade;
    gh_cone cone;
    bool is_spot, is_polynomial, is_capped;
    float range_squared, per_range_squared, falloff, cone_outer, per_cone_width;
    vec3s attenuation;
} falloff_terms;

GH_INLINE falloff_terms falloff_terms_of(const gh_light *light, const gh_shading_conventions *conventions)
{
    gh_cone cone = gh_cone_of(light, conventions);
    float cone_inner = cone == GH_CONE_RIM || cone == GH_CONE_GAUSSIAN ? 1 : light->cos_inner;
    return (falloff_terms){.fade = gh_fade_of(light, conventions),
                           .cone = cone,
                           .is_spot = light->cos_inner > light->cos_outer,
                           .is_polynomial = !glms_vec3_eq(light->attenuation, 0),
                           .is_capped = conventions->caps_gain,
                           .range_squared = light->range * light->range,
                           .per_range_squared = 1 / (light->range * light->range),
                           .falloff = light->falloff,
                           .cone_outer = light->cos_outer,
                           .per_cone_width = 1 / (cone_inner - light->cos_outer),
                           .attenuation = light->attenuation};
}

/* Exactly 0 out of range. */
GH_INLINE real light_window(real distance_squared, float per_range_squared)
{
    return real_square(real_at_least(real_one_minus(real_square(real_times(distance_squared, per_range_squared))), 0));
}

/* The same for any kind of fade. */
GH_INLINE real light_fade(const falloff_terms *light, real distance_squared)
{
    if (light->fade == GH_FADE_SMOOTH)
        return light_window(distance_squared, light->per_range_squared);
    real reach = real_times(distance_squared, light->per_range_squared), within = real_constant(1);
    if (light->fade == GH_FADE_GLTF)
        return real_at_least(real_one_minus(real_square(reach)), 0);
    if (light->fade == GH_FADE_RAMP)
        within = real_pow(real_at_least(real_one_minus(real_sqrt(reach)), 1e-9f), light->falloff);
    return light->fade == GH_FADE_NONE
               ? within
               : real_if_above(distance_squared, light->range_squared, real_constant(0), within);
}

GH_INLINE real light_attenuation(const falloff_terms *light, real inverse_distance)
{
    real nearness = real_clamp(inverse_distance, 1e-30f, 100);
    if (light->is_polynomial) {
        real distance = real_div(real_constant(1), real_at_least(nearness, 1e-12f));
        real slope = real_plus(real_times(distance, light->attenuation.z), light->attenuation.y);
        return real_div(real_constant(1),
                        real_at_least(real_plus(real_mul(slope, distance), light->attenuation.x), 1e-9f));
    }
    if (light->fade == GH_FADE_RAMP)
        return real_constant(1);
    real gain = light->falloff == 1   ? nearness
                : light->falloff == 2 ? real_square(nearness)
                                      : real_pow(nearness, light->falloff);
    return light->is_capped ? real_min(gain, real_constant(100)) : gain;
}

/* The cosine is of the angle from a spotlight's axis. */
GH_INLINE real light_cone(const falloff_terms *light, real cosine)
{
    const float log2_of_100 = 6.64385619f;
    real t = real_times(real_plus(cosine, -light->cone_outer), light->per_cone_width);
    if (light->cone == GH_CONE_GAUSSIAN)
        return real_exp2(real_clamp(real_times(real_plus(t, -1), log2_of_100), -40, 0));
    t = real_clamp(t, 0, 1);
    return light->cone == GH_CONE_SQUARED ? real_square(t) : light->cone == GH_CONE_SMOOTH ? real_smoothstep(t) : t;
}

#endif
