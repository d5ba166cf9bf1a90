/* A triangle's attributes at pixel centres, set up only once it is known to show in a tile. */
#include "ref/shade/kernel/fragments.h"

#include "raster/skew.h"

/* With four samples a pixel's centre can lie beyond its triangle's horizon. */
#define LEAST_INVERSE_W 1e-30f

/* A value at the first corner, and how much more it is at the other two. */
typedef struct {
    float first, to_second, to_third;
} attribute;

typedef struct {
    gh_tile_plane inverse_w, weight[2];
    attribute uv[2], color[4], normal[3];
    gh_tile_plane skew[2], skew_doubt; /* only when bounding */
    bool colors_vary, normals_vary;
} face_setup;

/* Where the fragments of one batch are in their face. */
typedef struct {
    vf w[BATCH], weight[2][BATCH];
    /* When bounding: how much each weight changes over the pixels that a GPU may be off by, across and down. */
    vf drift[2][2][WHEN_BOUNDING];
} face_positions;

GH_INLINE attribute attribute_of(float first, float second, float third)
{
    return (attribute){first, second - first, third - first};
}

GH_INLINE vf attribute_at(attribute a, const face_positions *at, int i)
{
    return a.first + (a.to_second * at->weight[0][i] + a.to_third * at->weight[1][i]);
}

GH_INLINE vf drift_of(attribute a, const face_positions *at, int i)
{
    vf sum = {0};
    for (int axis = 0; axis < 2 && BOUNDING; axis++)
        sum += vf_abs(a.to_second * at->drift[0][axis][i] + a.to_third * at->drift[1][axis][i]);
    return sum;
}

GH_INLINE real real_attribute(attribute a, const face_positions *at, int i)
{
    return real_around(attribute_at(a, at, i), drift_of(a, at, i));
}

typedef struct {
    double c[3];
} exact_vector;

static exact_vector cross(exact_vector a, exact_vector b)
{
    return (exact_vector){
        {a.c[1] * b.c[2] - a.c[2] * b.c[1], a.c[2] * b.c[0] - a.c[0] * b.c[2], a.c[0] * b.c[1] - a.c[1] * b.c[0]}};
}

static exact_vector widened(const float v[3])
{
    return (exact_vector){{v[0], v[1], v[2]}};
}

/* By the transform's cofactors, which stay right under uneven scale. In doubles, as a face may be huge or tiny. */
static vec3s world_normal(const exact_vector cofactors[3], exact_vector local, bool front)
{
    double n[3];
    for (int axis = 0; axis < 3; axis++)
        n[axis] =
            cofactors[0].c[axis] * local.c[0] + cofactors[1].c[axis] * local.c[1] + cofactors[2].c[axis] * local.c[2];
    double scale = (front ? 1 : -1) / sqrt(gh_max(n[0] * n[0] + n[1] * n[1] + n[2] * n[2], DBL_MIN));
    return gh_vec3(n[0] * scale, n[1] * scale, n[2] * scale);
}

static exact_vector flat_normal(const gh_mesh *mesh, const uint32_t corner[3])
{
    exact_vector sides[2];
    for (int k = 0; k < 2; k++)
        for (int axis = 0; axis < 3; axis++)
            sides[k].c[axis] =
                (double)mesh->positions.items[corner[k + 1]].raw[axis] - mesh->positions.items[corner[0]].raw[axis];
    return cross(sides[0], sides[1]);
}

static void set_up_normals(const gh_item *item, const uint32_t corner[3], bool front, face_setup *face)
{
    const gh_mesh *mesh = item->mesh;
    exact_vector x = widened(item->transform->raw[0]), y = widened(item->transform->raw[1]),
                 z = widened(item->transform->raw[2]);
    const exact_vector cofactors[3] = {cross(y, z), cross(z, x), cross(x, y)};
    face->normals_vary = mesh->normals.count;
    for (int k = 0; k < 3 && face->normals_vary; k++)
        face->normals_vary = !glms_vec3_eq(mesh->normals.items[corner[k]], 0);
    vec3s n[3];
    for (int k = 0; k < 3; k++) {
        if (face->normals_vary)
            n[k] = world_normal(cofactors, widened(mesh->normals.items[corner[k]].raw), front);
        else
            n[k] = k ? n[0] : world_normal(cofactors, flat_normal(mesh, corner), front);
    }
    for (int axis = 0; axis < 3; axis++)
        face->normal[axis] = attribute_of(n[0].raw[axis], n[1].raw[axis], n[2].raw[axis]);
}

