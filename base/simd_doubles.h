/* Vectors of doubles, as wide in bytes as those of base/simd.h and under the same rules. */
#ifndef GH_BASE_SIMD_DOUBLES_H
#define GH_BASE_SIMD_DOUBLES_H

#include "base/simd.h"

#define DOUBLE_LANES ((LANES + 1) / 2)

typedef double vd __attribute__((vector_size(8 * DOUBLE_LANES)));
/* A float or an integer for each of its lanes. */
typedef float vd_floats __attribute__((vector_size(4 * DOUBLE_LANES)));
typedef int32_t vd_ints __attribute__((vector_size(4 * DOUBLE_LANES)));

/* vd_min and vd_max give `b` for NaN. Bit i of vd_above is whether a > b in lane i, and of vd_at_least a >= b. */
#ifdef X86
GH_INLINE vd vd_min(vd a, vd b)
{
    return X86(min_pd)(a, b);
}

GH_INLINE vd vd_max(vd a, vd b)
{
    return X86(max_pd)(a, b);
}
#elif defined GH_SIMD_WASM128
GH_INLINE vd vd_min(vd a, vd b)
{
    return (vd)wasm_f64x2_pmin((v128_t)b, (v128_t)a);
}

GH_INLINE vd vd_max(vd a, vd b)
{
    return (vd)wasm_f64x2_pmax((v128_t)b, (v128_t)a);
}
#else
GH_INLINE vd vd_min(vd a, vd b)
{
    for (int lane = 0; lane < DOUBLE_LANES; lane++)
        a[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
    return a;
}

GH_INLINE vd vd_max(vd a, vd b)
{
    return -vd_min(-a, -b);
}
#endif

#ifdef GH_SIMD_AVX512
GH_INLINE unsigned vd_above(vd a, vd b)
{
    return _mm512_cmp_pd_mask(a, b, _CMP_GT_OQ);
}

GH_INLINE unsigned vd_at_least(vd a, vd b)
{
    return _mm512_cmp_pd_mask(a, b, _CMP_GE_OQ);
}
#else
GH_INLINE unsigned vd_signs(vd x)
{
#ifdef X86
    return (unsigned)X86(movemask_pd)(x);
#elif defined GH_SIMD_WASM128
    return (unsigned)wasm_i64x2_bitmask((v128_t)x);
#else
    uint64_t words[DOUBLE_LANES];
    memcpy(words, &x, sizeof x);
    return (unsigned)(words[0] >> 63 | words[DOUBLE_LANES - 1] >> 63 << (DOUBLE_LANES - 1));
#endif
}

GH_INLINE unsigned vd_above(vd a, vd b)
{
    return vd_signs((vd)(a > b));
}

GH_INLINE unsigned vd_at_least(vd a, vd b)
{
    return vd_signs((vd)(a >= b));
}
#endif

GH_INLINE vd vd_splat(double x)
{
    return x - (vd){0};
}

GH_INLINE vd vd_abs(vd x)
{
    return vd_max(x, -x);
}

/* gcc 12 converts between widths in halves. */
#if defined GH_SIMD_AVX512 && !defined GH_EMULATE_AVX512 || defined GH_SIMD_AVX2
GH_INLINE vd vd_widen(vd_floats x)
{
    return X86(cvtps_pd)(x);
}

GH_INLINE vd vd_floor_positive(vd x)
{
    return X86(floor_pd)(x);
}
#else
GH_INLINE vd vd_widen(vd_floats x)
{
    return __builtin_convertvector(x, vd);
}

/* For x from 0 to 2^31. */
GH_INLINE vd vd_floor_positive(vd x)
{
    return __builtin_convertvector(__builtin_convertvector(x, vd_ints), vd);
}
#endif

GH_INLINE vd_floats vd_narrow(vd x)
{
    return __builtin_convertvector(x, vd_floats);
}

/* CPUs disagree outside the range of int32_t: clamp first. */
GH_INLINE vd_ints vd_truncate(vd x)
{
    return __builtin_convertvector(x, vd_ints);
}

#endif
