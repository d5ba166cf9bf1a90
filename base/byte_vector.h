/* Sixteen bytes, or four 8-bit pixels, at once. Every processor that we support has these, so code that uses them is
 * built once and is no kernel. */
#ifndef GH_BASE_BYTE_VECTOR_H
#define GH_BASE_BYTE_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined __SSE2__
#include <emmintrin.h>
#endif

typedef uint8_t vb __attribute__((vector_size(16)));
typedef uint16_t vb_pairs __attribute__((vector_size(16)));
typedef uint32_t vb_pixels __attribute__((vector_size(16)));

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
#define VB_ALPHAS ((vb){0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255})

/* a - b, or 0 where b is more. */
static inline vb vb_excess(vb a, vb b)
{
#if defined __SSE2__
    return (vb)_mm_subs_epu8((__m128i)a, (__m128i)b);
#else
    return (a - b) & (vb)(a > b);
#endif
}

/* Bit i is set where byte i of the mask is. */
static inline unsigned vb_bits(vb mask)
{
#if defined __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < 16; i++)
        bits |= (mask[i] & 1u) << i;
    return bits;
#endif
}

#endif
