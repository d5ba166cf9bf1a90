/* A triangle's attributes at the centres of its pixels. */
#include "ref/shade/kernel/fragments.h"

#include "raster/skew.h"

/* With four samples a pixel's centre can lie beyond its triangle's horizon. */
#define LEAST_INVERSE_W 1e-30f

/* A texture's size, and what the weights' slopes do to its texels. */
typedef struct {
    float size[2], by_x[2], by_y[2];
} texel_slopes;

typedef struct {
    gh_attributes attributes;
    gh_tile_plane skew[2], skew_error; /* only when bounding */
    vec3s flat_normal;                 /* the same */
    bool from_behind;                  /* the same */
    texel_slopes texels[2]; /* only for footprints: of the texture, and of the emission's if it needs its own */
} face_setup;

/* Where a vector of fragments is in its face. */
typedef struct {
    vf w, weight[2];
    /* When bounding: how much each weight changes over the pixels that a GPU may be off by, across and down. */
    vf drift[2][2];
} place;

GH_INLINE vf attribute_at(const gh_attribute *a, int k, const place *at)
{
    return a->first[k] + (a->to_second[k] * at->weight[0] + a->to_third[k] * at->weight[1]);
}

GH_INLINE vf drift_of(const gh_attribute *a, int k, const place *at)
{
    vf sum = {0};
    for (int axis = 0; axis < 2 && BOUNDING; axis++)
        sum += vf_abs(a->to_second[k] * at->drift[0][axis] + a->to_third[k] * at->drift[1][axis]);
    return sum;
}

GH_INLINE real real_attribute(const gh_attribute *a, int k, const place *at)
{
    return real_around(attribute_at(a, k, at), drift_of(a, k, at));
}

GH_INLINE real3 three_at(const gh_attribute *a, const place *at)
{
    return (real3){{real_attribute(a, 0, at), real_attribute(a, 1, at), real_attribute(a, 2, at)}};
}

GH_INLINE real3 three_everywhere(const gh_attribute *a)
{
    return (real3){{real_constant(a->first[0]), real_constant(a->first[1]), real_constant(a->first[2])}};
}

GH_INLINE void find_skew(const gh_tile_work *work, face_setup *face)
{
    double x = work->tile.x + 0.5, y = work->tile.y + 0.5;
    gh_skew skew;
    gh_skew_of(face->attributes.corners, work->precision->snap, &skew);
    for (int axis = 0; axis < 2; axis++)
        face->skew[axis] = gh_plane_from(skew.shift[axis], x, y);
    face->skew_error = gh_plane_from(skew.error, x, y);
}

/* 1 / w along a ray is in proportion to the ray's part along the normal. */
GH_INLINE vec3s flat_normal_of(const gh_tile_work *work, gh_tile_plane inverse_w)
{
    const gh_eye *eye = &work->job->frame->eye;
    const gh_lens *lens = &work->job->lens;
    double ahead = inverse_w.origin + inverse_w.dx * (lens->centre[0] - work->tile.x - 0.5) +
                   inverse_w.dy * (lens->centre[1] - work->tile.y - 0.5);
    vec3s away = gh_along(gh_scaled(eye->forward, ahead), eye->right, inverse_w.dx * lens->focal_length[0]);
    away = gh_along(away, eye->up, -inverse_w.dy * lens->focal_length[1]);
    return gh_scaled(away, -1 / gh_max(glms_vec3_norm(away), 1e-30));
}

/* A GPU that interpolates between snapped corners finds the attributes of a point a little aside. Outside the triangle,
 * where four samples can put a pixel's centre, that grows with the distance and with the triangle's thinness. */
GH_INLINE void allow_drift(gh_tile_work *work, const face_setup *face, int i, vf x, vf y, place *at)
{
    const gh_attributes *planes = &face->attributes;
    vf slopes[2][2], steepest = {0}, outside = vf_abs(1 - at->weight[0] - at->weight[1]) - 1;
    for (int k = 0; k < 2; k++) {
        slopes[k][0] = (planes->weight[k].dx - at->weight[k] * planes->inverse_w.dx) * at->w;
        slopes[k][1] = (planes->weight[k].dy - at->weight[k] * planes->inverse_w.dy) * at->w;
        steepest += vf_abs(slopes[k][0]) + vf_abs(slopes[k][1]);
        outside += vf_abs(at->weight[k]);
    }
    vf pixels = vf_splat(work->precision->drift);
    if (work->tile.target.samples > 1)
        pixels *= 1 + vf_clamp(outside, 0, 1e6f) / vf_clamp(1 - pixels * steepest, 0.05f, 1);
    pixels *= vf_clamp(gh_plane_at(face->skew_error, x, y), 1, 64);
    work->batch.position_error[i] =
        pixels + vf_max(vf_abs(gh_plane_at(face->skew[0], x, y)), vf_abs(gh_plane_at(face->skew[1], x, y)));
    work->batch.flat_normal[i] = face->flat_normal;
    work->batch.from_behind[i] = face->from_behind;
    work->batch.slant[i] =
        at->w * ((fabsf(planes->inverse_w.dx) + fabsf(planes->inverse_w.dy)) / (float)work->job->stride);
    vf inverse_w = 1 / at->w, change = pixels * (fabsf(planes->inverse_w.dx) + fabsf(planes->inverse_w.dy));
    real w = real_div(real_constant(1), real_at_least(real_around(inverse_w, change), 1e-9f));
    for (int k = 0; k < 2; k++)
        for (int axis = 0; axis < 2; axis++)
            at->drift[k][axis] = vf_clamp(slopes[k][axis] * pixels * (real_high(w) * inverse_w), -1e6f, 1e6f);
    for (int axis = 0; axis < 3; axis++) {
        gh_tile_plane ray = work->ray[axis];
        work->batch.position[i].c[axis] =
            real_mul(real_around(gh_plane_at(ray, x, y), pixels * (fabsf(ray.dx) + fabsf(ray.dy))), w);
    }
}

