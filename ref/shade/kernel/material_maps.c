/* Reading a surface's textures, each with its own UVs, transform and size. */
#include "ref/shade/kernel/fragments.h"

static void aim_lookups(gh_tile_work *work, const gh_texture *texture)
{
    gh_batch *batch = &work->batch;
    gh_lookups *lookups = &batch->lookups;
    const float *m = gh_uv_transform_of(&texture->view);
    float bias = vf_exp2(vf_splat(batch->surface->lod_bias))[0];
    float width = (float)texture->levels->width * bias, height = (float)texture->levels->height * bias;
    bool anisotropic = work->job->frame->conventions.anisotropy;
    for (int i = 0, count = batch->count; i < count; i++) {
        const gh_uvs *uvs = &batch->uvs[texture->view.uv_set][i];
        lookups->u[i] = uvs->at[0] * m[0] + uvs->at[1] * m[1] + m[2];
        lookups->v[i] = uvs->at[0] * m[3] + uvs->at[1] * m[4] + m[5];
        for (int k = 0; k < 2 && BOUNDING; k++)
            batch->uv_drift[k][i] = uvs->drift[0] * fabsf(m[k ? 3 : 0]) + uvs->drift[1] * fabsf(m[k ? 4 : 1]);
        vf u[2], v[2], squared[2];
        for (int axis = 0; axis < 2; axis++) {
            u[axis] = (uvs->step[axis][0] * m[0] + uvs->step[axis][1] * m[1]) * width;
            v[axis] = (uvs->step[axis][0] * m[3] + uvs->step[axis][1] * m[4]) * height;
            squared[axis] = u[axis] * u[axis] + v[axis] * v[axis];
        }
        vf longer = vf_max(squared[0], squared[1]);
        lookups->footprint[i] = vf_select_lanes(batch->packets[i].pixels, vf_max(longer, vf_splat(1e-6f)), vf_splat(0));
        if (!anisotropic)
            continue;
        lookups->axis[0][i] = vf_select(squared[0] > squared[1], u[0], u[1]) / width;
        lookups->axis[1][i] = vf_select(squared[0] > squared[1], v[0], v[1]) / height;
        lookups->elongation[i] = longer / vf_max(vf_abs(u[0] * v[1] - v[0] * u[1]), vf_splat(1e-30f));
    }
    batch->aimed = texture;
}

void STAGE(gh_read_map)(gh_tile_work *work, const gh_texture *texture, gh_texel_values *out)
{
    if (!gh_shares_lookups(work->batch.aimed, texture))
        aim_lookups(work, texture);
    STAGE(gh_read_texture)(work, texture, out);
    for (int i = 0; i < work->batch.count && texture->view.gamma != 0; i++)
        for (int c = 0; c < 3; c++)
            out[i].color.c[c] = real_pow(real_at_least(out[i].color.c[c], 1e-9f), texture->view.gamma);
}
