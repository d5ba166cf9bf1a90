/* How much of a point the fog hides, from 0 to 1. */
#ifndef GH_SHADE_KERNEL_FOG_H
#define GH_SHADE_KERNEL_FOG_H

#include "base/lighting.h"
#include "ref/shade/kernel/real.h"

#define LOG2_E 1.44269504f

/* A fog in the kernels' precision. */
typedef struct {
    gh_fog_mode mode;
    float start, per_metre, density;
} fog_curve;

GH_INLINE fog_curve fog_curve_of(const gh_fog *fog)
{
    return (fog_curve){fog->mode, (float)fog->start, (float)(1 / gh_max(fog->end - fog->start, 1e-20)),
                       fog->mode == GH_FOG_NONE ? 0 : (float)fog->density};
}

GH_INLINE real fog_amount(fog_curve fog, real distance)
{
    if (fog.mode == GH_FOG_LINEAR)
        return real_clamp(real_times(real_plus(distance, -fog.start), fog.per_metre), 0, 1);
    real depth = real_times(distance, fog.density);
    return real_one_minus(real_exp2(real_times(fog.mode == GH_FOG_EXP ? depth : real_square(depth), -LOG2_E)));
}

/* `above` is the point's height over the fog's level. */
GH_INLINE real height_fog_amount(real above, float density)
{
    return real_one_minus(real_exp2(real_min(real_times(above, density * LOG2_E), real_constant(0))));
}

#endif
