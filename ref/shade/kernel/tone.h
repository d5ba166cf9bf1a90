/* Tone curves and the sRGB transfer functions. */
#ifndef GH_SHADE_KERNEL_TONE_H
#define GH_SHADE_KERNEL_TONE_H

#include "ref/shade/kernel/real.h"

GH_INLINE real tone_reinhard(real x, float white)
{
    return real_div(real_mul(x, real_plus(real_times(x, 1 / (white * white)), 1)), real_plus(x, 1));
}

/* Hable's curve with A = 0.22, B = 0.3, C = 0.1, D = 0.2, E = 0.01 and F = 0.3, after an exposure bias of 2. */
GH_INLINE real hable(real x)
{
    real ax = real_times(x, 0.88f);
    real above = real_plus(real_mul(x, real_plus(ax, 0.06f)), 0.002f),
         below = real_plus(real_mul(x, real_plus(ax, 0.6f)), 0.06f);
    return real_plus(real_div(above, below), -0.01f / 0.3f);
}

GH_INLINE real tone_filmic(real x, float white)
{
    return real_div(hable(x), hable(real_constant(white)));
}

GH_INLINE real3 by_matrix(const vec3s rows[3], real3 v)
{
    return (real3){{real3_dot(real3_constant(rows[0]), v), real3_dot(real3_constant(rows[1]), v),
                    real3_dot(real3_constant(rows[2]), v)}};
}

GH_INLINE real aces_curve(real x)
{
    return real_div(real_plus(real_mul(x, real_plus(x, 0.0245786f)), -0.000090537f),
                    real_plus(real_mul(x, real_plus(real_times(x, 0.983729f), 0.4329510f)), 0.238081f));
}

/* Hill's fit of the ACES transforms, brightened by 1 / 0.6 as three.js does. */
GH_INLINE real3 tone_aces(real3 color)
{
    static const vec3s into[3] = {
        {{0.59719f, 0.35458f, 0.04823f}}, {{0.07600f, 0.90834f, 0.01566f}}, {{0.02840f, 0.13383f, 0.83777f}}};
    static const vec3s back[3] = {
        {{1.60475f, -0.53108f, -0.07367f}}, {{-0.10208f, 1.10813f, -0.00605f}}, {{-0.00327f, -0.07276f, 1.07602f}}};
    color = by_matrix(into, real3_scale(color, real_constant(1 / 0.6f)));
    for (int c = 0; c < 3; c++)
        color.c[c] = REAL_RISING(color.c[c], aces_curve(color.c[c]));
    return by_matrix(back, color);
}

/* For x from 0 to 1. The power is a polynomial in the fourth root, within 3e-6 of the curve. */
GH_INLINE real srgb_encode(real x)
{
    static const float terms[] = {0.0617343075f, -0.294247637f, 0.621002284f,  -0.825280017f,
                                  1.35457265f,   0.141958263f,  -0.0597390114f};
    real root = real_sqrt(real_sqrt(x)), curve = real_constant(terms[0]);
    for (size_t i = 1; i < sizeof terms / sizeof *terms; i++)
        curve = real_plus(real_mul(curve, root), terms[i]);
    return real_if_above(x, 0.0031308f, curve, real_times(x, 12.92f));
}

GH_INLINE real srgb_decode(real x)
{
    return real_if_above(x, 0.04045f, real_pow(real_times(real_plus(x, 0.055f), 1 / 1.055f), 2.4f),
                         real_times(x, 1 / 12.92f));
}

#endif
