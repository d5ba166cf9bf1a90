/* The numbers that shading is written in.
 *
 * A `real` is a struct, so C's operators do not apply to it: from interpolation to the tone map, every kernel goes
 * through the few operations below. That lets the same kernels be built over intervals, to bound what a correct GPU
 * may draw, by replacing this section alone. See "Bounds" in docs/architecture.md. */
#ifndef GH_SHADE_KERNEL_REAL_H
#define GH_SHADE_KERNEL_REAL_H

#include "base/linear.h"
#include "base/simd.h"

typedef struct {
    vf value;
} real;

#define REAL_OPERATION(name, parameters, result) \
    GH_INLINE real real_##name parameters        \
    {                                            \
        return (real){result};                   \
    }

/* clang-format off */
REAL_OPERATION(of, (vf x), x)
REAL_OPERATION(add, (real a, real b), a.value + b.value)
REAL_OPERATION(sub, (real a, real b), a.value - b.value)
REAL_OPERATION(mul, (real a, real b), a.value * b.value)
REAL_OPERATION(div, (real a, real b), a.value / b.value)
REAL_OPERATION(min, (real a, real b), vf_min(a.value, b.value))
REAL_OPERATION(max, (real a, real b), vf_max(a.value, b.value))
REAL_OPERATION(mix, (real a, real b, real weight), vf_mix(a.value, b.value, weight.value))
REAL_OPERATION(square, (real x), x.value * x.value)
REAL_OPERATION(sqrt, (real x), vf_sqrt(x.value))
REAL_OPERATION(exp2, (real x), vf_exp2(x.value))
REAL_OPERATION(log2, (real x), vf_log2(x.value))
REAL_OPERATION(select, (vi mask, real a, real b), vf_select(mask, a.value, b.value))
REAL_OPERATION(if_above, (real x, float limit, real a, real b), vf_select(x.value > limit, a.value, b.value))
/* clang-format on */

/* For skipping work that would change nothing. */
GH_INLINE bool real_any_positive(real x)
{
    return vi_signs(x.value > 0);
}

/* All that follows is made of the operations above. */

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

/* For x > 0. */
GH_INLINE real real_pow(real x, float power)
{
    return real_exp2(real_times(real_log2(x), power));
}

/* A colour or a vector. */
typedef struct {
    real c[3];
} real3;

GH_INLINE real3 real3_constant(vec3s v)
{
    return (real3){{real_constant(v.x), real_constant(v.y), real_constant(v.z)}};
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

GH_INLINE real real3_length_squared(real3 v)
{
    return real_add(real_add(real_square(v.c[0]), real_square(v.c[1])), real_square(v.c[2]));
}

/* Zero stays zero. */
GH_INLINE real3 real3_unit(real3 v)
{
    return real3_scale(v, real_div(real_constant(1), real_sqrt(real_at_least(real3_length_squared(v), 1e-30f))));
}

#endif
