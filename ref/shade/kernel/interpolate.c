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
    texel_slopes texels;               /* only for footprints */
    gh_details details;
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
    gh_skew_of(face->attributes.vertices, work->precision->snap, &skew);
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

/* In pixels along an axis, as far as the nearest edge of the face: negative outside it. */
GH_INLINE vf depth_inside(const place *at, vf slopes[2][2])
{
    vf nearest = (1 - at->weight[0] - at->weight[1]) /
                 (vf_abs(slopes[0][0] + slopes[1][0]) + vf_abs(slopes[0][1] + slopes[1][1]) + 1e-20f);
    for (int k = 0; k < 2; k++)
        nearest = vf_min(nearest, at->weight[k] / (vf_abs(slopes[k][0]) + vf_abs(slopes[k][1]) + 1e-20f));
    return nearest;
}

/* A GPU that interpolates between snapped vertices finds the attributes of a point a little aside. Outside the
 * triangle, where four samples can put a pixel's centre, that grows with the distance and with the triangle's thinness.
 */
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
    vf nearing = at->w * (fabsf(planes->inverse_w.dx) + fabsf(planes->inverse_w.dy));
    work->batch.step_error[i] = vf_splat(0);
    work->batch.coordinate_error[i] = vf_splat(work->precision->coordinate_error);
    if (work->precision->centroid && work->tile.target.samples > 1) {
        /* A neighbour that moves to one of its samples changes the differences that give the LOD. */
        float reach = 0.5f - 0.5f / (float)work->tile.target.samples;
        vf inside = work->precision->hidden_edges ? vf_splat(-1) : depth_inside(at, slopes) - pixels - reach;
        pixels += vf_select(inside < 0, vf_splat(reach), vf_splat(0));
        work->batch.step_error[i] = vf_select(inside < 1, vf_splat(2 * reach), vf_splat(0));
        /* Mesa's software drivers divide what they find at the sample by 1 / w at the centre. */
        work->batch.coordinate_error[i] += work->batch.step_error[i] * nearing;
    }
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
    if (work->precision->coordinate_error > 0 || work->precision->centroid)
        w = real_mul(w, real_around(vf_splat(1), vf_min(work->batch.coordinate_error[i], vf_splat(0.5f))));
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

GH_INLINE vf3 vector_at(const gh_attribute *a, const place *at)
{
    return (vf3){{attribute_at(a, 0, at), attribute_at(a, 1, at), attribute_at(a, 2, at)}};
}

GH_INLINE vf3 vector_of(four_floats v)
{
    return (vf3){{vf_splat(v[0]), vf_splat(v[1]), vf_splat(v[2])}};
}

/* An attribute over w is a plane on the screen. This is its slope for a whole pixel of the frame. */
GH_INLINE four_floats slope_over_w(const gh_tile_work *work, const gh_attributes *own, const gh_attribute *a, int axis)
{
    four_floats slope =
        axis ? a->first * own->inverse_w.dy + a->to_second * own->weight[0].dy + a->to_third * own->weight[1].dy
             : a->first * own->inverse_w.dx + a->to_second * own->weight[0].dx + a->to_third * own->weight[1].dx;
    return slope / (float)work->job->stride;
}

static void fill_uvs(const gh_tile_work *work, const gh_attributes *own, const gh_attribute *uv, const place *places,
                     int count, gh_uvs *out)
{
    const gh_attribute from_first = {.to_second = uv->to_second, .to_third = uv->to_third};
    const four_floats slopes[2] = {slope_over_w(work, own, &from_first, 0), slope_over_w(work, own, &from_first, 1)};
    const float nearing[2] = {own->inverse_w.dx / (float)work->job->stride,
                              own->inverse_w.dy / (float)work->job->stride};
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < 2; k++) {
            vf offset = uv->to_second[k] * places[i].weight[0] + uv->to_third[k] * places[i].weight[1];
            out[i].at[k] = uv->first[k] + offset;
            for (int axis = 0; axis < 2; axis++)
                out[i].step[axis][k] = (slopes[axis][k] - offset * nearing[axis]) * places[i].w;
            if (BOUNDING)
                out[i].drift[k] = drift_of(uv, k, &places[i]);
        }
    }
}

