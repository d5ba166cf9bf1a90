/* Vectors for kernels. A kernel file is built once per instruction set, chosen by a GH_SIMD_* macro.
 *
 * Lanes never interact and every operation is an IEEE one, so the width cannot change a result. Each header under
 * base/simd/ defines the types and these primitives, all with one meaning:
 *
 *   vf_min(a, b), vf_max(a, b)   a < b ? a : b and a > b ? a : b, so NaN gives b
 *   vf_sqrt(x)                   correctly rounded
 *   vf_select(mask, a, b)        a where the mask is -1, b where it is 0
 *   vi_signs(x)                  bit i is the sign of lane i
 *   vi_gather_quads(base, unit, at, out)
 *                                out[k] holds word k of the 16 bytes at base + unit * at[lane]
 */
#ifndef GH_BASE_SIMD_H
#define GH_BASE_SIMD_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define GH_INLINE static inline __attribute__((always_inline))

#if defined GH_SIMD_AVX512
#define LANES 16
#define KERNEL(name) name##_avx512
#define GH_SIMD_PRIMITIVES "base/simd/avx512.h"
#elif defined GH_SIMD_AVX2
#define LANES 8
#define KERNEL(name) name##_avx2
#define GH_SIMD_PRIMITIVES "base/simd/avx2.h"
#elif defined GH_SIMD_SSE2
#define LANES 4
#define KERNEL(name) name##_sse2
#define GH_SIMD_PRIMITIVES "base/simd/sse2.h"
#elif defined GH_SIMD_NEON
#define LANES 4
#define KERNEL(name) name##_neon
#define GH_SIMD_PRIMITIVES "base/simd/neon.h"
#elif defined GH_SIMD_WASM128
#define LANES 4
#define KERNEL(name) name##_wasm128
#define GH_SIMD_PRIMITIVES "base/simd/wasm128.h"
#else
#define LANES 1
#define KERNEL(name) name##_scalar
#define GH_SIMD_PRIMITIVES "base/simd/scalar.h"
#endif

typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));

#include GH_SIMD_PRIMITIVES

#define ALL_LANES ((1u << LANES) - 1)

GH_INLINE vf vf_splat(float x)
{
    return x - (vf){0}; /* subtraction keeps the sign of a zero, so it folds away */
}

GH_INLINE vi vi_splat(int32_t x)
{
    return x + (vi){0};
}

GH_INLINE vf vf_load(const float *from)
{
    vf loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

GH_INLINE void vf_store(float *to, vf x)
{
    memcpy(to, &x, sizeof x);
}

GH_INLINE vi vi_load(const void *from)
{
    vi loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

GH_INLINE void vi_store(void *to, vi x)
{
    memcpy(to, &x, sizeof x);
}

/* Two neighbouring 64-bit texels for each lane. */
GH_INLINE void vi_gather4(const uint64_t *texels, const uint32_t *at, vi out[4])
{
    vi_gather_quads((const char *)texels, sizeof *texels, at, out);
}

/* 0, 1, 2, ... */
GH_INLINE vi vi_lane_numbers(void)
{
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(numbers);
}

/* Sets of lanes as bits. An instruction set that has registers for them brings its own. */
#ifndef GH_SIMD_HAS_LANE_BITS
/* The inverse of vi_signs. */
GH_INLINE vi vi_mask(unsigned lanes)
{
    vi own = vi_splat(1) << vi_lane_numbers();
    return (vi_splat((int32_t)lanes) & own) == own;
}

GH_INLINE vf vf_select_lanes(unsigned lanes, vf a, vf b)
{
    return vf_select(vi_mask(lanes), a, b);
}

GH_INLINE unsigned vf_above(vf a, vf b)
{
    return vi_signs(a > b);
}

GH_INLINE unsigned vi_equal(vi a, vi b)
{
    return vi_signs(a == b);
}
#endif

GH_INLINE vi vi_select(vi mask, vi a, vi b)
{
    return (vi)vf_select(mask, (vf)a, (vf)b);
}

GH_INLINE vi vi_min(vi a, vi b)
{
    return vi_select(a < b, a, b);
}

GH_INLINE vi vi_max(vi a, vi b)
{
    return vi_select(a > b, a, b);
}

GH_INLINE vf vi_to_float(vi x)
{
    return __builtin_convertvector(x, vf);
}

/* CPUs disagree outside the range of int32_t: clamp first. */
GH_INLINE vi vf_truncate(vf x)
{
    return __builtin_convertvector(x, vi);
}

/* NaN becomes `low`. */
GH_INLINE vf vf_clamp(vf x, float low, float high)
{
    return vf_min(vf_max(x, vf_splat(low)), vf_splat(high));
}

GH_INLINE vf vf_abs(vf x)
{
    return (vf)((vi)x & INT32_MAX);
}

GH_INLINE vf vf_mix(vf a, vf b, vf weight)
{
    return a + (b - a) * weight;
}

/* For |x| < 2^22. Adding 1.5 * 2^23 pushes the fraction out of the mantissa. */
GH_INLINE vf vf_round(vf x)
{
    return (x + 12582912.0f) - 12582912.0f;
}

/* These two cross lanes, and so may steer which work is skipped but never a value. */
GH_INLINE float vf_lowest(vf x)
{
    float lowest = x[0];
    for (int lane = 1; lane < LANES; lane++)
        lowest = x[lane] < lowest ? x[lane] : lowest;
    return lowest;
}

GH_INLINE float vf_highest(vf x)
{
    return -vf_lowest(-x);
}

/* 2^x within 3e-7 of its value, for x clamped to [-126, 126]. */
GH_INLINE vf vf_exp2(vf x)
{
    x = vf_clamp(x, -126, 126);
    vf whole = vf_round(x), t = (x - whole) * 0.693147181f;
    vf series = 1 + t * (1 + t * (1 / 2.0f + t * (1 / 6.0f + t * (1 / 24.0f + t * (1 / 120.0f + t * (1 / 720.0f))))));
    return series * (vf)((vf_truncate(whole) + 127) << 23);
}

/* log2 x within 2e-7 plus the result's own rounding, for normal x > 0. */
GH_INLINE vf vf_log2(vf x)
{
    const uint32_t root_half = 0x3f3504f3;
    vi exponent = (vi)((vu)x - root_half) >> 23;
    vf mantissa = (vf)((vu)x - ((vu)exponent << 23));
    vf s = (mantissa - 1) / (mantissa + 1), ss = s * s;
    return vi_to_float(exponent) + s * (2.88539008f + ss * (0.961796694f + ss * (0.577078016f + ss * 0.421f)));
}

#endif
