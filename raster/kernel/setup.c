/* From clusters of faces to screen triangles in tiles: transform, clip, snap, cull and place, a face to each lane. */
#include "base/simd_doubles.h"
#include "raster/clip.h"
#include "raster/reach.h"
#include "raster/slice.h"

#include <stdlib.h>

enum { GROUPS = GH_CLUSTER_TRIANGLES / DOUBLE_LANES, EVERY_LANE = (1 << DOUBLE_LANES) - 1, WRITE_AHEAD = 32 };

/* A gh_point, and a gh_plane, in each lane. */
typedef struct {
    vd x, y, z, w;
} points;

typedef struct {
    vd dx, dy, origin;
} planes;

/* The fields of a gh_triangle in each lane, and the tiles that its bounds reach. */
typedef struct {
    vd_ints x[3], y[3], first_tile[2], last_tile[2];
    planes depth;
    vd_floats nearest, farthest;
    unsigned kept, clockwise, inverted, back_face;
} triangles;

typedef struct {
    gh_slice *slice;
    const gh_item *item;
    gh_projection projection;
    gh_target target;
    uint32_t item_number;
} setup;

GH_INLINE points project(const gh_projection *projection, vd x, vd y, vd z)
{
    const gh_point *c = projection->column;
    return (points){c[0].x * x + c[1].x * y + c[2].x * z + c[3].x, c[0].y * x + c[1].y * y + c[2].y * z + c[3].y,
                    c[0].z * x + c[1].z * y + c[2].z * z + c[3].z, c[0].w * x + c[1].w * y + c[2].w * z + c[3].w};
}

/* For the two ends of the depth range and the target's four sides, a byte of the lanes that are outside. Points that
 * share a bit span nothing visible. */
GH_INLINE uint64_t outside_view(const setup *self, points p)
{
    const gh_view *view = self->item->view;
    return (uint64_t)(vd_at_least(p.w * view->nearest, p.z) ^ EVERY_LANE) |
           (uint64_t)(vd_at_least(p.z, p.w * view->farthest) ^ EVERY_LANE) << 8 |
           (uint64_t)vd_above(vd_splat(0), p.x) << 16 | (uint64_t)vd_above(vd_splat(0), p.y) << 24 |
           (uint64_t)vd_above(p.x, p.w * (double)self->target.width) << 32 |
           (uint64_t)vd_above(p.y, p.w * (double)self->target.height) << 40;
}

GH_INLINE unsigned in_any_byte(uint64_t bytes)
{
    bytes |= bytes >> 32;
    bytes |= bytes >> 16;
    return (bytes | bytes >> 8) & EVERY_LANE;
}

GH_INLINE unsigned outside_guard_band(points p)
{
    vd low = p.w * -(double)GH_GUARD_BAND, high = p.w * (double)(GH_MAX_IMAGE_SIDE + GH_GUARD_BAND);
    return (vd_at_least(p.x, low) & vd_at_least(p.y, low) & vd_at_least(high, p.x) & vd_at_least(high, p.y)) ^
           EVERY_LANE;
}

static bool box_is_outside(const setup *self, const gh_box *box)
{
    static const float is_max[3][8] = {{0, 1, 0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 0, 0, 0, 1, 1, 1, 1}};
    uint64_t shared = UINT64_MAX;
    for (int first = 0; first < 8; first += DOUBLE_LANES) {
        vd at[3];
        for (int axis = 0; axis < 3; axis++) {
            vd_floats share;
            memcpy(&share, &is_max[axis][first], sizeof share);
            at[axis] = vd_widen(share * box->max.raw[axis] + (1 - share) * box->min.raw[axis]);
        }
        shared &= outside_view(self, project(&self->projection, at[0], at[1], at[2]));
    }
    for (int lanes = DOUBLE_LANES / 2; lanes; lanes /= 2)
        shared &= shared >> lanes;
    return shared & 0x010101010101;
}

/* Whole subpixels from the far corner of the guard band, so that they are positive. */
GH_INLINE vd snap(vd pixels)
{
    vd shifted =
        vd_min(vd_max(pixels + (double)GH_GUARD_BAND, vd_splat(0)), vd_splat(GH_MAX_IMAGE_SIDE + 2 * GH_GUARD_BAND));
    return vd_floor_positive(shifted * (double)GH_SUBPIXELS + 0.5);
}

