/* Reading the weather's maps, for values and for intervals.
 *
 * Every look-up is linear between whole coordinates. So its extremes over a box lie where the box's sides and those
 * lines cross, and the bounds need only the same tap at each of these places. */
#ifndef GH_SHADE_KERNEL_MAPS_H
#define GH_SHADE_KERNEL_MAPS_H

#include "ref/frame/weathering.h"
#include "ref/shade/kernel/real.h"

/* A box wider than this, in texels, may hold anything. */
#define WIDEST_BOX 5.0f
#define FARTHEST_TEXEL 1e6f

typedef enum {
    TAP_CLAMPED,
    TAP_TILED,  /* the map's last row and column repeat its first */
    TAP_SLICED, /* z picks the slice */
    TAP_CLEAR   /* the share of the texels of one channel that z is above */
} tap_kind;

typedef struct {
    const gh_map *map;
    tap_kind kind;
    int parameter; /* the rows of a slice, or the channel to compare */
} map_reader;

typedef struct {
    vf c[4];
} map_values;

typedef struct {
    real c[4];
} map_reals;

GH_INLINE vf vf_floor(vf x)
{
    vf nearest = vf_round(x);
    return nearest - (vf)((nearest > x) & (vi)vf_splat(1));
}

GH_INLINE vf map_channel(const vi words[2], int channel)
{
    return vi_to_float(channel % 2 ? (vi)((vu)words[channel / 2] >> 16) : words[channel / 2] & 0xffff);
}

GH_INLINE map_values filtered(map_reader reader, vf x, vf y, vf z)
{
    const gh_map *map = reader.map;
    x = vf_clamp(x, 0, (float)(map->width - 1));
    y = vf_clamp(y, 0, (float)(map->height - 1));
    vi column = vf_truncate(x), row = vf_truncate(y), index = row * map->width + column, upper[4], lower[4];
    uint32_t at[LANES];
    memcpy(at, &index, sizeof at);
    vi_gather4(map->texels, at, upper);
    vi_gather4(map->texels + map->width, at, lower);
    vf across = x - vi_to_float(column), down = y - vi_to_float(row);
    map_values out = {0};
    for (int c = 0; c < (reader.kind == TAP_CLEAR ? 1 : 4); c++) {
        int channel = reader.kind == TAP_CLEAR ? reader.parameter : c;
        vf corner[4] = {map_channel(upper, channel), map_channel(upper + 2, channel), map_channel(lower, channel),
                        map_channel(lower + 2, channel)};
        for (int k = 0; k < 4 && reader.kind == TAP_CLEAR; k++)
            corner[k] = (vf)((z > corner[k]) & (vi)vf_splat(1));
        out.c[c] = vf_mix(vf_mix(corner[0], corner[1], across), vf_mix(corner[2], corner[3], across), down);
        if (reader.kind != TAP_CLEAR)
            out.c[c] *= 1.0f / 65535;
    }
    return out;
}

GH_INLINE vf tiled(vf x)
{
    x = vf_clamp(x, -FARTHEST_TEXEL, FARTHEST_TEXEL);
    return x - GH_TILE_SIZE * vf_floor(x * (1.0f / GH_TILE_SIZE));
}

GH_INLINE map_values map_tap(map_reader reader, vf x, vf y, vf z)
{
    if (reader.kind == TAP_TILED)
        return filtered(reader, tiled(x), tiled(y), z);
    if (reader.kind != TAP_SLICED)
        return filtered(reader, x, y, z);
    float rows = (float)reader.parameter;
    z = vf_clamp(z, 0, GH_AIR_SLICES - 1);
    vf slice = vf_min(vf_floor(z), vf_splat(GH_AIR_SLICES - 2));
    y = vf_clamp(y, 0, rows - 1) + slice * rows;
    map_values near = filtered(reader, x, y, z), far = filtered(reader, x, y + rows, z);
    for (int c = 0; c < 4; c++)
        near.c[c] = vf_mix(near.c[c], far.c[c], z - slice);
    return near;
}

/* The next place to tap along an axis; false when every lane is at its end. */
GH_INLINE bool next_stop(vf *at, vf end)
{
    bool more = vi_signs(*at < end);
    *at = vf_min(vf_floor(*at) + 1, end);
    return more;
}

static __attribute__((unused)) map_reals map_range(map_reader reader, const real box[3])
{
    vf low[3], high[3], least[4], most[4];
    vi anything = {0};
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = vf_clamp(real_low(box[axis]), -FARTHEST_TEXEL, FARTHEST_TEXEL);
        high[axis] = vf_clamp(real_high(box[axis]), -FARTHEST_TEXEL, FARTHEST_TEXEL);
        if (axis < 2 || reader.kind == TAP_SLICED)
            anything |= high[axis] - low[axis] > WIDEST_BOX;
    }
    for (int axis = 0; axis < 3; axis++)
        high[axis] = vf_select(anything, low[axis], high[axis]);
    for (int c = 0; c < 4; c++) {
        least[c] = vf_select(anything, vf_splat(0), vf_splat(1));
        most[c] = 1 - least[c];
    }
    vf z = low[2];
    for (bool deeper = true; deeper;) {
        vf y = low[1];
        do {
            vf x = low[0];
            do {
                map_values tap = map_tap(reader, x, y, z);
                for (int c = 0; c < 4; c++) {
                    least[c] = vf_min(least[c], tap.c[c]);
                    most[c] = vf_max(most[c], tap.c[c]);
                }
            } while (next_stop(&x, high[0]));
        } while (next_stop(&y, high[1]));
        deeper = next_stop(&z, high[2]);
        /* A comparison only rises with z. */
        z = reader.kind == TAP_CLEAR ? high[2] : z;
    }
    map_reals out;
    for (int c = 0; c < 4; c++)
        out.c[c] = real_around((least[c] + most[c]) * 0.5f, (most[c] - least[c]) * 0.5f);
    return out;
}

GH_INLINE map_reals map_read(map_reader reader, real x, real y, real z)
{
    if (BOUNDING)
        return map_range(reader, (const real[]){x, y, z});
    map_values tap = map_tap(reader, real_low(x), real_low(y), real_low(z));
    return (map_reals){{real_of(tap.c[0]), real_of(tap.c[1]), real_of(tap.c[2]), real_of(tap.c[3])}};
}

GH_INLINE real3 map_light(map_reals texel)
{
    real3 light;
    for (int c = 0; c < 3; c++)
        light.c[c] = real_times(real_square(texel.c[c]), GH_MAP_BRIGHTEST);
    return light;
}

#endif
