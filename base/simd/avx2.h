/* The primitives of base/simd.h for AVX2. */
#include <immintrin.h>

#define X86(name) _mm256_##name
typedef __m256i x86_int;

GH_INLINE x86_int load_quads(const char *base, size_t unit, const uint32_t *at)
{
    return _mm256_loadu2_m128i((const void *)(base + unit * at[4]), (const void *)(base + unit * at[0]));
}

#include "base/simd/x86.h"

GH_INLINE vf vf_select(vi mask, vf a, vf b)
{
    return _mm256_blendv_ps(b, a, (vf)mask);
}

GH_INLINE unsigned vi_signs(vi x)
{
    return (unsigned)_mm256_movemask_ps((vf)x);
}
