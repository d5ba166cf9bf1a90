/* The primitives of base/simd.h for AVX-512 F and DQ. */
#ifdef GH_EMULATE_AVX512 /* lets a CPU without it test this width */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#else
#include <immintrin.h>
#endif

#define X86(name) _mm512_##name
typedef __m512i x86_int;

GH_INLINE x86_int load_quads(const char *base, size_t unit, const uint32_t *at)
{
    x86_int quads = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(base + unit * at[0])));
    quads = _mm512_inserti32x4(quads, _mm_loadu_si128((const void *)(base + unit * at[4])), 1);
    quads = _mm512_inserti32x4(quads, _mm_loadu_si128((const void *)(base + unit * at[8])), 2);
    return _mm512_inserti32x4(quads, _mm_loadu_si128((const void *)(base + unit * at[12])), 3);
}

#include "base/simd/x86.h"

GH_INLINE vf vf_select(vi mask, vf a, vf b)
{
    return (vf)((mask & (vi)a) | (~mask & (vi)b));
}

GH_INLINE unsigned vi_signs(vi x)
{
    return _mm512_movepi32_mask((x86_int)x);
}

#define GH_SIMD_HAS_LANE_BITS

GH_INLINE vi vi_mask(unsigned lanes)
{
    return (vi)_mm512_maskz_mov_epi32((uint16_t)lanes, _mm512_set1_epi32(-1));
}

GH_INLINE vf vf_select_lanes(unsigned lanes, vf a, vf b)
{
    return _mm512_mask_blend_ps((uint16_t)lanes, b, a);
}

GH_INLINE unsigned vf_above(vf a, vf b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ);
}

GH_INLINE unsigned vi_equal(vi a, vi b)
{
    return _mm512_cmpeq_epi32_mask((x86_int)a, (x86_int)b);
}
