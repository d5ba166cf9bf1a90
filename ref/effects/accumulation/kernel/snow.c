#include "ref/effects/accumulation/snow_kernel.h"

#include "base/simd.h"

enum { SIZE = GH_SNOW_SIZE, CELLS = SIZE * SIZE };

GH_INLINE vi at_least_0(vi x)
{
    return x & (x > 0);
}

GH_INLINE vi at_most_0(vi x)
{
    return x & (x < 0);
}

static void fall(gh_snowfield *field, int32_t gain, int32_t loss)
{
    const vi deepest = vi_splat((int32_t)(GH_DEEPEST_SNOW * GH_SNOW_UNITS));
    for (size_t at = 0; at < CELLS; at += LANES) {
        vi caught = (gain * vi_load(field->open + at)) >> GH_OPEN_BITS, depth = vi_load(field->depth + at);
        /* A print catches half as much again, until it is full. */
        vi lacking = at_least_0(vi_load(field->unpressed + at) - depth), refill = vi_min(caught >> 1, lacking);
        depth = vi_min(at_least_0(depth + caught + refill - loss), deepest);
        vi_store(field->depth + at, depth);
        if (vi_signs(vi_load(field->unpressed + at) > 0))
            vi_store(field->unpressed + at, (depth + lacking - refill) & (lacking > refill) & (depth > 0));
    }
}

/* What goes from each cell to the one `step` after it: never more than a quarter of what either has. */
GH_INLINE vi flow(const gh_snowfield *field, gh_slide_rules rules, size_t at, size_t step)
{
    vi own = vi_load(field->depth + at), other = vi_load(field->depth + at + step);
    vi drop = vi_load(field->base + at) - vi_load(field->base + at + step), thicker = own - other,
       higher = drop + thicker;
    vi too_steep = (higher > rules.repose) | (higher < -rules.repose);
    if (!vi_signs(too_steep | (thicker != 0)))
        return vi_splat(0);
    /* Snow that is even in depth, or level on top, has no reason to settle. */
    vi uneven = at_least_0(vi_min(thicker, higher)) + at_most_0(vi_max(thicker, higher));
    vi moved = uneven * rules.settling / 1024;
    moved += (at_least_0(higher - rules.repose) + at_most_0(higher + rules.repose)) / 4;

    moved = vi_min(vi_max(moved, -(other >> 2)), own >> 2);
    return moved & (drop <= rules.cliff) & (drop >= -rules.cliff);
}

/* All flows come from the depths as they were, so no direction is favoured. */
static void settle(gh_snowfield *field, gh_slide_rules rules)
{
    int32_t east[SIZE + 1] = {0}, from_south[SIZE] = {0};
    for (size_t row = 0; row < CELLS; row += SIZE) {
        for (size_t i = 0; i < SIZE; i += LANES)
            vi_store(east + i + 1, flow(field, rules, row + i, 1));
        east[SIZE] = 0;
        for (size_t i = 0; i < SIZE; i += LANES) {
            vi north = flow(field, rules, row + i, row + SIZE < CELLS ? SIZE : 0);
            vi gained = vi_load(east + i) - vi_load(east + i + 1) + vi_load(from_south + i) - north;
            vi_store(field->depth + row + i, vi_load(field->depth + row + i) + gained);
            vi_store(from_south + i, north);
        }
    }
}

GH_INLINE vf share_above(vf z, const vi heights[4], vf across)
{
    vf one = vf_splat(1);
    return vf_mix((vf)((z > (vf)heights[0]) & (vi)one), (vf)((z > (vf)heights[1]) & (vi)one), across);
}