static void set_up_colors(const gh_mesh *mesh, const uint32_t corner[3], const gh_source *source, face_setup *face)
{
    const gh_surface *surface = &source->draw->surface;
    vec4s overall = glms_vec4_mul(glms_vec4(surface->color, surface->opacity), source->instance->tint), c[3];
    for (int k = 0; k < 3; k++)
        c[k] = mesh->colors.count ? glms_vec4_mul(overall, mesh->colors.items[corner[k]]) : overall;
    for (int channel = 0; channel < 4; channel++)
        face->color[channel] = attribute_of(c[0].raw[channel], c[1].raw[channel], c[2].raw[channel]);
    face->colors_vary = !glms_vec4_eqv(c[0], c[1]) || !glms_vec4_eqv(c[0], c[2]);
}

GH_INLINE bool needs_normals(const gh_surface *surface)
{
    return !surface->unlit || surface->catcher;
}

static void set_up(const gh_tile_work *work, const gh_item *item, uint32_t index, face_setup *face)
{
    const gh_work_tile *tile = &work->tile;
    const gh_mesh *mesh = item->mesh;
    const gh_source *source = item->owner;
    const uint32_t *corner = mesh->faces.items[index].corner;
    gh_projection projection = gh_item_projection(item);
    gh_point points[3];
    for (int k = 0; k < 3; k++) {
        vec3s p = mesh->positions.items[corner[k]];
        points[k] = gh_project(&projection, p.x, p.y, p.z, 1);
    }
    gh_interpolation planes = gh_interpolation_of(points);
    if (BOUNDING) {
        gh_skew skew;
        gh_skew_of(points, work->slack->grid / (float)work->job->stride, &skew);
        for (int axis = 0; axis < 2; axis++)
            face->skew[axis] = gh_plane_from(skew.shift[axis], tile->x + 0.5, tile->y + 0.5);
        face->skew_doubt = gh_plane_from(skew.doubt, tile->x + 0.5, tile->y + 0.5);
    }
    face->inverse_w = gh_plane_from(planes.inverse_w, tile->x + 0.5, tile->y + 0.5);
    for (int k = 0; k < 2; k++)
        face->weight[k] = gh_plane_from(planes.weight[k], tile->x + 0.5, tile->y + 0.5);

    for (int axis = 0; axis < 2; axis++) {
        const vec2s *uv = mesh->uvs.items;
        face->uv[axis] = mesh->uvs.count
                             ? attribute_of(uv[corner[0]].raw[axis], uv[corner[1]].raw[axis], uv[corner[2]].raw[axis])
                             : (attribute){0};
        float scale = 1 + source->quirks->uv_stretch.raw[axis];
        face->uv[axis] = (attribute){face->uv[axis].first * scale + source->draw->surface.uv_offset.raw[axis],
                                     face->uv[axis].to_second * scale, face->uv[axis].to_third * scale};
    }
    set_up_colors(mesh, corner, source, face);
    if (needs_normals(&source->draw->surface))
        set_up_normals(item, corner, planes.front || !item->double_sided, face);
}

/* A GPU that interpolates between snapped corners finds the attributes of a point a little aside. Outside the triangle,
 * where four samples can put a pixel's centre, that grows with the distance and with the triangle's thinness. */
