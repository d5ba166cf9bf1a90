/* Looking a point up in a shadow map. */
#ifndef GH_SHADE_KERNEL_SHADOW_H
#define GH_SHADE_KERNEL_SHADOW_H

#include "ref/shade/kernel/fragments.h"

/* The share of a light that gets past its shadow to each vector of the batch: exactly 1 where nothing is in the way.
 * It is only worked out where the gain, which it will multiply, is above 0. */
void STAGE(gh_unshadowed)(const gh_tile_work *work, const gh_shadow *shadow, const real *gain, real *out);

#ifdef GH_BOUNDS
/* The shade that an engine could find in maps of its own, in some lanes of one vector of the batch. */
real KERNEL(gh_shade_in_band)(const gh_tile_work *work, const gh_shadow *shadow, int i, unsigned wanted);
#endif

typedef struct {
    real x, y; /* in texels */
    real distance, depth;
} map_point;

GH_INLINE map_point place_in_map(const gh_shadow *shadow, const gh_shadow_map *map, vec3s eye, real3 position,
                                 real3 normal)
{
    real3 v = real3_add(position, real3_constant(glms_vec3_sub(eye, map->origin)));
    real texel = real_constant(1 / map->scale), scale = real_constant(map->scale);
    if (shadow->perspective)
        texel = real_mul(texel, real_sqrt(real3_length_squared(v)));
    v = real3_add(v, real3_scale(normal, real_times(texel, shadow->normal_bias)));

    map_point point = {.distance = real3_dot(v, real3_constant(map->forward))};
    real biased = real_sub(point.distance, real_times(texel, shadow->depth_bias));
    if (shadow->perspective) {
        scale = real_div(scale, real_at_least(point.distance, map->near));
        point.depth = real_div(real_constant(1), real_at_least(biased, map->near));
    } else {
        point.depth = real_at_least(real_sub(real_constant(2 * map->far), biased), map->far);
    }
    point.x = real_plus(real_mul(real3_dot(v, real3_constant(map->right)), scale), map->centre[0]);
    point.y = real_plus(real_mul(real3_dot(v, real3_constant(map->down)), scale), map->centre[1]);
    return point;
}

/* The share of a point that a map keeps for itself. The maps after it get the rest. */
GH_INLINE real kept_share(const gh_shadow_map *map, vec3s view_axis, real3 position)
{
    if (!(map->fade_end > map->fade_start))
        return real_constant(1);
    real depth = real3_dot(position, real3_constant(view_axis));
    return real_clamp(real_times(real_plus(depth, -map->fade_end), 1 / (map->fade_start - map->fade_end)), 0, 1);
}

/* A map holds the points that have all nine texels in it. Given an interval's ends, it says whether it holds the whole;
 * given them the other way round, whether it holds any. */
GH_INLINE vi map_holds(const gh_shadow *shadow, const gh_shadow_map *map, vf left, vf right, vf top, vf bottom,
                       vf distance)
{
    vi held = (left >= 1) & (right < (float)(map->width - 1)) & (top >= 1) & (bottom < (float)(map->height - 1));
    return shadow->perspective ? held & (distance > map->near) : held;
}

/* Returns the first of the three texels around a coordinate, and gives their weights: a quadratic B-spline. */
GH_INLINE vi spline_weights(vf at, int size, vf weights[3])
{
    at = vf_clamp(at, 1, (float)(size - 1));
    vi middle = vf_truncate(vf_min(at, vf_splat((float)(size - 2))));
    vf into = at - vi_to_float(middle), rest = 1 - into;
    weights[0] = 0.5f * (rest * rest);
    weights[1] = 0.5f + into * rest;
    weights[2] = 0.5f * (into * into);
    return middle - 1;
}

/* The nine texels around a point. */
typedef struct {
    vf across[3], down[3];
    _Alignas(vf) uint32_t first[LANES];
} footprint;

GH_INLINE void find_footprint(const gh_shadow_map *map, vf x, vf y, footprint *out)
{
    vi_store(out->first,
             spline_weights(y, map->height, out->down) * map->width + spline_weights(x, map->width, out->across));
}

/* The weight of those that are nearer to the light than `depth`. */
GH_INLINE vf blocked_weight(const gh_shadow_map *map, gh_depth_kind kind, const footprint *at, vf depth)
{
    vf sum = {0};
    for (int row = 0; row < 3; row++) {
        vi texels[4];
        vi_gather_quads((const char *)(map->depth[kind] + (ptrdiff_t)row * map->width), sizeof(float), at->first,
                        texels);
        vf blocked = (vf)((vi)at->across[0] & ((vf)texels[0] > depth));
        for (int k = 1; k < 3; k++)
            blocked += (vf)((vi)at->across[k] & ((vf)texels[k] > depth));
        sum += blocked * at->down[row];
    }
    /* The weights' sum is 1 only to within its rounding. */
    return vf_select(sum > 0.999999f, vf_splat(1), sum);
}

GH_INLINE vf blocked_share(const gh_shadow_map *map, gh_depth_kind kind, vf x, vf y, vf depth)
{
    footprint at;
    find_footprint(map, x, y, &at);
    return blocked_weight(map, kind, &at, depth);
}

#endif
