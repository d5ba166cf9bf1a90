/* The frame's skybox, in the direction of each fragment. */
#include "ref/shade/kernel/models/model.h"

#include "ref/shade/kernel/cubes.h"

/* Where a direction meets the cube, whose faces are 2 across. */
GH_INLINE vf3 on_cube(const gh_placed_cube *cube, vf3 way)
{
    way = vf3_by_matrix(&cube->from_world, way);
    return vf3_scale(way, 1 / vf_max(vf3_largest(way), vf_splat(1e-30f)));
}

static real lod_by_footprint(const gh_tile_work *work, vf3 position)
{
    const gh_placed_cube *cube = &work->job->skybox;
    const gh_eye *eye = &work->job->frame->eye;
    vf pixel = vf3_dot(position, vf3_splat(eye->forward)) / (float)eye->focal_length;
    vf3 here = on_cube(cube, position);
    vf across = vf3_length(vf3_sub(on_cube(cube, vf3_along(position, vf3_splat(eye->right), pixel)), here));
    vf down = vf3_length(vf3_sub(on_cube(cube, vf3_along(position, vf3_splat(eye->up), pixel)), here));
    vf texels = vf_max(across, down) * ((float)cube->filtered->cube.levels->size / 2);
    return real_around(vf_log2(vf_clamp(texels, 1e-6f, 1e6f)), vf_splat(BOUNDING ? work->precision->clamped_lod : 0));
}

void STAGE(gh_shade_skybox)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    const gh_placed_cube *cube = &work->job->skybox;
    gh_batch *batch = &work->batch;
    if (!cube->filtered)
        return;
    const gh_cube *levels = &cube->filtered->cube;
    real blur = real_constant(frame->skybox.blur), lod = real_constant(0);
    if (cube->rough)
        lod = frame->conventions.environment == GH_AS_BABYLON
                  ? gh_lod_for_alpha(levels, real_plus(real_square(blur), 0.0005f))
                  : gh_lod_for_roughness(levels, blur);
    gh_cube_lookup lookups[BATCH];
    for (int i = 0, count = batch->count; i < count; i++) {
        vf3 position = real3_middle(batch->position[i]);
        lookups[i].way = BOUNDING ? vf3_unit(position) : position;
        lookups[i].spread = BOUNDING ? batch->position_error[i] * (float)(1.5 / frame->eye.focal_length) : vf_splat(0);
        lookups[i].lod = cube->rough || levels->level_count == 1 ? lod : lod_by_footprint(work, position);
    }
    real3 light[BATCH];
    STAGE(gh_read_cube)(work, cube, lookups, light);
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_mul(batch->color[i], light[i]);
}
