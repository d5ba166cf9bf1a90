/* The shade that an engine could find in shadow maps of its own, of whose size, filter and biases only the limits are
 * known. Our maps serve to find the casters. A point may be shaded if any caster is within the filter's reach of its
 * ray to the light, and it must be as far as casters surround that ray. Between the two lies a band in which any shade
 * passes. */
#define GH_BOUNDS
#include "ref/shade/kernel/shadow.h"

/* In metres. A perspective map's texel is at 1 m from the light. */
typedef struct {
    float texel, perspective_texel, depth_offset, normal_offset;
} map_limits;

/* Medium is a map of 1024 texels across 40 m, or a cube of 256. Its depth offset is what the usual settings come to: a
 * bias of 0.001 over three.js's 500 m, and half that for Babylon.js's defaults. */
static const map_limits grades[] = {[GH_MAPS_FINE] = {0.015f, 0.004f, 0.1f, 0.02f},
                                    [GH_MAPS_MEDIUM] = {0.04f, 0.008f, 0.5f, 0.04f},
                                    [GH_MAPS_COARSE] = {0.15f, 0.02f, 1.5f, 0.15f}};

/* In the engine's texels. A filter of 5x5 reaches 3 from its middle, and rasterising moves an edge by up to half a
 * diagonal. */
#define FILTER_REACH 3.0f
#define EDGE_ERROR 0.7f

/* Where the light falls at less than this cosine, no bias keeps a filter clear of the surface itself. */
#define GRAZING 0.25f

/* The taps lie on a sunflower's spiral, so that no straight shadow can slip between two rows. */
enum { TAPS = 48 };
#define GOLDEN_COSINE (-0.7373689f)
#define GOLDEN_SINE 0.6754903f

/* A point's surroundings in one of our maps. Lengths are in its texels. */
typedef struct {
    vf x, y, reach, edge_error;
    vf depth, slope[2]; /* of the plane of the point's face */
    vf noise;           /* a caster must be this much above that plane to differ from it */
    vf gap[2];          /* and this much for no bias to hide its front, or its back */
    vf facing;          /* the cosine at which the light falls on the face */
    vi in_front;
} surroundings;

static map_limits limits_of(const gh_frame *frame, const gh_shadow *shadow)
{
    map_limits limits = grades[frame->conventions.shadow_maps ? frame->conventions.shadow_maps : GH_MAPS_MEDIUM];
    if (shadow->texel > 0)
        limits.texel = limits.perspective_texel = shadow->texel;
    if (shadow->depth_offset > 0)
        limits.depth_offset = shadow->depth_offset;
    if (shadow->normal_offset > 0)
        limits.normal_offset = shadow->normal_offset;
    return limits;
}

GH_INLINE vf dot(const vf v[3], vec3s axis)
{
    return v[0] * axis.x + v[1] * axis.y + v[2] * axis.z;
}

/* How much a depth grows over some metres towards the light. */
GH_INLINE vf depth_over(const gh_shadow *shadow, vf distance, vf metres)
{
    return shadow->perspective ? 1 / vf_max(distance - metres, distance / 16) - 1 / distance : metres;
}

static surroundings surroundings_in(const gh_tile_work *work, const gh_shadow *shadow, const gh_shadow_map *map, int i)
{
    map_limits limits = limits_of(work->job->frame, shadow);
    vec3s normal = work->batch.flat_normal[i], eye = glms_vec3_sub(work->job->frame->eye.position, map->origin);
    vf v[3], error = {0};
    for (int axis = 0; axis < 3; axis++) {
        real position = work->batch.position[i].c[axis];
        v[axis] = (position.low + position.high) / 2 + eye.raw[axis];
        error += (position.high - position.low) / 4;
    }
    vf distance = dot(v, map->forward), length = vf_splat(1), scale = vf_splat(map->scale),
       texel = vf_splat(limits.texel);
    vf towards = vf_splat(-glms_vec3_dot(normal, map->forward)), stretch = vf_splat(1);
    surroundings out = {.depth = 2 * map->far - distance, .in_front = vi_splat(-1)};
    if (shadow->perspective) {
        out.in_front = distance > map->near;
        distance = vf_max(distance, vf_splat(map->near));
        length = vf_sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
        scale /= distance;
        stretch = vf_min(length / distance, vf_splat(2));
        texel = limits.perspective_texel * length;
        towards = -dot(v, normal);
        out.depth = 1 / distance;
    }
    out.x = map->centre[0] + dot(v, map->right) * scale;
    out.y = map->centre[1] + dot(v, map->down) * scale;
    vf moved = (limits.normal_offset + error) * scale * stretch + EDGE_ERROR;
    texel = vf_max(texel * scale * stretch, vf_splat(0.5f));
    out.reach = FILTER_REACH * texel + moved;
    out.edge_error = EDGE_ERROR * texel + moved;
    out.facing = towards / length;
    towards = vf_max(towards, 0.02f * length) * map->scale;
    out.slope[0] = -glms_vec3_dot(normal, map->right) / towards;
    out.slope[1] = -glms_vec3_dot(normal, map->down) / towards;
    out.noise = depth_over(shadow, distance, 0.1f / scale + error) +
                0.05f * (vf_abs(out.slope[0]) + vf_abs(out.slope[1])) + out.depth * 1e-6f;
    /* An engine that draws back faces has no acne to cure, and so has less bias. */
    for (int side = 0; side < 2; side++)
        out.gap[side] =
            out.noise +
            depth_over(shadow, distance, (limits.depth_offset / (side ? 2.0f : 1.0f) + limits.normal_offset) / stretch);
    return out;
}