static void fill_map_axes(gh_tile_work *work, const gh_details *details, const place *at, int i)
{
    vf3 *axes = work->batch.map_axes[i], normal = real3_middle(work->batch.normal[i]);
    axes[2] = normal;
    if (!details->has_tangents) {
        vf3 tangent = vf3_cross(vector_of(details->axes[0].first), normal);
        vf3 bitangent = vf3_cross(vector_of(details->axes[1].first), normal);
        vf scale =
            1 / vf_sqrt(vf_max(vf_max(vf3_dot(tangent, tangent), vf3_dot(bitangent, bitangent)), vf_splat(1e-30f)));
        axes[0] = vf3_scale(tangent, scale);
        axes[1] = vf3_scale(bitangent, scale);
    } else if (work->job->frame->conventions.brdf == GH_AS_BABYLON) {
        vf scale = vf3_inverse_length(vector_at(&details->axes[2], at));
        for (int axis = 0; axis < 3; axis++)
            axes[axis] = vf3_scale(vector_at(&details->axes[axis], at), scale);
    } else {
        for (int axis = 0; axis < 2; axis++)
            axes[axis] = vf3_unit(vector_at(&details->axes[axis], at));
    }
}

static void fill_normal_steps(gh_tile_work *work, const gh_attributes *own, const place *places, int first, int count)
{
    const vf3 slopes[2] = {vector_of(slope_over_w(work, own, &own->normal, 0)),
                           vector_of(slope_over_w(work, own, &own->normal, 1))};
    for (int i = first; i < first + count; i++) {
        vf scale =
            own->normals_vary ? places[i].w * vf3_inverse_length(vector_at(&own->normal, &places[i])) : vf_splat(0);
        for (int axis = 0; axis < 2; axis++)
            work->batch.normal_step[i][axis] = vf3_scale(slopes[axis], scale);
    }
}

static void fill_details(gh_tile_work *work, const face_setup *face, const place *places, int first, int count)
{
    gh_batch *batch = &work->batch;
    const gh_attributes *own = &face->attributes;
    if (batch->needs & GH_NEEDS_UVS)
        fill_uvs(work, own, &own->uv, places + first, count, batch->uvs[0] + first);
    if (batch->needs & GH_NEEDS_SECOND_UVS)
        fill_uvs(work, own, &face->details.second_uv, places + first, count, batch->uvs[1] + first);
    if (batch->needs & GH_NEEDS_NORMAL_SLOPES)
        fill_normal_steps(work, own, places, first, count);
    for (int i = first; i < first + count && batch->needs & GH_NEEDS_TANGENTS; i++)
        fill_map_axes(work, &face->details, &places[i], i);
    for (int i = first; i < first + count && batch->needs & GH_NEEDS_IRRADIANCE; i++)
        batch->irradiance[i] = three_at(&face->details.irradiance, &places[i]);
}

/* Appends packets to the batch, which has room for them. */
GH_INLINE void fill(gh_tile_work *work, const face_setup *face, const gh_work_packet *packets, int count, bool textured,
                    bool has_footprints, bool detailed)
{
    gh_batch *batch = &work->batch;
    const gh_attributes *own = &face->attributes;
    bool lit = gh_needs_normals(batch->surface),
         placed = lit || batch->fogged || batch->surface->shading == GH_SHADING_SKYBOX;
    bool needs_weights = BOUNDING || textured || detailed || own->colors_vary || own->normals_vary;
    int first = batch->count, i = first;
    vf w[BATCH];
    place places[BATCH];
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
            at.weight[k] = needs_weights ? gh_plane_at(own->weight[k], x, y) * at.w : at.w;
        for (int axis = 0; axis < 3 && placed && !BOUNDING; axis++)
            batch->position[i].c[axis] = real_of(gh_plane_at(work->ray[axis], x, y) * at.w);
        if (BOUNDING)
            allow_drift(work, face, i, x, y, &at);

        if (detailed)
            places[i] = at;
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
        for (int axis = 0; axis < 3 && BOUNDING && lit && work->precision->direction_error > 0; axis++)
            batch->normal[i].c[axis] = real_add(batch->normal[i].c[axis],
                                                real_around(vf_splat(0), vf_splat(work->precision->direction_error)));
    }
    for (i = first; i < first + count && has_footprints; i++)
        batch->lookups.footprint[i] = vf_select_lanes(
            batch->packets[i].pixels, footprint_at(face, &face->texels, batch->lookups.u[i], batch->lookups.v[i], w[i]),
            vf_splat(0));
    for (i = first; i < first + count && has_footprints && work->job->frame->conventions.anisotropy; i++)
        find_axis(work, face, &face->texels, w[i], i, &batch->lookups);
    if (detailed)
        fill_details(work, face, places, first, count);
}

