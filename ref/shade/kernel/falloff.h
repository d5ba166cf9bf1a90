/* How a point light weakens with distance: a window that closes at its range, times a power of the distance. */
#ifndef GH_SHADE_KERNEL_FALLOFF_H
#define GH_SHADE_KERNEL_FALLOFF_H

#include "ref/shade/kernel/real.h"

/* Exactly 0 out of range. */
GH_INLINE real light_window(real distance_squared, float per_range_squared)
{
    return real_square(real_at_least(real_one_minus(real_square(real_times(distance_squared, per_range_squared))), 0));
}

GH_INLINE real light_attenuation(real inverse_distance, float falloff)
{
    real nearness = real_clamp(inverse_distance, 1e-30f, 100);
    if (falloff == 1)
        return nearness;
    return falloff == 2 ? real_square(nearness) : real_pow(nearness, falloff);
}

#endif
