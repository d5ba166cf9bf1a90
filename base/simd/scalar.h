/* The primitives of base/simd.h in plain C: what every other width must equal. */
#include <math.h>

GH_INLINE vf vf_min(vf a, vf b)
{
    return (vf){a[0] < b[0] ? a[0] : b[0]};
}

GH_INLINE vf vf_max(vf a, vf b)
{
    return (vf){a[0] > b[0] ? a[0] : b[0]};
}

GH_INLINE vf vf_sqrt(vf x)
{
    return (vf){sqrtf(x[0])};
}

GH_INLINE vf vf_select(vi mask, vf a, vf b)
{
    return (vf){mask[0] ? a[0] : b[0]};
}

GH_INLINE unsigned vi_signs(vi x)
{
    return x[0] < 0;
}

GH_INLINE void vi_gather_quads(const char *base, size_t unit, const uint32_t *at, vi out[4])
{
    memcpy(out, base + unit * *at, 16);
}
