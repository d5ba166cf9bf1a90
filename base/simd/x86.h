/* The primitives that SSE2, AVX2 and AVX-512 spell alike. The including header defines X86(name), the integer
 * register type x86_int, and load_quads, which loads 16 bytes for every fourth lane. */

GH_INLINE vf vf_min(vf a, vf b)
{
    return X86(min_ps)(a, b);
}

GH_INLINE vf vf_max(vf a, vf b)
{
    return X86(max_ps)(a, b);
}

GH_INLINE vf vf_sqrt(vf x)
{
    return X86(sqrt_ps)(x);
}

/* Plain loads and a transposition outrun the gather instructions. */
GH_INLINE void vi_gather_quads(const char *base, size_t unit, const uint32_t *at, vi out[4])
{
    x86_int a = load_quads(base, unit, at), b = load_quads(base, unit, at + 1);
    x86_int c = load_quads(base, unit, at + 2), d = load_quads(base, unit, at + 3);
    x86_int ab_low = X86(unpacklo_epi32)(a, b), ab_high = X86(unpackhi_epi32)(a, b);
    x86_int cd_low = X86(unpacklo_epi32)(c, d), cd_high = X86(unpackhi_epi32)(c, d);
    out[0] = (vi)X86(unpacklo_epi64)(ab_low, cd_low);
    out[1] = (vi)X86(unpackhi_epi64)(ab_low, cd_low);
    out[2] = (vi)X86(unpacklo_epi64)(ab_high, cd_high);
    out[3] = (vi)X86(unpackhi_epi64)(ab_high, cd_high);
}
