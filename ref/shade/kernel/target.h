/* What a colour becomes in a target that is coarser than the usual one. */
#ifndef GH_SHADE_KERNEL_TARGET_H
#define GH_SHADE_KERNEL_TARGET_H

#include "ref/frame/frame.h"
#include "ref/shade/kernel/tone.h"

/* In a frame of display values, only floats can be coarser than 8 bits. The verifier allows for 5, 6 and 5 bits itself.
 */
GH_INLINE bool has_coarse_target(const gh_frame *frame)
{
    gh_target_format format = frame->conventions.target;
    return format == GH_TARGET_R11G11B10 || (frame->linear && format > GH_TARGET_R11G11B10);
}

/* The value that is stored for x, which is 0 or more, after x is moved by `steps` of the format. */
GH_INLINE vf stored_in(gh_target_format format, int channel, vf x, float steps)
{
    if (format == GH_TARGET_RGB10A2)
        return vf_clamp(vf_round(vf_min(x, vf_splat(1)) * 1023 + steps), 0, 1023) / 1023;
    if (format == GH_TARGET_SRGB8) {
        vf level = vf_round(real_low(srgb_encode(real_of(vf_clamp(x, 0, 1)))) * 255 + steps);
        return real_low(srgb_decode(real_of(vf_clamp(level, 0, 255) / 255)));
    }
    /* Blue has 5 bits of mantissa, and the others 6. */
    int32_t step = 1 << (channel == 2 ? 18 : 17);
    return (vf)(vi_max((vi)vf_clamp(x, 0, 64512) + (int32_t)((steps + 0.5f) * (float)step), vi_splat(0)) & -step);
}

#ifdef GH_BOUNDS
/* Rounding never reverses an order, so it is enough to round the ends. An API may cut a small float off or round it.
 * Converting to sRGB may be half a level worse than converting to a plain number. */
GH_INLINE real maybe_stored_in(gh_target_format format, int channel, real x, float rounding)
{
    float reach = format == GH_TARGET_SRGB8 ? rounding : rounding - 0.5f;
    return (real){vf_min(x.low, stored_in(format, channel, x.low, format == GH_TARGET_R11G11B10 ? -0.5f : -reach)),
                  vf_max(x.high, stored_in(format, channel, x.high, reach))};
}
#endif

#endif