/* As gh_triangle_reach, along one axis. Returns the lanes that reach a sample. */
GH_INLINE unsigned find_tiles(const setup *self, const vd at[3], int axis, triangles *out)
{
    double inset = gh_sample_inset(self->target, gh_view_margin(self->item->view)), band = GH_GUARD_BAND;
    double size = axis ? self->target.height : self->target.width, per_pixel = 1.0 / GH_SUBPIXELS;
    /* A pixel is added, and taken off again, to stay positive. */
    vd first =
        vd_floor_positive((vd_min(vd_min(at[0], at[1]), at[2]) + (inset - 1 + GH_SUBPIXELS)) * per_pixel) - (band + 1);
    vd last =
        vd_floor_positive((vd_max(vd_max(at[0], at[1]), at[2]) + (GH_SUBPIXELS - inset)) * per_pixel) - (band + 1);
    first = vd_max(first, vd_splat(0));
    last = vd_min(last, vd_splat(size - 1));
    double per_tile = 1.0 / (axis ? GH_TILE_HEIGHT : GH_TILE_WIDTH);
    out->first_tile[axis] = vd_truncate(first * per_tile);
    out->last_tile[axis] = vd_truncate(last * per_tile);
    return vd_at_least(last, first);
}

/* The lanes that face the viewer; and those thin enough that moved vertices could turn them over or open them up. */
GH_INLINE unsigned may_show(const setup *self, const vd x[3], const vd y[3], vd area)
{
    unsigned shown = self->item->double_sided ? vd_above(vd_abs(area), vd_splat(0)) : vd_above(vd_splat(0), area);
    if (!self->item->view->conservative)
        return shown;
    vd around = {0};
    for (int k = 0; k < 3; k++)
        around += vd_abs(x[k] - x[(k + 1) % 3]) + vd_abs(y[k] - y[(k + 1) % 3]);
    return shown | vd_at_least(around * (double)GH_SNAP_ERROR, area);
}