GH_INLINE vf depths_at(const gh_shadow_map *map, gh_depth_kind kind, vi index)
{
    vf depths;
    for (int lane = 0; lane < LANES; lane++)
        depths[lane] = map->depth[kind][index[lane]];
    return depths;
}

static real shade_in_map(const gh_shadow_map *map, const surroundings *at)
{
    vi maybe = {0};
    vf covered = at->reach; /* how far out every tap is surely blocked */
    float right = 1, down = 0;
    for (int tap = 0; tap < TAPS; tap++) {
        vf radius = at->reach * sqrtf((float)tap / (TAPS - 1)), x = at->x + radius * right, y = at->y + radius * down;
        vi inside = at->in_front & (x >= 0) & (x < (float)map->width) & (y >= 0) & (y < (float)map->height);
        vi column = vf_truncate(vf_select(inside, x, vf_splat(0))),
           row = vf_truncate(vf_select(inside, y, vf_splat(0)));
        vi index = row * map->width + column;
        vf plane = at->depth + at->slope[0] * (vi_to_float(column) + 0.5f - at->x) +
                   at->slope[1] * (vi_to_float(row) + 0.5f - at->y);
        vi blocks = inside & (depths_at(map, GH_DEPTH_ALL, index) > vf_max(plane + at->noise, vf_splat(0)));
        maybe |= blocks;
        if (vi_signs(blocks & (covered > radius))) {
            vf highest = vf_max(vf_max(plane, at->depth), vf_splat(0));
            blocks &= (depths_at(map, GH_DEPTH_FRONT, index) > highest + at->gap[0]) &
                      (depths_at(map, GH_DEPTH_BACK, index) > highest + at->gap[1]);
        }
        covered = vf_select(blocks, covered, vf_min(covered, radius));
        float turned = right * GOLDEN_COSINE - down * GOLDEN_SINE;
        down = right * GOLDEN_SINE + down * GOLDEN_COSINE;
        right = turned;
    }
    /* No filter has less of its weight in the middle than a flat one. */
    vf share = vf_clamp((covered - at->edge_error) / (at->reach - at->edge_error), 0, 1);
    return (real){share * share, (vf)(maybe & (vi)vf_splat(1))};
}

real KERNEL(gh_shade_in_band)(const gh_tile_work *work, const gh_shadow *shadow, int i, unsigned wanted)
{
    real shade = real_constant(0);
    if (work->precision->any_shade)
        return real_select(vi_mask(wanted), (real){vf_splat(0), vf_splat(1)}, shade);
    if (!wanted)
        return shade;
    for (const gh_shadow_map *map = shadow->maps; wanted && map < shadow->maps + shadow->map_count; map++) {
        surroundings at = surroundings_in(work, shadow, map, i);
        vf margin = vf_min(vf_min(at.x, (float)map->width - at.x), vf_min(at.y, (float)map->height - at.y));
        unsigned near = wanted & vi_signs(at.in_front & (margin > -at.reach));
        if (!near)
            continue;
        real here = shade_in_map(map, &at);
        /* three.js offsets a point along its unreversed normal, which puts a back face in its own shadow. */
        bool at_any_angle = work->batch.from_behind[i] || work->precision->acne;
        if (work->batch.surface->casts & shadow->casters)
            here.high = vf_select(at.facing < (at_any_angle ? 2 : GRAZING), vf_splat(1), here.high);
        shade = real_select(vi_mask(near), real_max(shade, here), shade);
        wanted &= ~vi_signs(at.in_front & (margin > at.reach));
    }
    /* Where our last cascade fades, the engine's may have ended. */
    const gh_shadow_map *last = &shadow->maps[shadow->map_count - 1];
    if (last->fade_end > last->fade_start) {
        real depth = real3_dot(work->batch.position[i], real3_constant(work->job->frame->eye.forward));
        shade.low = vf_select(depth.high > last->fade_start, vf_splat(0), shade.low);
    }

    if (shadow->distance > 0) {
        vi beyond = real3_length_squared(work->batch.position[i]).high > shadow->distance * shadow->distance;
        shade.low = vf_select(beyond, vf_splat(0), shade.low);
    }
    return shade;
}
