/* What all of a tile's fragments share: the rays to its pixels, and the lights that reach it. */
#include "ref/shade/kernel/fragments.h"

static void aim_rays(gh_tile_work *work)
{
    const gh_eye *eye = &work->job->frame->eye;
    const gh_lens *lens = &work->job->lens;
    for (int axis = 0; axis < 3; axis++) {
        gh_plane ray = {eye->right.raw[axis] / lens->focal_length[0], -eye->up.raw[axis] / lens->focal_length[1],
                        eye->forward.raw[axis]};
        work->ray[axis] =
            gh_plane_from(ray, work->tile.x + 0.5 - lens->centre[0], work->tile.y + 0.5 - lens->centre[1]);
    }
}

static void cull_lights(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    const gh_eye *eye = &frame->eye;
    const gh_lens *lens = &work->job->lens;
    double left = (work->tile.x - lens->centre[0]) / lens->focal_length[0];
    double top = (work->tile.y - lens->centre[1]) / lens->focal_length[1];
    work->light_count = 0;
    GH_EACH (light, frame->lights) {
        vec3s offset = glms_vec3_sub(light->position, eye->position);
        double depth = glms_vec3_dot(offset, eye->forward);
        bool everywhere = light->kind != GH_LIGHT_POINT || gh_fade_of(light, &frame->conventions) == GH_FADE_NONE;
        if (everywhere || (depth > -light->range &&
                           gh_reaches_wedge(glms_vec3_dot(offset, eye->right), depth, light->range, left,
                                            left + GH_TILE_WIDTH / lens->focal_length[0]) &&
                           gh_reaches_wedge(-glms_vec3_dot(offset, eye->up), depth, light->range, top,
                                            top + GH_TILE_HEIGHT / lens->focal_length[1])))
            work->lights[work->light_count++] = light;
    }
}

void STAGE(gh_begin_work)(gh_tile_work *work, const gh_draw_job *job, const gh_light **lights)
{
    work->job = job;
    work->lights = lights;
    work->terms.item = NULL;
    work->seamed = NULL;
    memset(work->has_if_covered, 0, sizeof work->has_if_covered);
    work->batch.surface = NULL;
    work->batch.count = 0;
    work->canvas.samples = work->tile.target.samples;
    memset(work->canvas.split, 0, sizeof work->canvas.split);
    aim_rays(work);
    cull_lights(work);
}