GH_INLINE void allow_drift(gh_tile_work *work, const face_setup *face, int i, vf x, vf y, face_positions *at)
{
    vf slopes[2][2], steepest = {0}, outside = vf_abs(1 - at->weight[0][i] - at->weight[1][i]) - 1;
    for (int k = 0; k < 2; k++) {
        slopes[k][0] = (face->weight[k].dx - at->weight[k][i] * face->inverse_w.dx) * at->w[i];
        slopes[k][1] = (face->weight[k].dy - at->weight[k][i] * face->inverse_w.dy) * at->w[i];
        steepest += vf_abs(slopes[k][0]) + vf_abs(slopes[k][1]);
        outside += vf_abs(at->weight[k][i]);
    }
    vf pixels = vf_splat(work->slack->drift);
    if (work->tile.target.samples > 1)
        pixels *= 1 + vf_clamp(outside, 0, 1e6f) / vf_clamp(1 - pixels * steepest, 0.05f, 1);
    pixels *= vf_clamp(gh_plane_at(face->skew_doubt, x, y), 1, 64);
    work->batch.stray[i] =
        pixels + vf_max(vf_abs(gh_plane_at(face->skew[0], x, y)), vf_abs(gh_plane_at(face->skew[1], x, y)));
    vf inverse_w = 1 / at->w[i], change = pixels * (fabsf(face->inverse_w.dx) + fabsf(face->inverse_w.dy));
    real w = real_div(real_constant(1), real_at_least(real_around(inverse_w, change), 1e-9f));
    for (int k = 0; k < 2; k++)
        for (int axis = 0; axis < 2; axis++)
            at->drift[k][axis][i] = vf_clamp(slopes[k][axis] * pixels * (real_high(w) * inverse_w), -1e6f, 1e6f);
    for (int axis = 0; axis < 3; axis++) {
        gh_tile_plane ray = work->ray[axis];
        work->batch.position[i].c[axis] =
            real_mul(real_around(gh_plane_at(ray, x, y), pixels * (fabsf(ray.dx) + fabsf(ray.dy))), w);
    }
}

GH_INLINE void place(gh_tile_work *work, const face_setup *face, int first, int end, bool weights, bool position,
                     face_positions *at)
{
    gh_batch *batch = &work->batch;
    for (int i = first; i < end; i++) {
        vf x = vi_to_float(gh_lane_x() + gh_vector_x(batch->packets[i].vector));
        vf y = vi_to_float(gh_lane_y() + gh_vector_y(batch->packets[i].vector));
        if (BOUNDING) {
            vf right = gh_plane_at(face->skew[0], x, y);
            y += gh_plane_at(face->skew[1], x, y);
            x += right;
        }
        vf w = 1 / vf_max(gh_plane_at(face->inverse_w, x, y), vf_splat(LEAST_INVERSE_W));
        at->w[i] = w;
        for (int k = 0; k < 2 && weights; k++)
            at->weight[k][i] = gh_plane_at(face->weight[k], x, y) * w;
        for (int axis = 0; axis < 3 && position; axis++)
            batch->position[i].c[axis] = real_of(gh_plane_at(work->ray[axis], x, y) * w);
        if (BOUNDING)
            allow_drift(work, face, i, x, y, at);
    }
}

/* The derivatives are exact ones, where a GPU takes differences between neighbours: lanes never interact. */
static void fill_footprints(gh_tile_work *work, const gh_texture_level *base, const face_setup *face,
                            const face_positions *at, int first, int end)
{
    gh_batch *batch = &work->batch;
    float bias = batch->source->quirks->detail_bias;
    float scale = (bias == 0 ? 1 : vf_exp2(vf_splat(bias))[0]) / (float)work->job->stride;
    const float size[2] = {(float)base->width * scale, (float)base->height * scale};
    float by_x[2], by_y[2];
    for (int axis = 0; axis < 2; axis++) {
        attribute a = face->uv[axis];
        by_x[axis] = (a.to_second * face->weight[0].dx + a.to_third * face->weight[1].dx) * size[axis];
        by_y[axis] = (a.to_second * face->weight[0].dy + a.to_third * face->weight[1].dy) * size[axis];
    }
    for (int i = first; i < end; i++) {
        vf u = (batch->lookups.u[i] - face->uv[0].first) * size[0],
           v = (batch->lookups.v[i] - face->uv[1].first) * size[1];
        vf u_by_x = by_x[0] - u * face->inverse_w.dx, v_by_x = by_x[1] - v * face->inverse_w.dx;
        vf u_by_y = by_y[0] - u * face->inverse_w.dy, v_by_y = by_y[1] - v * face->inverse_w.dy;
        vf longer =
            vf_max(u_by_x * u_by_x + v_by_x * v_by_x, u_by_y * u_by_y + v_by_y * v_by_y) * (at->w[i] * at->w[i]);
        batch->lookups.footprint[i] = (vf)((vi)vf_max(longer, vf_splat(1e-6f)) & vi_mask(batch->packets[i].pixels));
    }
}

