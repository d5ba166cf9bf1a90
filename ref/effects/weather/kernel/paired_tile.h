/* Filtered look-ups in a tile whose rows are paired. gh_pair_rows makes such a tile. */
#ifndef GH_EFFECTS_WEATHER_KERNEL_PAIRED_TILE_H
#define GH_EFFECTS_WEATHER_KERNEL_PAIRED_TILE_H

#include "base/simd.h"
#include "ref/frame/weathering.h"

/* Gives the texels at (i, j), (i, j + 1), (i + 1, j) and (i + 1, j + 1). */
GH_INLINE void gather_paired(const float *pairs, int side, vi i, vi j, vi texels[4])
{
    _Alignas(vi) uint32_t at[LANES];
    vi_store(at, j * (side + 1) + i);
    vi_gather_quads((const char *)pairs, 2 * sizeof *pairs, at, texels);
}

GH_INLINE vf mix_paired(const vi texels[4], vf across, vf down)
{
    return vf_mix(vf_mix((vf)texels[0], (vf)texels[2], across), vf_mix((vf)texels[1], (vf)texels[3], across), down);
}

GH_INLINE vf tile_at(const float *pairs, vf x, vf y)
{
    vi i = vf_truncate(x) + (x < 0), j = vf_truncate(y) + (y < 0), texels[4];
    gather_paired(pairs, GH_TILE_SIZE, i & (GH_TILE_SIZE - 1), j & (GH_TILE_SIZE - 1), texels);
    return mix_paired(texels, x - vi_to_float(i), y - vi_to_float(j));
}

/* Close to exp(-x), and as smooth. */
GH_INLINE vf fading(vf x)
{
    return 1 / (1 + x * (1 + x * (0.5f + x / 6)));
}

#endif