/* As gh_openness, with a tolerance of two texels. `column` counts the field's cells. */
GH_INLINE vf openness(const gh_grid *cells, const gh_shelter *shelter, vf column, int row, vf z)
{
    vf open = vf_splat(1);
    vi found = {0};
    for (int k = 0; k < GH_CASCADES && vi_signs(~found); k++) {
        const gh_grid *grid = &shelter->grids[k];
        float ratio = (float)(cells->cell / grid->cell), per_metre = (float)(1 / grid->cell);
        vf x = column * ratio + (float)((double)cells->x * ratio - grid->x) - z * (shelter->lean.x * per_metre);
        vf y = (float)((double)(cells->y + row) * ratio - grid->y) - z * (shelter->lean.y * per_metre);
        vi inside = ~found & (x >= 0) & (y >= 0) & (x < GH_SHELTER_SIZE - 1) & (y < GH_SHELTER_SIZE - 1);
        if (!vi_signs(inside))
            continue;
        x = (vf)((vi)x & inside);
        y = (vf)((vi)y & inside);
        vi i = vf_truncate(x), j = vf_truncate(y), near[4], far[4];
        _Alignas(vi) uint32_t at[LANES];
        vi_store(at, j * GH_SHELTER_SIZE + i);
        vi_gather_quads((const char *)shelter->heights[k], sizeof(float), at, near);
        vi_gather_quads((const char *)(shelter->heights[k] + GH_SHELTER_SIZE), sizeof(float), at, far);
        vf lifted = z + (float)(GH_SHELTER_CLEARANCE + 2 * grid->cell), across = x - vi_to_float(i);
        open = vf_select(
            inside, vf_mix(share_above(lifted, near, across), share_above(lifted, far, across), y - vi_to_float(j)),
            open);
        found |= inside;
    }
    return open;
}

static void expose(gh_snowfield *field, const gh_shelter *shelter)
{
    for (int at = 0; at < CELLS; at += LANES) {
        vi base = vi_load(field->base + at);
        vf column = vi_to_float(vi_lane_numbers() + at % SIZE), z = vi_to_float(base) * (1.0f / GH_SNOW_UNITS);
        vf open = shelter->heights[0] ? openness(&field->grid, shelter, column, at / SIZE, z) : vf_splat(1);
        vi_store(field->open + at, vf_truncate(open * GH_OPEN + 0.5f) & (base > GH_NO_GROUND));
    }
}

/* A cell mixes with both of its neighbours or with neither, which leaves a plane as it is. */
static void blur_along(const gh_snowfield *field, gh_blur_pass pass, vec2s eye, bool by_rows, const float *from,
                       float *to)
{
    int step = by_rows ? pass.reach * SIZE : pass.reach, margin = pass.reach * SIZE;
    int32_t cliff = gh_snow_cliff(field->grid.cell * pass.reach);
    float begins = pass.from * pass.from, per_square = 1 / (pass.to * pass.to - begins);
    memcpy(to, from, (size_t)margin * sizeof *to);
    memcpy(to + CELLS - margin, from + CELLS - margin, (size_t)margin * sizeof *to);
    for (int at = margin; at < CELLS - margin; at += LANES) {
        int row = at / SIZE;
        vi column = vi_lane_numbers() + at % SIZE, base = vi_load(field->base + at);
        vi before = vi_load(field->base + at - step) - base, after = vi_load(field->base + at + step) - base;
        vi joined = (vi_max(before, after) < cliff) & (vi_min(before, after) > -cliff) & (column >= pass.reach) &
                    (column < SIZE - pass.reach);
        vf east = vi_to_float(column) - eye.x;
        float north = (float)row - eye.y;
        vf weight = pass.to > 0 ? vf_clamp((east * east + (north * north - begins)) * per_square, 0, 1) : vf_splat(1);
        vf own = vf_load(from + at), bend = (vf_load(from + at - step) - own) + (vf_load(from + at + step) - own);
        vf_store(to + at, vf_select(joined, own + 0.25f * weight * bend, own));
    }
}

static void blur(const gh_snowfield *field, gh_blur_pass pass, vec2s eye, float *values, float *spare)
{
    blur_along(field, pass, eye, false, values, spare);
    blur_along(field, pass, eye, true, spare, values);
}

extern const gh_snow_kernel_type KERNEL(gh_snow_kernel);
const gh_snow_kernel_type KERNEL(gh_snow_kernel) = {.fall = fall, .settle = settle, .expose = expose, .blur = blur};
