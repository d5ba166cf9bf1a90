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

/* Wrensch's fit of the sigmoid in Sobotka's AgX, of a logarithm from 0 to 1. */
GH_INLINE real agx_sigmoid(real x)
{
    static const float terms[] = {15.5f, -40.14f, 31.96f, -6.868f, 0.4298f, 0.1191f, -0.00232f};
    real sum = real_constant(terms[0]);
    for (size_t i = 1; i < sizeof terms / sizeof *terms; i++)
        sum = real_plus(real_mul(sum, x), terms[i]);
    return sum;
}

/* With Rec. 2020's primaries, as in Blender, Filament and three.js. The first matrix goes to those and insets them. */
GH_INLINE real3 tone_agx(real3 color)
{
    static const vec3s into[3] = {{{0.5448121f, 0.3737974f, 0.0813810f}},
                                  {{0.1404193f, 0.7541078f, 0.1053967f}},
                                  {{0.0888171f, 0.1788598f, 0.7323154f}}};
    static const vec3s outset[3] = {{{1.1271006f, -0.1106066f, -0.0164939f}},
                                    {{-0.1413298f, 1.1578237f, -0.0164939f}},
                                    {{-0.1413298f, -0.1106066f, 1.2519364f}}};
    static const vec3s back[3] = {
        {{1.6605f, -0.5876f, -0.0728f}}, {{-0.1246f, 1.1329f, -0.0083f}}, {{-0.0182f, -0.1006f, 1.1187f}}};
    color = by_matrix(into, color);
    for (int c = 0; c < 3; c++) {
        real stops = real_log2(real_at_least(color.c[c], 1e-10f));
        real share = real_clamp(real_times(real_plus(stops, 12.47393f), 1 / 16.5f), 0, 1);
        color.c[c] = REAL_RISING(share, agx_sigmoid(share));
    }
    color = by_matrix(outset, color);
    for (int c = 0; c < 3; c++)
        color.c[c] = real_pow(real_at_least(color.c[c], 1e-9f), 2.2f);
    return by_matrix(back, color);
}

/* One channel of Khronos's PBR Neutral, given the least and the most of the other two. */
GH_INLINE real neutral_channel(real own, real least, real most)
{
    const float knee = 0.76f, rest = 1 - knee;
    real low = real_min(real_min(own, least), real_constant(0.08f));
    real offset = real_sub(low, real_times(real_square(low), 6.25f));
    real peak = real_at_least(real_sub(real_max(own, most), offset), knee);
    real squeezed = real_one_minus(real_div(real_constant(rest * rest), real_plus(peak, rest - knee)));
    real kept = real_div(real_constant(1), real_plus(real_times(real_sub(peak, squeezed), 0.15f), 1));
    return real_mix(squeezed, real_div(real_mul(real_sub(own, offset), squeezed), peak), kept);
}

/* A channel rises with itself, and falls as the least of the others rises. The most of them may sway it either way. */
GH_INLINE real3 tone_neutral(real3 color)
{
    real3 toned;
    for (int c = 0; c < 3; c++) {
        real own = color.c[c], next = color.c[(c + 1) % 3], last = color.c[(c + 2) % 3];
        real least = real_min(next, last), most = real_max(next, last);
        toned.c[c] = neutral_channel(real_of(real_low(own)), real_of(real_high(least)), real_of(real_high(most)));
        for (int corner = 1; corner < 4 && BOUNDING; corner++)
            toned.c[c] = real_hull(toned.c[c], neutral_channel(real_of(corner & 1 ? real_high(own) : real_low(own)),
                                                               real_of(corner & 1 ? real_low(least) : real_high(least)),
                                                               real_of(corner & 2 ? real_low(most) : real_high(most))));
    }
    return toned;
}

/* Hejl and Burgess-Dawson's fit of a film's response, which has a gamma of 2.2 in it. */
GH_INLINE real tone_cineon(real x)
{
    x = real_at_least(real_plus(x, -0.004f), 1e-9f);
    real steep = real_times(x, 6.2f);
    return real_pow(
        real_div(real_mul(x, real_plus(steep, 0.5f)), real_plus(real_mul(x, real_plus(steep, 1.7f)), 0.06f)), 2.2f);
}

/* Babylon.js's standard curve. */
GH_INLINE real tone_exponential(real x)
{
    return real_one_minus(real_exp2(real_times(x, -1.590579f)));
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

/* A gamma of 0 stands for sRGB. */
GH_INLINE real display_encode(real x, float gamma)
{
    return gamma != 0 ? real_pow(real_at_least(x, 1e-20f), 1 / gamma) : REAL_RISING(x, srgb_encode(x));
}

GH_INLINE real srgb_decode(real x)
{
    return real_if_above(x, 0.04045f, real_pow(real_times(real_plus(x, 0.055f), 1 / 1.055f), 2.4f),
                         real_times(x, 1 / 12.92f));
}

#endif
