/* Smooth noise from the project's hash. */
#ifndef GH_EFFECTS_ACCUMULATION_NOISE_H
#define GH_EFFECTS_ACCUMULATION_NOISE_H

#include "base/hash.h"
#include "base/maths.h"

/* From 0 to 1, with a new value at each whole point. It repeats every `period`, a power of two. */
static inline double gh_noise(double x, double y, uint32_t seed, uint32_t period)
{
    const double bias = 1 << 30; /* makes truncation round down */
    x = gh_clamp(x, -bias, bias) + bias;
    y = gh_clamp(y, -bias, bias) + bias;
    uint32_t i = (uint32_t)x, j = (uint32_t)y;
    double corner[4], s = x - i, t = y - j;
    for (uint32_t k = 0; k < 4; k++)
        corner[k] = gh_hash_unit(gh_hash(((i + k % 2) & (period - 1)) * 0x9e3779b1u +
                                         ((j + k / 2) & (period - 1)) * 0x85ebca77u + seed * 0xc2b2ae3du));
    s = s * s * (3 - 2 * s);
    return gh_mix(gh_mix(corner[0], corner[1], s), gh_mix(corner[2], corner[3], s), t * t * (3 - 2 * t));
}

enum { GH_NO_PERIOD = 1 << 30 };

/* Octaves, each weaker than the last. Every other one is turned, which hides the lattice and still repeats. */
static inline double gh_fractal(double x, double y, uint32_t seed, uint32_t period, int octaves)
{
    double sum = 0, total = 0, weight = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * gh_noise(x, y, seed + (uint32_t)octave, period);
        total += weight;
        weight *= 0.6;
        double turned = 2 * x + y;
        y = 2 * y - x;
        x = turned;
    }
    return sum / total;
}

#endif
