/* A `real` as one value: the build that draws. real.h says what each operation means. */
#ifndef GH_SHADE_KERNEL_VALUE_H
#define GH_SHADE_KERNEL_VALUE_H

#include "base/simd.h"

#define STAGE(name) KERNEL(name)
enum { BOUNDING = false };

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
REAL_OPERATION(hull, (real a, real b), ((void)b, a.value))
REAL_OPERATION(mix, (real a, real b, real weight), vf_mix(a.value, b.value, weight.value))
REAL_OPERATION(square, (real x), x.value * x.value)
REAL_OPERATION(sqrt, (real x), vf_sqrt(x.value))
REAL_OPERATION(exp2, (real x), vf_exp2(x.value))
REAL_OPERATION(log2, (real x), vf_log2(x.value))
REAL_OPERATION(select, (vi mask, real a, real b), vf_select(mask, a.value, b.value))
REAL_OPERATION(if_above, (real x, float limit, real a, real b), vf_select(x.value > limit, a.value, b.value))
REAL_OPERATION(around, (vf x, vf radius), ((void)radius, x))
REAL_OPERATION(known_within, (real x, float least, float most), ((void)least, (void)most, x.value))
/* clang-format on */

#define REAL_RISING(x, expression) ((void)(x), expression)

GH_INLINE vf real_low(real x)
{
    return x.value;
}

GH_INLINE vf real_high(real x)
{
    return x.value;
}

#endif
