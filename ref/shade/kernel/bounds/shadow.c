/* The shade that a GPU could find: in a map that it drew itself, at a point a little aside, and in either of two maps
 * where the point is on the border of one. */
#define GH_BOUNDS
#include "ref/shade/kernel/shadow.h"

/* In texels: single precision, and the 8-bit weights of a comparing sampler. */
#define LOOKUP_ERROR (1.0f / 128)
/* As a share of the depth. */
#define DEPTH_ERROR 1e-6f

/* The filter at the corners of the point's box. Between them it bulges by at most the square of the box's radius along
 * each axis, and not at all where every texel agrees. Past a radius of 1, texels could hide between the corners. */
GH_INLINE real blocked_range(const gh_shadow_map *map, const map_point *at)
{
    real shade = {vf_splat(1), vf_splat(0)};
    vf nearest = at->depth.high * (1 + DEPTH_ERROR), farthest = at->depth.low * (1 - DEPTH_ERROR);
    for (int corner = 0; corner < 4; corner++) {
        vf x = corner & 1 ? at->x.high : at->x.low, y = corner & 2 ? at->y.high : at->y.low;
        shade.high = vf_max(shade.high, blocked_share(map, GH_DEPTH_HIGH, x, y, farthest));
        shade.low = vf_min(shade.low, blocked_share(map, GH_DEPTH_LOW, x, y, nearest));
    }
    vf across = (at->x.high - at->x.low) / 2, down = (at->y.high - at->y.low) / 2;
    vf bulge = across * across + down * down + LOOKUP_ERROR;
    vi small = vf_max(across, down) <= 1;
    return real_known_within(
        (real){vf_select(small & (shade.low >= 1), shade.low, vf_select(small, shade.low - bulge, vf_splat(0))),
               vf_select(small & (shade.high <= 0), shade.high, vf_select(small, shade.high + bulge, vf_splat(1)))},
        0, 1);
}

static real shadowed(const gh_tile_work *work, const gh_shadow *shadow, int i, unsigned wanted)
{
    const gh_batch *batch = &work->batch;
    const real error = real_around(vf_splat(0), vf_splat(LOOKUP_ERROR)), light = real_constant(0);
    real shade = real_select(vi_mask(wanted), (real){vf_splat(1), vf_splat(0)}, light);
    for (const gh_shadow_map *map = shadow->maps; wanted && map < shadow->maps + shadow->map_count; map++) {
        map_point at = place_in_map(shadow, map, work->job->frame->eye.position, batch->position[i], batch->normal[i]);
        at.x = real_add(at.x, error);
        at.y = real_add(at.y, error);
        unsigned maybe =
            wanted & vi_signs(map_holds(shadow, map, at.x.high, at.x.low, at.y.high, at.y.low, at.distance.high));
        if (maybe)
            shade = real_select(vi_mask(maybe), real_hull(shade, blocked_range(map, &at)), shade);
        wanted &= ~vi_signs(map_holds(shadow, map, at.x.low, at.x.high, at.y.low, at.y.high, at.distance.low));
    }
    return real_select(vi_mask(wanted), real_hull(shade, light), shade);
}

void STAGE(gh_unshadowed)(const gh_tile_work *work, const gh_shadow *shadow, const real *gain, real *out)
{
    for (int i = 0; i < work->batch.count; i++)
        out[i] = real_one_minus(shadowed(work, shadow, i, work->batch.packets[i].pixels & vi_signs(gain[i].high > 0)));
}
