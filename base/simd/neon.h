/* The primitives of base/simd.h for AArch64. */
#include <arm_neon.h>

GH_INLINE vf vf_select(vi mask, vf a, vf b)
{
    return (vf)vbslq_f32((uint32x4_t)mask, (float32x4_t)a, (float32x4_t)b);
}

/* Not fmin and fmax, which treat NaN and signed zeros unlike x86. */
GH_INLINE vf vf_min(vf a, vf b)
{
    return vf_select(a < b, a, b);
}

GH_INLINE vf vf_max(vf a, vf b)
{
    return vf_select(a > b, a, b);
}

GH_INLINE vf vf_sqrt(vf x)
{
    return (vf)vsqrtq_f32((float32x4_t)x);
}

GH_INLINE unsigned vi_signs(vi x)
{
    return vaddvq_u32((uint32x4_t)((x >> 31) & (vi){1, 2, 4, 8}));
}

GH_INLINE void vi_gather_quads(const char *base, size_t unit, const uint32_t *at, vi out[4])
{
    uint64_t rows[4][2];
    for (int lane = 0; lane < 4; lane++)
        memcpy(rows[lane], base + unit * at[lane], 16);
    int32x4x4_t words = vld4q_s32((const void *)rows);
    for (int k = 0; k < 4; k++)
        out[k] = (vi)words.val[k];
}
