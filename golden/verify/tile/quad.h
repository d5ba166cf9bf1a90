/* Four neighbours in a row, as vectors that every processor has. Sums keep to their lanes, so they are the same on all.
 */
#ifndef GH_VERIFY_TILE_QUAD_H
#define GH_VERIFY_TILE_QUAD_H

#include <stdint.h>
#include <string.h>

enum { QUAD = 4 };

typedef float quad __attribute__((vector_size(4 * QUAD)));
typedef int32_t quad_ints __attribute__((vector_size(4 * QUAD)));

static inline quad quad_of(float x)
{
    return (quad){x, x, x, x};
}

static inline quad quad_at(const float *values)
{
    quad out;
    memcpy(&out, values, sizeof out);
    return out;
}

/* 0 in the other lanes, whatever they held. */
static inline quad quad_where(quad_ints mask, quad x)
{
    return (quad)(mask & (quad_ints)x);
}

static inline quad quad_max(quad a, quad b)
{
    quad_ints first = a > b;
    return (quad)((first & (quad_ints)a) | (~first & (quad_ints)b));
}

static inline quad quad_min(quad a, quad b)
{
    return -quad_max(-a, -b);
}

static inline float quad_sum(quad x)
{
    return (x[0] + x[1]) + (x[2] + x[3]);
}

/* From a bit for each lane, and back. */
static inline quad_ints quad_mask(unsigned bits)
{
    return ((quad_ints){1, 2, 4, 8} & (int32_t)bits) != 0;
}

static inline unsigned quad_bits(quad_ints mask)
{
    mask &= (quad_ints){1, 2, 4, 8};
    return (unsigned)(mask[0] | mask[1] | mask[2] | mask[3]);
}

#endif