/* Twice the area, positive where the vertices run clockwise. */
GH_INLINE vd signed_area(const vd x[3], const vd y[3])
{
    return (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
}

GH_INLINE points difference(points a, points b)
{
    return (points){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

GH_INLINE planes line_through(points a, points b)
{
    return (planes){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}

/* The planes of gh_interpolation_of, applied to z. */
GH_INLINE planes depth_plane(const points face[3])
{
    points first = face[0], to_second = difference(face[1], first), to_third = difference(face[2], first);
    planes a = line_through(to_second, to_third), b = line_through(to_third, first), c = line_through(first, to_second);
    vd scale = 1 / (a.dx * first.x + a.dy * first.y + a.origin * first.w);
    return (planes){a.dx * scale * first.z + b.dx * scale * to_second.z + c.dx * scale * to_third.z,
                    a.dy * scale * first.z + b.dy * scale * to_second.z + c.dy * scale * to_third.z,
                    a.origin * scale * first.z + b.origin * scale * to_second.z + c.origin * scale * to_third.z};
}

/* `vertices` are those of the face, or of a part of it that clipping has left. */
GH_INLINE void shape(const setup *self, const points vertices[3], const points face[3], unsigned lanes, triangles *out)
{
    vd exact_x[3], exact_y[3], x[3], y[3], depth[3];
    for (int k = 0; k < 3; k++) {
        vd inverse_w = 1 / vertices[k].w;
        exact_x[k] = vertices[k].x * inverse_w;
        exact_y[k] = vertices[k].y * inverse_w;
        x[k] = snap(exact_x[k]);
        y[k] = snap(exact_y[k]);
        depth[k] = vertices[k].z * inverse_w;
        out->x[k] = vd_truncate(x[k]) - GH_GUARD_BAND * GH_SUBPIXELS;
        out->y[k] = vd_truncate(y[k]) - GH_GUARD_BAND * GH_SUBPIXELS;
    }
    vd area = signed_area(x, y); /* exact: under 2^48 */
    out->clockwise = vd_above(area, vd_splat(0));
    out->inverted = out->back_face = 0;
    if (self->item->view->conservative) {
        unsigned truly_clockwise = vd_above(signed_area(exact_x, exact_y), vd_splat(0));
        out->inverted = truly_clockwise ^ out->clockwise;
        out->back_face = self->item->double_sided ? 0 : truly_clockwise;
    }
    /* Neighbouring faces mostly face the same way, so whole groups end here. */
    out->kept = lanes & may_show(self, x, y, area);
    if (!out->kept)
        return;
    out->kept &= find_tiles(self, x, 0, out) & find_tiles(self, y, 1, out);
    if (self->item->view->backdrop) {
        /* Nearer than an empty sample and farther than anything drawn. */
        out->depth = (planes){.origin = vd_splat(FLT_MIN)};
        out->nearest = out->farthest = vd_narrow(out->depth.origin);
        return;
    }
    /* Snapping lets a sliver cover a sample far off its plane, so depth is held to the vertices' range. The margin
     * keeps that from disturbing ordinary ties. */
    out->nearest = vd_narrow(vd_widen(vd_narrow(vd_max(vd_max(depth[0], depth[1]), depth[2]))) * (1 + 1.0 / 4096));
    out->farthest = vd_narrow(vd_widen(vd_narrow(vd_min(vd_min(depth[0], depth[1]), depth[2]))) * (1 - 1.0 / 4096));
    out->depth = depth_plane(face);
    /* A face that is exactly edge-on has no attributes to bound. */
    if (self->item->view->conservative)
        out->kept &= vd_above(vd_splat(INFINITY), vd_abs(out->depth.origin));
}

/* Leaves out the tiles that lie wholly beyond an edge. */
static void place_widely(const setup *self, const gh_triangle *triangle, gh_rectangle tiles)
{
    gh_slice *slice = self->slice;
    if (!GH_RESERVE(&slice->arena, slice->placements,
                    (size_t)((tiles.right - tiles.left + 1) * (tiles.bottom - tiles.top + 1))))
        return;
    int margin = gh_view_margin(self->item->view), columns = gh_tile_columns(self->target);
    int64_t inmost[3], across[3], down[3];
    for (int k = 0; k < 3; k++) {
        gh_edge edge = gh_triangle_edge(triangle, k);
        across[k] = (int64_t)edge.dx * GH_TILE_WIDTH * GH_SUBPIXELS;
        down[k] = (int64_t)edge.dy * GH_TILE_HEIGHT * GH_SUBPIXELS;
        inmost[k] = edge.origin + (across[k] > 0 ? across[k] : 0) + (down[k] > 0 ? down[k] : 0) +
                    (int64_t)margin * (abs(edge.dx) + abs(edge.dy));
    }
    uint32_t number = (uint32_t)(triangle - slice->triangles.items);
    gh_placement *next = slice->placements.items + slice->placements.count;
    for (int row = tiles.top; row <= tiles.bottom; row++) {
        for (int column = tiles.left; column <= tiles.right; column++) {
            int64_t beyond = 0;
            for (int k = 0; k < 3; k++)
                beyond |= inmost[k] + across[k] * column + down[k] * row;
            *next = (gh_placement){(uint32_t)(row * columns + column), number};
            next += beyond >= 0;
        }
    }
    slice->placements.count = (size_t)(next - slice->placements.items);
}

GH_INLINE void keep(const setup *self, const triangles *from, int lane, uint32_t face)
{
    gh_slice *slice = self->slice;
    if (!GH_RESERVE(&slice->arena, slice->triangles, 1) || !GH_RESERVE(&slice->arena, slice->placements, 2))
        return;
    unsigned second = 2 - (from->clockwise >> lane & 1), third = 3 - second;
    uint32_t number = (uint32_t)slice->triangles.count++;
    /* Other threads read this memory last, and must give it up before it can be written. */
    if (number + WRITE_AHEAD < slice->triangles.capacity)
        __builtin_prefetch(&slice->triangles.items[number + WRITE_AHEAD], 1);
    slice->triangles.items[number] =
        (gh_triangle){.x = {from->x[0][lane], from->x[second][lane], from->x[third][lane]},
                      .y = {from->y[0][lane], from->y[second][lane], from->y[third][lane]},
                      .depth = {from->depth.dx[lane], from->depth.dy[lane], from->depth.origin[lane]},
                      .nearest = from->nearest[lane],
                      .farthest = from->farthest[lane],
                      .item = self->item_number,
                      .face = face & 0x3fffffff,
                      .inverted = from->inverted >> lane & 1,
                      .back_face = from->back_face >> lane & 1};
    gh_rectangle tiles = {from->first_tile[0][lane], from->first_tile[1][lane], from->last_tile[0][lane],
                          from->last_tile[1][lane]};
    int others = tiles.right - tiles.left + tiles.bottom - tiles.top, columns = gh_tile_columns(self->target);
    if (others > 1) {
        place_widely(self, &slice->triangles.items[number], tiles);
        return;
    }
    /* One tile or two, with no branch to mispredict. */
    gh_placement *next = slice->placements.items + slice->placements.count;
    next[0] = (gh_placement){(uint32_t)(tiles.top * columns + tiles.left), number};
    next[1] = (gh_placement){(uint32_t)(tiles.bottom * columns + tiles.right), number};
    slice->placements.count += 1 + (size_t)others;
}

static points in_every_lane(gh_point p)
{
    return (points){vd_splat(p.x), vd_splat(p.y), vd_splat(p.z), vd_splat(p.w)};
}

static void keep_clipped(const setup *self, uint32_t face)
{
    const gh_mesh *mesh = self->item->mesh;
    gh_point vertices[3], polygon[GH_MAX_CLIPPED];
    points whole[3];
    for (int k = 0; k < 3; k++) {
        vec3s p = mesh->positions.items[mesh->faces.items[face].vertex[k]];
        vertices[k] = gh_project(&self->projection, p.x, p.y, p.z, 1);
        whole[k] = in_every_lane(vertices[k]);
    }
    for (int i = 2, count = gh_clip(vertices, self->item->view, polygon); i < count; i++) {
        const points part[3] = {in_every_lane(polygon[0]), in_every_lane(polygon[i - 1]), in_every_lane(polygon[i])};
        triangles shaped;
        shape(self, part, whole, 1, &shaped);
        if (shaped.kept)
            keep(self, &shaped, 0, face);
    }
}

/* Returns the lanes that need clipping. */
GH_INLINE unsigned shape_group(const setup *self, vd_floats positions[3][3], unsigned lanes, triangles *out)
{
    points vertices[3];
    uint64_t all = UINT64_MAX, any = 0;
    for (int k = 0; k < 3; k++) {
        vertices[k] =
            project(&self->projection, vd_widen(positions[k][0]), vd_widen(positions[k][1]), vd_widen(positions[k][2]));
        uint64_t outside = outside_view(self, vertices[k]);
        all &= outside;
        any |= outside;
    }
    lanes &= ~in_any_byte(all);
    out->kept = 0;
    if (!lanes)
        return 0;
    unsigned clipped = in_any_byte(any & 0xffff);
    for (int k = 0; k < 3 && any; k++)
        clipped |= outside_guard_band(vertices[k]);
    shape(self, vertices, vertices, lanes & ~clipped, out);
    return lanes & clipped;
}

/* Each step is a loop of its own, so that none waits for the stores of the one before. */
static void set_up_cluster(const setup *self, uint32_t first_face)
{
    const gh_mesh *mesh = self->item->mesh;
    size_t left = mesh->faces.count - first_face;
    int count = left < GH_CLUSTER_TRIANGLES ? (int)left : GH_CLUSTER_TRIANGLES,
        groups = (count + DOUBLE_LANES - 1) / DOUBLE_LANES;
    vd_floats positions[GROUPS][3][3];
    for (int group = 0; group < groups; group++) {
        for (int k = 0; k < 3; k++) {
            const vec3s *from[DOUBLE_LANES];
            for (int lane = 0; lane < DOUBLE_LANES; lane++) {
                uint32_t face = first_face + (uint32_t)gh_min_int(group * DOUBLE_LANES + lane, count - 1);
                from[lane] = &mesh->positions.items[mesh->faces.items[face].vertex[k]];
            }
            for (int axis = 0; axis < 3; axis++)
                for (int lane = 0; lane < DOUBLE_LANES; lane++)
                    ((float *)&positions[group][k][axis])[lane] = from[lane]->raw[axis];
        }
    }
    triangles shaped[GROUPS];
    unsigned clipped[GROUPS];
    uint8_t chosen[GH_CLUSTER_TRIANGLES + 1];
    int chosen_count = 0;
    for (int group = 0; group < groups; group++) {
        unsigned lanes = EVERY_LANE >> gh_max_int((group + 1) * DOUBLE_LANES - count, 0);
        clipped[group] = shape_group(self, positions[group], lanes, &shaped[group]);
        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            chosen[chosen_count] = (uint8_t)(group * DOUBLE_LANES + lane);
            chosen_count += (int)((shaped[group].kept | clipped[group]) >> lane & 1);
        }
    }
    for (int i = 0; i < chosen_count; i++) {
        int group = chosen[i] / DOUBLE_LANES, lane = chosen[i] % DOUBLE_LANES;
        if (clipped[group] >> lane & 1)
            keep_clipped(self, first_face + chosen[i]);
        else
            keep(self, &shaped[group], lane, first_face + chosen[i]);
    }
}

static void set_up(gh_slice *slice, const gh_item *items, gh_target target)
{
    setup self = {.slice = slice, .target = target};
    size_t cluster = slice->first_cluster, left = slice->cluster_count;
    for (self.item = &items[slice->first_item]; left && !slice->arena.exhausted; self.item++, cluster = 0) {
        const gh_mesh *mesh = self.item->mesh;
        self.item_number = (uint32_t)(self.item - items);
        self.projection = gh_item_projection(self.item);
        for (; cluster < mesh->clusters.count && left; cluster++, left--)
            if (!box_is_outside(&self, &mesh->clusters.items[cluster]))
                set_up_cluster(&self, (uint32_t)(cluster * GH_CLUSTER_TRIANGLES));
        slice->arena.exhausted |= slice->placements.count > UINT32_MAX;
    }
}

extern const gh_setup_kernel_type KERNEL(gh_setup_kernel);
const gh_setup_kernel_type KERNEL(gh_setup_kernel) = {set_up};
