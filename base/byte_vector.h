/* Sixteen bytes, or four 8-bit pixels, at once. Every processor that we support has these, so code that uses them need
 * not be a kernel. In a kernel that is built for AVX2 or wider, they are twice as many. */
#ifndef GH_BASE_BYTE_VECTOR_H
#define GH_BASE_BYTE_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined __AVX2__ && (defined GH_SIMD_AVX2 || defined GH_SIMD_AVX512)
#include <immintrin.h>
#define VB_SIZE 32
#define VB_X86(name) _mm256_##name
typedef __m256i vb_x86;
#elif defined __SSE2__
#include <emmintrin.h>
#define VB_SIZE 16
#define VB_X86(name) _mm_##name
typedef __m128i vb_x86;
#else
#define VB_SIZE 16
#endif

#if defined __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef uint8_t vb __attribute__((vector_size(VB_SIZE)));
typedef uint16_t vb_pairs __attribute__((vector_size(VB_SIZE)));
typedef uint32_t vb_pixels __attribute__((vector_size(VB_SIZE)));

static inline vb vb_load(const void *from)
{
    vb bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline void vb_store(void *to, vb bytes)
{
    memcpy(to, &bytes, sizeof bytes);
}

/* The four bytes as they lie in memory, for a lane of vb_pixels. */
static inline uint32_t vb_pixel_at(const void *from)
{
    uint32_t pixel;
    memcpy(&pixel, from, sizeof pixel);
    return pixel;
}

/* 255 in each pixel's fourth byte. */
#define VB_ALPHAS ((vb)((vb_pixels){0} + vb_pixel_at((const uint8_t[]){0, 0, 0, 255})))

/* a - b, or 0 where b is more. */
static inline vb vb_excess(vb a, vb b)
{
#if defined VB_X86
    return (vb)VB_X86(subs_epu8)((vb_x86)a, (vb_x86)b);
#elif defined __wasm_simd128__
    return (vb)wasm_u8x16_sub_sat((v128_t)a, (v128_t)b);
#else
    return (a - b) & (vb)(a > b);
#endif
}

static inline vb vb_min(vb a, vb b)
{
#if defined VB_X86
    return (vb)VB_X86(min_epu8)((vb_x86)a, (vb_x86)b);
#elif defined __wasm_simd128__
    return (vb)wasm_u8x16_min((v128_t)a, (v128_t)b);
#else
    return a - vb_excess(a, b);
#endif
}

static inline vb vb_max(vb a, vb b)
{
#if defined VB_X86
    return (vb)VB_X86(max_epu8)((vb_x86)a, (vb_x86)b);
#elif defined __wasm_simd128__
    return (vb)wasm_u8x16_max((v128_t)a, (v128_t)b);
#else
    return b + vb_excess(a, b);
#endif
}

/* a + b, or 255 where that is less. */
static inline vb vb_add_saturated(vb a, vb b)
{
#if defined VB_X86
    return (vb)VB_X86(adds_epu8)((vb_x86)a, (vb_x86)b);
#elif defined __wasm_simd128__
    return (vb)wasm_u8x16_add_sat((v128_t)a, (v128_t)b);
#else
    return a + vb_min(b, ~a);
#endif
}

/* Bit i is set where byte i of the mask is. */
static inline unsigned vb_bits(vb mask)
{
#if defined VB_X86
    return (unsigned)VB_X86(movemask_epi8)((vb_x86)mask);
#elif defined __wasm_simd128__
    return (unsigned)wasm_i8x16_bitmask((v128_t)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < VB_SIZE; i++)
        bits |= (mask[i] & 1u) << i;
    return bits;
#endif
}

#endif
