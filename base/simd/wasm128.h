/* The primitives of base/simd.h for WebAssembly's 128-bit SIMD. Relaxed SIMD would differ between processors. */
#include <wasm_simd128.h>

GH_INLINE vf vf_select(vi mask, vf a, vf b)
{
    return (vf)wasm_v128_bitselect((v128_t)a, (v128_t)b, (v128_t)mask);
}

/* With their operands swapped, the pseudo-minimum and -maximum treat NaN and signed zeros as x86 does. */
GH_INLINE vf vf_min(vf a, vf b)
{
    return (vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

GH_INLINE vf vf_max(vf a, vf b)
{
    return (vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

GH_INLINE vf vf_sqrt(vf x)
{
    return (vf)wasm_f32x4_sqrt((v128_t)x);
}

GH_INLINE unsigned vi_signs(vi x)
{
    return (unsigned)wasm_i32x4_bitmask((v128_t)x);
}

GH_INLINE void vi_gather_quads(const char *base, size_t unit, const uint32_t *at, vi out[4])
{
    vi rows[4];
    for (int lane = 0; lane < 4; lane++)
        memcpy(&rows[lane], base + unit * at[lane], 16);
    vi ab_low = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    vi ab_high = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    vi cd_low = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    vi cd_high = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    out[0] = __builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5);
    out[1] = __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7);
    out[2] = __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5);
    out[3] = __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7);
}
