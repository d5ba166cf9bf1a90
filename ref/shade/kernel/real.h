/* The numbers that shading is written in.
 *
 * A `real` is a struct, so C's operators do not apply to it: from interpolation to the tone map, every stage
 * goes through a few operations. The stages are built once over values, to draw, and once over intervals, to bound what
 * a correct GPU may draw; STAGE(name) keeps their symbols apart. Most operations mean what they say. The others:
 *
 *   real_div(a, b)                  for b > 0
 *   real_mix(a, b, weight)          for a weight from 0 to 1
 *   real_if_above(x, limit, a, b)   a where x > limit, and b elsewhere
 *   real_around(x, radius)          x, which a GPU may have off by the radius
 *   real_hull(a, b)                 a, for which a GPU may have b or anything between
 *   real_known_within(x, a, b)      x, which cannot lie outside these, though its interval has grown past them
 *   REAL_RISING(x, expression)      the expression, which never falls as the variable x grows; without that knowledge,
 *                                   each mention of x would widen the result
 *   real_low(x), real_high(x)       the ends, as plain vectors
 */
#ifndef GH_SHADE_KERNEL_REAL_H
#define GH_SHADE_KERNEL_REAL_H

#include "base/simd_vector.h"

#ifdef GH_BOUNDS
#include "ref/shade/kernel/bounds/interval.h"
#else
#include "ref/shade/kernel/value.h"
#endif

/* For skipping work that would change nothing. */
GH_INLINE bool real_any_positive(real x)
{
    return vf_above(real_high(x), vf_splat(0));
}

GH_INLINE real real_constant(float x)
{
    return real_of(vf_splat(x));
}

GH_INLINE real real_times(real x, float factor)
{
    return real_mul(x, real_constant(factor));
}

GH_INLINE real real_plus(real x, float addend)
{
    return real_add(x, real_constant(addend));
}

GH_INLINE real real_one_minus(real x)
{
    return real_sub(real_constant(1), x);
}

/* NaN becomes `least`. */
GH_INLINE real real_at_least(real x, float least)
{
    return real_max(x, real_constant(least));
}

GH_INLINE real real_clamp(real x, float least, float most)
{
    return real_min(real_at_least(x, least), real_constant(most));
}

GH_INLINE real real_abs(real x)
{
    return real_at_least(real_max(x, real_sub(real_constant(0), x)), 0);
}

/* The middle of an interval, and how far its ends are from that. */
GH_INLINE vf real_middle(real x)
{
    return BOUNDING ? (real_low(x) + real_high(x)) * 0.5f : real_low(x);
}

GH_INLINE vf real_radius(real x)
{
    return BOUNDING ? (real_high(x) - real_low(x)) * 0.5f : vf_splat(0);
}

/* x, which a GPU may have off by the radius on top of what it had. */
GH_INLINE real real_widened(real x, vf radius)
{
    return BOUNDING ? real_add(x, real_around(vf_splat(0), radius)) : x;
}

/* For x > 0. */
GH_INLINE real real_pow(real x, float power)
{
    return real_exp2(real_times(real_log2(x), power));
}

/* For t from 0 to 1. */
GH_INLINE real real_smoothstep(real t)
{
    return REAL_RISING(t, real_mul(real_square(t), real_plus(real_times(t, -2), 3)));
}

/* A colour or a vector. */
typedef struct {
    real c[3];
} real3;

GH_INLINE real3 real3_constant(vec3s v)
{
    return (real3){{real_constant(v.x), real_constant(v.y), real_constant(v.z)}};
}

GH_INLINE real3 real3_all(real x)
{
    return (real3){{x, x, x}};
}

GH_INLINE real3 real3_of(vf3 v)
{
    return (real3){{real_of(v.c[0]), real_of(v.c[1]), real_of(v.c[2])}};
}

GH_INLINE vf3 real3_middle(real3 v)
{
    return (vf3){{real_middle(v.c[0]), real_middle(v.c[1]), real_middle(v.c[2])}};
}

/* Of a ball that holds it. */
GH_INLINE vf real3_radius(real3 v)
{
    return BOUNDING ? vf3_length((vf3){{real_radius(v.c[0]), real_radius(v.c[1]), real_radius(v.c[2])}}) : vf_splat(0);
}

GH_INLINE real real3_largest(real3 v)
{
    return real_max(real_max(v.c[0], v.c[1]), v.c[2]);
}

GH_INLINE real3 real3_add(real3 a, real3 b)
{
    return (real3){{real_add(a.c[0], b.c[0]), real_add(a.c[1], b.c[1]), real_add(a.c[2], b.c[2])}};
}

GH_INLINE real3 real3_sub(real3 a, real3 b)
{
    return (real3){{real_sub(a.c[0], b.c[0]), real_sub(a.c[1], b.c[1]), real_sub(a.c[2], b.c[2])}};
}

GH_INLINE real3 real3_mul(real3 a, real3 b)
{
    return (real3){{real_mul(a.c[0], b.c[0]), real_mul(a.c[1], b.c[1]), real_mul(a.c[2], b.c[2])}};
}

GH_INLINE real3 real3_scale(real3 v, real factor)
{
    return real3_mul(v, (real3){{factor, factor, factor}});
}

GH_INLINE real3 real3_mix(real3 a, real3 b, real weight)
{
    return (real3){
        {real_mix(a.c[0], b.c[0], weight), real_mix(a.c[1], b.c[1], weight), real_mix(a.c[2], b.c[2], weight)}};
}

GH_INLINE real3 real3_clamp(real3 v, float least, float most)
{
    return (real3){{real_clamp(v.c[0], least, most), real_clamp(v.c[1], least, most), real_clamp(v.c[2], least, most)}};
}

GH_INLINE real real3_dot(real3 a, real3 b)
{
    return real_add(real_add(real_mul(a.c[0], b.c[0]), real_mul(a.c[1], b.c[1])), real_mul(a.c[2], b.c[2]));
}

GH_INLINE real3 real3_cross(real3 a, real3 b)
{
    return real3_sub(real3_mul((real3){{a.c[1], a.c[2], a.c[0]}}, (real3){{b.c[2], b.c[0], b.c[1]}}),
                     real3_mul((real3){{a.c[2], a.c[0], a.c[1]}}, (real3){{b.c[1], b.c[2], b.c[0]}}));
}

GH_INLINE real real3_length_squared(real3 v)
{
    return real_add(real_add(real_square(v.c[0]), real_square(v.c[1])), real_square(v.c[2]));
}

/* Zero stays zero. */
GH_INLINE real3 real3_unit(real3 v)
{
#ifdef GH_BOUNDS
    return (real3){{real_share_of_length(v.c[0], v.c[1], v.c[2]), real_share_of_length(v.c[1], v.c[2], v.c[0]),
                    real_share_of_length(v.c[2], v.c[0], v.c[1])}};
#else
    return real3_scale(v, real_div(real_constant(1), real_sqrt(real_at_least(real3_length_squared(v), 1e-30f))));
#endif
}

#endif