GH_INLINE bool has_levels(const gh_texture *texture)
{
    return texture && texture->sampling.filter == GH_FILTER_TRILINEAR;
}

static void fill_lookups(gh_tile_work *work, const face_setup *face, const face_positions *at, int first, int end)
{
    gh_batch *batch = &work->batch;
    for (int i = first; i < end; i++) {
        batch->lookups.u[i] = attribute_at(face->uv[0], at, i);
        batch->lookups.v[i] = attribute_at(face->uv[1], at, i);
        for (int axis = 0; axis < 2 && BOUNDING; axis++)
            batch->uv_drift[axis][i] = drift_of(face->uv[axis], at, i);
    }
    const gh_texture *base = batch->surface->texture, *glow = batch->surface->emission_texture;
    if (has_levels(base) || has_levels(glow))
        fill_footprints(work, (base ? base : glow)->levels, face, at, first, end);
}

GH_INLINE real3 three_at(const attribute a[3], const face_positions *at, int i, bool varies)
{
    real3 value;
    for (int k = 0; k < 3; k++)
        value.c[k] = varies ? real_attribute(a[k], at, i) : real_constant(a[k].first);
    return value;
}

static void fill(gh_tile_work *work, const face_setup *face, int first, int end)
{
    gh_batch *batch = &work->batch;
    bool lit = needs_normals(batch->surface), smooth = lit && face->normals_vary;
    bool textured = batch->surface->texture || batch->surface->emission_texture;
    face_positions at;
    if (!BOUNDING && !textured && !face->colors_vary && !smooth)
        place(work, face, first, end, false, true, &at);
    else if (!BOUNDING && (lit || batch->fogged))
        place(work, face, first, end, true, true, &at);
    else
        place(work, face, first, end, true, false, &at);

    if (textured)
        fill_lookups(work, face, &at, first, end);
    for (int i = first; i < end && face->colors_vary; i++) {
        batch->color[i] = three_at(face->color, &at, i, true);
        batch->alpha[i] = real_clamp(real_attribute(face->color[3], &at, i), 0, 1);
    }
    for (int i = first; i < end && !face->colors_vary; i++) {
        batch->color[i] = three_at(face->color, &at, i, false);
        batch->alpha[i] = real_constant(face->color[3].first);
    }
    for (int i = first; i < end && smooth; i++)
        batch->normal[i] = real3_unit(three_at(face->normal, &at, i, true));
    for (int i = first; i < end && lit && !smooth; i++)
        batch->normal[i] = three_at(face->normal, &at, i, false);
}

void STAGE(gh_add_fragments)(gh_tile_work *work, const gh_triangle *triangle, const gh_work_packet *packets, int count)
{
    const gh_item *item = &work->job->bins->items[triangle->item];
    const gh_source *source = item->owner;
    gh_batch *batch = &work->batch;
    if (batch->surface != &source->draw->surface) {
        STAGE(gh_flush)(work);
        batch->surface = &source->draw->surface;
        batch->source = source;
        batch->fogged = (source->pass != GH_PASS_SKY || work->job->frame->sky_fogged) &&
                        gh_frame_has_fog(work->job->frame) && !source->quirks->unfogged;
    }
    batch->claimant = gh_claims_late(source) ? triangle : NULL;
    face_setup face;
    set_up(work, item, triangle->face, &face);
    for (int done = 0; done < count;) {
        int first = batch->count;
        for (; batch->count < BATCH && done < count; done++)
            batch->packets[batch->count++] = packets[done];
        fill(work, &face, first, batch->count);
        if (batch->count == BATCH || batch->claimant)
            STAGE(gh_flush)(work);
    }
}
