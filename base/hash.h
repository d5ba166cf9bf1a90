/* The one source of chance: a 32-bit integer hash that GLSL and JavaScript reproduce (see docs/arithmetic.md). */
#ifndef GH_BASE_HASH_H
#define GH_BASE_HASH_H

#include <stdint.h>

/* The constants are those of the "lowbias32" permutation. */
static inline uint32_t gh_hash(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

/* Folds one more number into a hash. The addend keeps zeros from hashing to zero. */
static inline uint32_t gh_hash_with(uint32_t hash, uint32_t x)
{
    return gh_hash((hash ^ x) + 0x9e3779b9u);
}

static inline uint32_t gh_hash3(uint32_t a, uint32_t b, uint32_t c)
{
    return gh_hash_with(gh_hash_with(gh_hash_with(0, a), b), c);
}

/* In [0, 1), and exact in a 32-bit float. */
static inline double gh_hash_unit(uint32_t hash)
{
    return (hash >> 8) * (1.0 / 16777216);
}

/* The next number in [0, 1) of the stream that *state holds. Call it once a statement: C leaves the order open. */
static inline double gh_random(uint32_t *state)
{
    *state = gh_hash_with(*state, 0);
    return gh_hash_unit(*state);
}

/* The next number in [-1, 1). */
static inline double gh_random_signed(uint32_t *state)
{
    return 2 * gh_random(state) - 1;
}

#endif
