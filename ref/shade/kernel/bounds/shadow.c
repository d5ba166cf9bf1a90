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

/* What one map makes of a vector of points. */
typedef struct {
    unsigned may_hold, must_hold;
    real kept, blocked;
} map_answer;

static map_answer ask_map(const gh_tile_work *work, const gh_shadow *shadow, const gh_shadow_map *map, int i,
                          unsigned wanted)
{
    const gh_eye *eye = &work->job->frame->eye;
    const real error = real_around(vf_splat(0), vf_splat(LOOKUP_ERROR));
    map_answer answer = {.kept = kept_share(map, eye->forward, work->batch.position[i])};
    wanted &= vf_above(answer.kept.high, vf_splat(0));
    if (!wanted)
        return answer;
    map_point at = place_in_map(shadow, map, eye->position, work->batch.position[i], work->batch.normal[i]);
    at.x = real_add(at.x, error);
    at.y = real_add(at.y, error);
    answer.may_hold =
        wanted & vi_signs(map_holds(shadow, map, at.x.high, at.x.low, at.y.high, at.y.low, at.distance.high));
    answer.must_hold =
        wanted & vi_signs(map_holds(shadow, map, at.x.low, at.x.high, at.y.low, at.y.high, at.distance.low));
    if (answer.may_hold)
        answer.blocked = blocked_range(map, &at);
    return answer;
}

static real shadowed(const gh_tile_work *work, const gh_shadow *shadow, int i, unsigned wanted)
{
    map_answer answers[GH_MOST_MAPS];
    size_t count = 0;
    for (; wanted && count < shadow->map_count; count++) {
        answers[count] = ask_map(work, shadow, &shadow->maps[count], i, wanted);
        wanted &= ~(answers[count].must_hold & vi_signs(answers[count].kept.low >= 1));
    }
    /* Each map is laid over those after it. */
    real shade = real_constant(0);
    while (count-- > 0) {
        const map_answer *answer = &answers[count];
        real mixed =
            real_select(answer->kept.low >= 1, answer->blocked, real_mix(shade, answer->blocked, answer->kept));
        real unsure = real_select(vi_mask(answer->may_hold), real_hull(shade, mixed), shade);
        shade = real_select(vi_mask(answer->must_hold), mixed, unsure);
    }
    return real_known_within(shade, 0, 1);
}

void STAGE(gh_unshadowed)(const gh_tile_work *work, const gh_shadow *shadow, const real *gain, real *out)
{
    bool own = gh_is_own_shadow(work->job->frame, shadow);
    for (int i = 0; i < work->batch.count; i++) {
        unsigned wanted =
            work->batch.surface->ignores_shadows ? 0 : work->batch.packets[i].pixels & vi_signs(gain[i].high > 0);
        out[i] =
            real_one_minus(own ? KERNEL(gh_shade_in_band)(work, shadow, i, wanted) : shadowed(work, shadow, i, wanted));
    }
}
