/* The terms of the metallic-roughness model. A cosine is from 0 to 1, and alpha is the square of the roughness. */
#ifndef GH_SHADE_KERNEL_BRDF_H
#define GH_SHADE_KERNEL_BRDF_H

#include "ref/frame/environment/reflectance.h"
#include "ref/shade/kernel/real.h"

/* Schlick's weight of the reflectance at a grazing angle. */
GH_INLINE real schlick(real cosine)
{
    real rest = real_one_minus(cosine);
    return real_mul(real_square(real_square(rest)), rest);
}

/* Karis's fit of it, which three.js has. */
GH_INLINE real schlick_by_exp2(real cosine)
{
    return real_exp2(real_mul(real_plus(real_times(cosine, -5.55473f), -6.98316f), cosine));
}

GH_INLINE real smith_root(real alpha_squared, real cosine)
{
    return real_sqrt(real_mix(real_square(cosine), real_constant(1), alpha_squared));
}

/* Smith's height-correlated visibility (Heitz, 2014), times N . L. */
GH_INLINE real smith_visibility(real alpha_squared, real to_light, real to_view, real view_root)
{
    real sum = real_add(real_mul(to_light, view_root), real_mul(to_view, smith_root(alpha_squared, to_light)));
    return real_div(real_times(to_light, 0.5f), real_at_least(sum, 1e-6f));
}

/* Trowbridge and Reitz's distribution, or GGX, times pi. It takes the squared sine of the angle from the normal, since
 * the cosine has no bits left near a highlight. A GPU's has none either, and is off by this much. */
#define COSINE_ERROR 4e-7f

GH_INLINE real ggx_distribution(real alpha_squared, real sine_squared)
{
    sine_squared = real_clamp(real_widened(sine_squared, vf_splat(COSINE_ERROR)), 0, 1);
    return real_div(alpha_squared, real_square(real_mix(sine_squared, real_constant(1), alpha_squared)));
}

/* The specular lobe's albedo, and the same weighted by Schlick's factor. */
typedef struct {
    real whole, grazing;
} lobe_albedo;

GH_INLINE lobe_albedo lobe_albedo_at(const gh_reflectance_table *table, vf roughness, vf facing)
{
    float last = (float)(table->size - 1);
    vf x = vf_clamp(roughness * table->scale - table->offset, 0, last),
       y = vf_clamp(facing * table->scale - table->offset, 0, last);
    vi column = vf_truncate(x), row = vf_truncate(y), upper[4], lower[4];
    _Alignas(vf) uint32_t at[LANES];
    vi_store(at, row * (GH_REFLECTANCE_SIDE + 1) + column);
    vi_gather_quads((const char *)table->entries[0], sizeof(vec2s), at, upper);
    vi_gather_quads((const char *)table->entries[1], sizeof(vec2s), at, lower);
    vf across = x - vi_to_float(column), down = y - vi_to_float(row), mixed[2];
    for (int k = 0; k < 2; k++)
        mixed[k] = vf_mix(vf_mix((vf)upper[k], (vf)upper[2 + k], across),
                          vf_mix((vf)lower[k], (vf)lower[2 + k], across), down);
    return (lobe_albedo){real_of(mixed[0]), real_of(mixed[1])};
}

/* `error` is of the engine's own table, as a share of each entry. */
GH_INLINE lobe_albedo lobe_albedo_of(const gh_reflectance_table *table, real roughness, real facing, float error)
{
    lobe_albedo albedo = lobe_albedo_at(table, real_low(roughness), real_low(facing));
    for (int corner = 1; corner < 4 && BOUNDING; corner++) {
        lobe_albedo other = lobe_albedo_at(table, corner & 1 ? real_high(roughness) : real_low(roughness),
                                           corner & 2 ? real_high(facing) : real_low(facing));
        albedo = (lobe_albedo){real_hull(albedo.whole, other.whole), real_hull(albedo.grazing, other.grazing)};
    }
    return (lobe_albedo){real_widened(albedo.whole, real_high(albedo.whole) * error),
                         real_widened(albedo.grazing, real_high(albedo.grazing) * 2 * error)};
}

/* The light that leaves after one bounce, for the reflectances head on and at a grazing angle. */
GH_INLINE real single_scattering(lobe_albedo albedo, real head_on, real grazing)
{
    return real_add(real_mul(head_on, albedo.whole), real_mul(real_sub(grazing, head_on), albedo.grazing));
}

/* And after any number of them (Fdez-Aguera, 2019). */
GH_INLINE real multiple_scattering(lobe_albedo albedo, real head_on, real grazing)
{
    real mean = real_plus(real_times(head_on, 20.0f / 21), 1.0f / 21);
    return real_div(single_scattering(albedo, head_on, grazing),
                    real_mix(real_constant(1), albedo.whole, real_min(mean, real_constant(1))));
}

/* Turquin's (2019) factor for the same, which scales the lobe. */
GH_INLINE real energy_compensation(lobe_albedo albedo, real head_on)
{
    return real_plus(real_mul(head_on, real_plus(real_div(real_constant(1), albedo.whole), -1)), 1);
}

/* What gets into a crevice, with the bounces between its walls (Jimenez et al., 2016). */
GH_INLINE real bounced_visibility(real open, real albedo)
{
    real by_albedo = real_plus(real_mul(real_plus(real_times(open, 2.0404f), -4.7951f), open), 2.7552f);
    real rest = real_plus(real_mul(real_plus(real_times(open, -0.3324f), 0.6417f), open), 0.6903f);
    return real_mul(open, real_at_least(real_add(real_mul(albedo, by_albedo), rest), 1));
}

/* Occlusion of the specular lobe (Lagarde and de Rousiers, 2014). */
GH_INLINE real specular_visibility(real open, real facing, real roughness)
{
    real power = real_exp2(real_plus(real_times(roughness, -16), -1));
    real raised = real_exp2(real_mul(real_log2(real_at_least(real_add(facing, open), 1e-9f)), power));
    return real_clamp(real_add(raised, real_plus(open, -1)), 0, 1);
}

#endif
