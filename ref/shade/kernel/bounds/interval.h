/* A `real` as the interval that holds every value it could have: the build that bounds. real.h says what each
 * operation means. The floats' own rounding is far below any precision, so it is not directed. */
#ifndef GH_SHADE_KERNEL_BOUNDS_INTERVAL_H
#define GH_SHADE_KERNEL_BOUNDS_INTERVAL_H

#include "base/simd.h"

#define STAGE(name) KERNEL(name##_bounds)
enum { BOUNDING = true };

typedef struct {
    vf low, high;
} real;

#define REAL_OPERATION(name, parameters, low, high) \
    GH_INLINE real real_##name parameters           \
    {                                               \
        return (real){low, high};                   \
    }

/* clang-format off */
REAL_OPERATION(of, (vf x), x, x)
REAL_OPERATION(add, (real a, real b), a.low + b.low, a.high + b.high)
REAL_OPERATION(sub, (real a, real b), a.low - b.high, a.high - b.low)
REAL_OPERATION(min, (real a, real b), vf_min(a.low, b.low), vf_min(a.high, b.high))
REAL_OPERATION(max, (real a, real b), vf_max(a.low, b.low), vf_max(a.high, b.high))
REAL_OPERATION(hull, (real a, real b), vf_min(a.low, b.low), vf_max(a.high, b.high))
REAL_OPERATION(mix, (real a, real b, real weight),
               vf_min(vf_mix(a.low, b.low, weight.low), vf_mix(a.low, b.low, weight.high)),
               vf_max(vf_mix(a.high, b.high, weight.low), vf_mix(a.high, b.high, weight.high)))
REAL_OPERATION(sqrt, (real x), vf_sqrt(x.low), vf_sqrt(x.high))
REAL_OPERATION(exp2, (real x), vf_exp2(x.low), vf_exp2(x.high))
REAL_OPERATION(log2, (real x), vf_log2(x.low), vf_log2(x.high))
REAL_OPERATION(select, (vi mask, real a, real b), vf_select(mask, a.low, b.low), vf_select(mask, a.high, b.high))
REAL_OPERATION(around, (vf x, vf radius), x - radius, x + radius)
REAL_OPERATION(known_within, (real x, float least, float most),
               vf_clamp(x.low, least, most), vf_clamp(x.high, least, most))
/* clang-format on */

/* The hull of this and any interval of colours is that interval. */
GH_INLINE real real_empty(void)
{
    return (real){vf_splat(1e30f), vf_splat(0)};
}

GH_INLINE real real_mul(real a, real b)
{
    vf p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    return (real){vf_min(vf_min(p, q), vf_min(r, s)), vf_max(vf_max(p, q), vf_max(r, s))};
}

GH_INLINE real real_div(real a, real b)
{
    return real_mul(a, (real){1 / b.high, 1 / b.low});
}

GH_INLINE real real_square(real x)
{
    vf least = vf_max(vf_max(x.low, -x.high), vf_splat(0)), most = vf_max(x.high, -x.low);
    return (real){least * least, most * most};
}

/* x / |(x, y, z)|, which rises with x and shrinks as the others grow. Step by step, x would widen it twice over. */
GH_INLINE real real_share_of_length(real x, real y, real z)
{
    real others = real_add(real_square(y), real_square(z));
    vf below = x.low * x.low + vf_select(x.low > 0, others.high, others.low),
       above = x.high * x.high + vf_select(x.high < 0, others.high, others.low);
    return real_known_within(
        (real){x.low / vf_sqrt(vf_max(below, vf_splat(1e-30f))), x.high / vf_sqrt(vf_max(above, vf_splat(1e-30f)))}, -1,
        1);
}

GH_INLINE real real_if_above(real x, float limit, real a, real b)
{
    return real_select(x.low > limit, a, real_select(x.high > limit, real_hull(a, b), b));
}

#define REAL_RISING(x, expression)      \
    __extension__({                     \
        real whole_ = (x), ends_;       \
        (x) = real_of(whole_.low);      \
        ends_.low = (expression).low;   \
        (x) = real_of(whole_.high);     \
        ends_.high = (expression).high; \
        (x) = whole_;                   \
        ends_;                          \
    })

GH_INLINE vf real_low(real x)
{
    return x.low;
}

GH_INLINE vf real_high(real x)
{
    return x.high;
}

#endif