static void plan_maps(gh_tile_work *work)
{
    gh_batch *batch = &work->batch;
    const gh_texture *maps[GH_MAPS_OF_SURFACE];
    batch->first_map = NULL;
    batch->textured = batch->has_footprints = false;
    bool differ = false;
    for (int i = 0, count = gh_list_maps(batch->surface, maps); i < count; i++) {
        if (!maps[i])
            continue;
        if (!batch->textured && !maps[i]->view.uv_set && !gh_moves_uvs(&maps[i]->view))
            batch->first_map = maps[i];
        batch->textured = true;
        batch->has_footprints |= batch->first_map && needs_footprints(work, maps[i]);
        differ |= !gh_shares_lookups(batch->first_map, maps[i]);
        batch->needs |= maps[i]->view.uv_set ? GH_NEEDS_SECOND_UVS : 0;
    }
    batch->needs |= differ ? GH_NEEDS_UVS : 0;
    batch->aimed = batch->first_map;
}

static unsigned needs_of_pbr(const gh_draw_job *job, const gh_surface *surface)
{
    const gh_shading_conventions *conventions = &job->frame->conventions;
    unsigned needs = surface->normal_texture ? GH_NEEDS_TANGENTS : 0;
    if (conventions->brdf != GH_AS_OURS)
        needs |= GH_NEEDS_NORMAL_SLOPES | (surface->normal_texture ? GH_NEEDS_UVS : 0);
    /* Babylon.js finds the irradiance at the vertices, unless a face may be lit from either side. Its glTF loader,
     * which also turns on specular anti-aliasing, asks for it at each pixel under a normal map. */
    bool per_pixel = surface->double_sided || (surface->normal_texture && !surface->aliased_specular);
    if (conventions->environment == GH_AS_BABYLON && job->environment.filtered && !per_pixel)
        needs |= GH_NEEDS_IRRADIANCE;
    return needs;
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
    batch->needs = gh_is_pbr(batch->surface) ? needs_of_pbr(work->job, batch->surface) : 0;
    plan_maps(work);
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
    KERNEL(gh_find_attributes)
    (&work->terms, triangle->face, work->tile.x + 0.5, work->tile.y + 0.5, batch->textured, &face.attributes);
    if (BOUNDING) {
        find_skew(work, &face);
        face.from_behind = !face.attributes.front;
        face.flat_normal = flat_normal_of(work, face.attributes.inverse_w);
    }
    if (batch->has_footprints)
        measure_in_texels(work, &face, batch->first_map, &face.texels);
    if (batch->needs)
        KERNEL(gh_find_details)(work->job, &work->terms, triangle->face, &face.attributes, batch->needs, &face.details);
    for (int done = 0, taken; done < count; done += taken) {
        taken = gh_min_int(count - done, BATCH - batch->count);
        if (batch->needs || BOUNDING)
            fill(work, &face, packets + done, taken, batch->textured, batch->has_footprints, batch->needs);
        else if (batch->textured)
            fill(work, &face, packets + done, taken, true, batch->has_footprints, false);
        else
            fill(work, &face, packets + done, taken, false, false, false);
        if (batch->count == BATCH || batch->claimant)
            STAGE(gh_flush)(work);
    }
}