GH_INLINE bool needs_footprints(const gh_tile_work *work, const gh_texture *texture)
{
    return texture && (gh_depends_on_lod(texture) || gh_is_anisotropic(work, texture));
}

GH_INLINE void measure_in_texels(const gh_tile_work *work, const face_setup *face, const gh_texture *texture,
                                 texel_slopes *out)
{
    const gh_texture_level *base = texture->levels;
    const gh_attribute *uv = &face->attributes.uv;
    const gh_tile_plane *weight = face->attributes.weight;
    float bias = work->batch.surface->lod_bias;
    float scale = (bias == 0 ? 1 : vf_exp2(vf_splat(bias))[0]) / (float)work->job->stride;
    for (int k = 0; k < 2; k++) {
        out->size[k] = (float)(k ? base->height : base->width) * scale;
        out->by_x[k] = (uv->to_second[k] * weight[0].dx + uv->to_third[k] * weight[1].dx) * out->size[k];
        out->by_y[k] = (uv->to_second[k] * weight[0].dy + uv->to_third[k] * weight[1].dy) * out->size[k];
    }
}

/* A pixel's steps across and down, in texels, each still to be multiplied by w. */
typedef struct {
    vf u_by_x, v_by_x, u_by_y, v_by_y;
} pixel_steps;

/* The derivatives are exact ones, where a GPU takes differences between neighbours: lanes never interact. */
GH_INLINE pixel_steps steps_at(const face_setup *face, const texel_slopes *texels, vf u, vf v)
{
    gh_tile_plane inverse_w = face->attributes.inverse_w;
    u = (u - face->attributes.uv.first[0]) * texels->size[0];
    v = (v - face->attributes.uv.first[1]) * texels->size[1];
    return (pixel_steps){texels->by_x[0] - u * inverse_w.dx, texels->by_x[1] - v * inverse_w.dx,
                         texels->by_y[0] - u * inverse_w.dy, texels->by_y[1] - v * inverse_w.dy};
}

GH_INLINE vf footprint_at(const face_setup *face, const texel_slopes *texels, vf u, vf v, vf w)
{
    pixel_steps s = steps_at(face, texels, u, v);
    return vf_max(vf_max(s.u_by_x * s.u_by_x + s.v_by_x * s.v_by_x, s.u_by_y * s.u_by_y + s.v_by_y * s.v_by_y) *
                      (w * w),
                  vf_splat(1e-6f));
}

/* Sets the axis and the elongation of one vector of lookups. */
static void find_axis(const gh_tile_work *work, const face_setup *face, const texel_slopes *texels, vf w, int i,
                      gh_lookups *lookups)
{
    pixel_steps s = steps_at(face, texels, lookups->u[i], lookups->v[i]);
    vf across = s.u_by_x * s.u_by_x + s.v_by_x * s.v_by_x, down = s.u_by_y * s.u_by_y + s.v_by_y * s.v_by_y;
    vf area = vf_abs(s.u_by_x * s.v_by_y - s.v_by_x * s.u_by_y), scale = w / (float)work->job->stride;
    lookups->axis[0][i] = vf_select(across > down, s.u_by_x, s.u_by_y) * scale / texels->size[0];
    lookups->axis[1][i] = vf_select(across > down, s.v_by_x, s.v_by_y) * scale / texels->size[1];
    lookups->elongation[i] = vf_max(across, down) / vf_max(area, vf_splat(1e-30f));
}

