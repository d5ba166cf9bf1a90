/* Seamless filtering of cube maps, with exact weights. */
#ifndef GH_RASTER_KERNEL_CUBE_SAMPLER_H
#define GH_RASTER_KERNEL_CUBE_SAMPLER_H

#include "base/simd_vector.h"
#include "raster/cube.h"

/* A face, and a point of it from -1 to 1. */
typedef struct {
    vi face;
    vf s, t;
} gh_cube_point;

/* The direction may have any length. Any numbers are safe, NaN included. */
GH_INLINE gh_cube_point gh_cube_point_at(vf3 way)
{
    vf x = way.c[0], y = way.c[1], z = way.c[2];
    vi on_x = vf_abs(x) >= vf_max(vf_abs(y), vf_abs(z)), on_y = ~on_x & (vf_abs(y) >= vf_abs(z));
    vf major = vf_select(on_x, x, vf_select(on_y, y, z)), signed_scale = 1 / major, scale = vf_abs(signed_scale);
    vf s = vf_select(on_x, -z, x) * vf_select(on_y, scale, signed_scale),
       t = vf_select(on_y, z * signed_scale, -y * scale);
    return (gh_cube_point){(~on_x & (4 + on_y + on_y)) - (major < 0), vf_clamp(s, -1, 1), vf_clamp(t, -1, 1)};
}

/* `words` are a texel's two halves. */
GH_INLINE vf gh_light_channel(const vi words[2], int channel)
{
    vu bits = channel == 1 ? (vu)words[0] >> 16 : channel == 0 ? (vu)words[0] & 0xffff : (vu)words[1];
    return (vf)((bits << GH_CHANNEL_SHIFT) + GH_CHANNEL_BIAS);
}

/* Of any image of such texels that has a border. x and y count from the centre of the border's corner. */
GH_INLINE vf3 gh_light_bilinear(const uint64_t *texels, int pitch, vi first_row, vf x, vf y)
{
    vi column = vf_truncate(x), row = vf_truncate(y), upper[4], lower[4];
    _Alignas(vf) uint32_t at[LANES];
    vi_store(at, (first_row + row) * pitch + column);
    vi_gather4(texels, at, upper);
    vi_gather4(texels + pitch, at, lower);
    vf across = x - vi_to_float(column), down = y - vi_to_float(row);
    vf3 light;
    for (int c = 0; c < 3; c++)
        light.c[c] = vf_mix(vf_mix(gh_light_channel(upper, c), gh_light_channel(upper + 2, c), across),
                            vf_mix(gh_light_channel(lower, c), gh_light_channel(lower + 2, c), across), down);
    return light;
}

GH_INLINE vf3 gh_cube_bilinear(const gh_cube_level *level, gh_cube_point at)
{
    float half = (float)level->size / 2;
    return gh_light_bilinear(level->texels, level->size + 2, at.face * (level->size + 2), at.s * half + (half + 0.5f),
                             at.t * half + (half + 0.5f));
}

/* Every level adds its share to every lane. Most shares are zero, so a lane's value does not depend on the levels that
 * its neighbours need. */
GH_INLINE vf3 gh_cube_trilinear(const gh_cube *cube, gh_cube_point at, vf lod)
{
    lod = vf_clamp(lod, 0, (float)(cube->level_count - 1));
    int level = (int)lod[0];
    while (vf_above(vf_splat((float)level), lod))
        level--;
    vf3 sum = {0};
    do {
        vf share = vf_max(1 - vf_abs(lod - (float)level), vf_splat(0));
        sum = vf3_along(sum, gh_cube_bilinear(&cube->levels[level], at), share);
    } while (vf_above(lod, vf_splat((float)level++)));
    return sum;
}

#endif
