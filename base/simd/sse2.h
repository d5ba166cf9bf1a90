/* The primitives of base/simd.h for SSE2. */
#include <emmintrin.h>

#define X86(name) _mm_##name
typedef __m128i x86_int;

GH_INLINE x86_int load_quads(const char *base, size_t unit, const uint32_t *at)
{
    return _mm_loadu_si128((const void *)(base + unit * *at));
}

#include "base/simd/x86.h"

GH_INLINE vf vf_select(vi mask, vf a, vf b)
{
    return (vf)((mask & (vi)a) | (~mask & (vi)b));
}

GH_INLINE unsigned vi_signs(vi x)
{
    return (unsigned)_mm_movemask_ps((vf)x);
}
