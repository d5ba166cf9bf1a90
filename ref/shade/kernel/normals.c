#include "ref/shade/kernel/normals.h"

/* As slopes along the map's two axes, so that an error in the blue channel does not pass for a tilt. */
GH_INLINE void slopes_of(const gh_surface *surface, real3 texel, real slopes[2])
{
    real per_rise = real_div(real_constant(1), real_at_least(real_plus(texel.c[2], -0.5f), 1e-3f));
    slopes[0] = real_mul(real_times(real_plus(texel.c[0], -0.5f), surface->normal_scale), per_rise);
    slopes[1] = real_mul(
        real_times(real_plus(texel.c[1], -0.5f), surface->flips_green ? -surface->normal_scale : surface->normal_scale),
        per_rise);
}

void STAGE(gh_map_normals)(gh_tile_work *work, real3 *out)
{
    const gh_batch *batch = &work->batch;
    gh_texel_values texels[BATCH];
    STAGE(gh_read_map)(work, batch->surface->normal_texture, texels);
    for (int i = 0, count = batch->count; i < count; i++) {
        const vf3 *axes = batch->map_axes[i];
        real slopes[2];
        slopes_of(batch->surface, texels[i].color, slopes);
        real3 bent = real3_add(real3_scale(real3_of(axes[0]), slopes[0]), real3_scale(real3_of(axes[1]), slopes[1]));
        for (int c = 0; c < 3; c++)
            bent.c[c] = real_add(bent.c[c], real_around(axes[2].c[c], real_radius(batch->normal[i].c[c])));
        out[i] = real3_unit(bent);
    }
}

/* The way to the other pixel of a pair, as 1 or -1. Rows pair up from the bottom, as in OpenGL. */
GH_INLINE vf way_to_partner(const gh_tile_work *work, int i, int axis)
{
    const gh_draw_job *job = work->job;
    unsigned vector = work->batch.packets[i].vector;
    vi at = axis ? gh_lane_y() + gh_vector_y(vector) + work->tile.y : gh_lane_x() + gh_vector_x(vector) + work->tile.x;
    at = at * job->stride + job->first_pixel[axis] + (axis ? job->frame->target.height : 0);
    return vi_to_float(1 - 2 * (at & 1));
}

/* The lookups must be aimed at the normal map. `ways` are the pixels to go across and down. */
static void bend_neighbours(const gh_tile_work *work, vf ways[2][BATCH], vf3 *normals)
{
    const gh_batch *batch = &work->batch;
    const gh_texture *texture = batch->surface->normal_texture;
    const float *m = gh_uv_transform_of(&texture->view);
    gh_lookups moved = batch->lookups;
    for (int i = 0; i < batch->count; i++) {
        const gh_uvs *uvs = &batch->uvs[texture->view.uv_set][i];
        vf u = uvs->step[0][0] * ways[0][i] + uvs->step[1][0] * ways[1][i];
        vf v = uvs->step[0][1] * ways[0][i] + uvs->step[1][1] * ways[1][i];
        moved.u[i] += u * m[0] + v * m[1];
        moved.v[i] += u * m[3] + v * m[4];
    }
    gh_texels texels[BATCH];
    int degree = gh_is_anisotropic(work, texture) ? work->job->frame->conventions.anisotropy : 1;
    if (degree > 1)
        KERNEL(gh_sample_anisotropic)(texture, &moved, batch->count, degree, texels);
    else
        KERNEL(gh_sample)(texture, &moved, batch->count, texels);
    for (int i = 0; i < batch->count; i++) {
        const vf3 *axes = batch->map_axes[i];
        real slopes[2];
        slopes_of(batch->surface, real3_of((vf3){{texels[i].channel[0], texels[i].channel[1], texels[i].channel[2]}}),
                  slopes);
        vf3 turned = vf3_along(axes[2], vf3_sub(normals[i], real3_middle(batch->normal[i])), vf_splat(1));
        normals[i] = vf3_unit(vf3_along(vf3_along(turned, axes[0], real_low(slopes[0])), axes[1], real_low(slopes[1])));
    }
}

static void find_neighbours(const gh_tile_work *work, bool mapped, float across, float down, vf3 *out)
{
    const gh_batch *batch = &work->batch;
    vf ways[2][BATCH];
    for (int i = 0; i < batch->count; i++) {
        ways[0][i] = way_to_partner(work, i, 0) * across;
        ways[1][i] = way_to_partner(work, i, 1) * down;
        vf3 normal = vf3_along(real3_middle(batch->normal[i]), batch->normal_step[i][0], ways[0][i]);
        out[i] = vf3_unit(vf3_along(normal, batch->normal_step[i][1], ways[1][i]));
    }
    if (mapped)
        bend_neighbours(work, ways, out);
}

void STAGE(gh_find_quads)(gh_tile_work *work, const real3 *mapped, gh_quads *out)
{
    const gh_batch *batch = &work->batch;
    out->rows = BOUNDING && work->job->frame->target.height % 2 ? 3 : 2;
    for (int i = 0; i < batch->count && !BOUNDING; i++)
        out->normal[0][0][i] = real3_middle(mapped ? mapped[i] : batch->normal[i]);
    for (int pixel = !BOUNDING; pixel < (BOUNDING ? 2 * out->rows : 3); pixel++) {
        int row = pixel / 2, column = pixel % 2;
        find_neighbours(work, mapped, (float)column, (float)(row == 2 ? -1 : row), out->normal[row][column]);
    }
}