/* Appends packets to the batch, which has room for them. */
GH_INLINE void fill(gh_tile_work *work, const face_setup *face, const gh_work_packet *packets, int count, bool textured,
                    bool has_footprints)
{
    gh_batch *batch = &work->batch;
    const gh_attributes *own = &face->attributes;
    bool lit = gh_needs_normals(batch->surface), placed = lit || batch->fogged;
    bool weighed = BOUNDING || textured || own->colors_vary || own->normals_vary;
    int first = batch->count, i = first;
    vf w[BATCH];
    batch->count += count;
    for (const gh_work_packet *packet = packets; packet < packets + count; packet++, i++) {
        batch->packets[i] = *packet;
        vf x = gh_pixel_x(packet->vector, 0), y = gh_pixel_y(packet->vector, 0);
        if (BOUNDING) {
            vf right = gh_plane_at(face->skew[0], x, y);
            y += gh_plane_at(face->skew[1], x, y);
            x += right;
        }
        place at;
        at.w = 1 / vf_max(gh_plane_at(own->inverse_w, x, y), vf_splat(LEAST_INVERSE_W));
        for (int k = 0; k < 2; k++)
            at.weight[k] = weighed ? gh_plane_at(own->weight[k], x, y) * at.w : at.w;
        for (int axis = 0; axis < 3 && placed && !BOUNDING; axis++)
            batch->position[i].c[axis] = real_of(gh_plane_at(work->ray[axis], x, y) * at.w);
        if (BOUNDING)
            allow_drift(work, face, i, x, y, &at);

        if (textured) {
            batch->lookups.u[i] = attribute_at(&own->uv, 0, &at);
            batch->lookups.v[i] = attribute_at(&own->uv, 1, &at);
            w[i] = at.w;
            for (int axis = 0; axis < 2 && BOUNDING; axis++)
                batch->uv_drift[axis][i] = drift_of(&own->uv, axis, &at);
        }
        if (own->colors_vary) {
            batch->color[i] = three_at(&own->color, &at);
            batch->alpha[i] = real_clamp(real_attribute(&own->color, 3, &at), 0, 1);
        } else {
            batch->color[i] = three_everywhere(&own->color);
            batch->alpha[i] = real_constant(own->color.first[3]);
        }
        if (own->normals_vary)
            batch->normal[i] = real3_unit(three_at(&own->normal, &at));
        else if (lit)
            batch->normal[i] = three_everywhere(&own->normal);
    }
    for (i = first; i < first + count && has_footprints; i++)
        batch->lookups.footprint[i] = vf_select_lanes(
            batch->packets[i].pixels,
            footprint_at(face, &face->texels[0], batch->lookups.u[i], batch->lookups.v[i], w[i]), vf_splat(0));
    for (i = first; i < first + count && has_footprints && work->job->frame->conventions.anisotropy; i++)
        find_axis(work, face, &face->texels[0], w[i], i, &batch->lookups);
    for (i = first; i < first + count && has_footprints && gh_emission_has_own_lod(batch->surface); i++)
        batch->emission_footprint[i] = vf_select_lanes(
            batch->packets[i].pixels,
            footprint_at(face, &face->texels[1], batch->lookups.u[i], batch->lookups.v[i], w[i]), vf_splat(0));
}

static void begin_item(gh_tile_work *work, const gh_item *item)
{
    const gh_source *source = item->owner;
    gh_batch *batch = &work->batch;
    KERNEL(gh_find_item_terms)(item, &work->terms);
    if (batch->surface == &source->draw->surface)
        return;
    STAGE(gh_flush)(work);
    batch->surface = &source->draw->surface;
    batch->source = source;
    batch->fogged = (source->pass != GH_PASS_SKY || work->job->frame->sky_fogged) &&
                    gh_frame_has_fog(work->job->frame) && batch->surface->fog != GH_FOG_NEVER;
}

void STAGE(gh_add_fragments)(gh_tile_work *work, const gh_triangle *triangle, const gh_work_packet *packets, int count)
{
    const gh_item *item = &work->job->bins->items[triangle->item];
    gh_batch *batch = &work->batch;
    if (work->terms.item != item)
        begin_item(work, item);
    batch->claimant = gh_claims_late(item->owner) ? triangle : NULL;
    face_setup face;
    KERNEL(gh_find_attributes)(&work->terms, triangle->face, work->tile.x + 0.5, work->tile.y + 0.5, &face.attributes);
    if (BOUNDING) {
        find_skew(work, &face);
        face.from_behind = item->double_sided && !gh_interpolation_of(face.attributes.corners).front;
        face.flat_normal = flat_normal_of(work, face.attributes.inverse_w);
    }
    bool textured = gh_is_textured(batch->surface);
    const gh_texture *texture = batch->surface->texture, *emission = batch->surface->emission_texture;
    bool has_footprints = needs_footprints(work, texture) || needs_footprints(work, emission);
    if (has_footprints)
        measure_in_texels(work, &face, texture ? texture : emission, &face.texels[0]);
    if (has_footprints && gh_emission_has_own_lod(batch->surface))
        measure_in_texels(work, &face, emission, &face.texels[1]);
    for (int done = 0, taken; done < count; done += taken) {
        taken = gh_min_int(count - done, BATCH - batch->count);
        if (textured || BOUNDING)
            fill(work, &face, packets + done, taken, textured, has_footprints);
        else
            fill(work, &face, packets + done, taken, false, false);
        if (batch->count == BATCH || batch->claimant)
            STAGE(gh_flush)(work);
    }
}
