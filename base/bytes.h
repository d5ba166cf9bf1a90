/* Little-endian numbers at any alignment. */
#ifndef GH_BASE_BYTES_H
#define GH_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

static inline uint16_t gh_u16_at(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t gh_u32_at(const uint8_t *bytes)
{
    return gh_u16_at(bytes) | (uint32_t)gh_u16_at(bytes + 2) << 16;
}

static inline uint64_t gh_u64_at(const uint8_t *bytes)
{
    return gh_u32_at(bytes) | (uint64_t)gh_u32_at(bytes + 4) << 32;
}

static inline float gh_f32_at(const uint8_t *bytes)
{
    uint32_t bits = gh_u32_at(bytes);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double gh_f64_at(const uint8_t *bytes)
{
    uint64_t bits = gh_u64_at(bytes);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
