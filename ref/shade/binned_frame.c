#include "ref/shade/binned_frame.h"

#include "base/os/memory.h"
#include "ref/shade/mirror_maps.h"
#include "ref/shade/shadow_maps.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* A conventional projection leaves depth just under 1, where floats and 24-bit buffers step by 2^-24. Transforming,
 * dividing, interpolating and storing may each be off by about a step. */
#define DEPTH_STEPS 4.0
#define DEPTH_STEP (1.0 / (1 << 24))

gh_binned_frame *gh_binned_frame_create(gh_error *err)
{
    gh_binned_frame *binned = gh_aligned_alloc(CACHE_LINE, sizeof *binned);
    if (!binned) {
        gh_fail_memory(err);
        return NULL;
    }
    memset(binned, 0, sizeof *binned);
    return binned;
}

void gh_binned_frame_free(gh_binned_frame *binned)
{
    if (!binned)
        return;
    gh_bins_free(&binned->bins);
    gh_arena_free(&binned->arena);
    gh_aligned_free(binned);
}

static gh_lens lens_of(const gh_render_params *params)
{
    const gh_frame *frame = params->frame;
    const int size[2] = {frame->target.width, frame->target.height}, first[2] = {params->lattice.x, params->lattice.y};
    gh_lens lens;
    for (int axis = 0; axis < 2; axis++) {
        lens.centre[axis] = (size[axis] / 2.0 + params->shift[axis] - first[axis] - 0.5) / params->lattice.stride + 0.5;
        lens.focal_length[axis] = frame->eye.focal_length * (1 + params->stretch[axis]) / params->lattice.stride;
    }
    return lens;
}

/* Depth becomes 1 - slope * (the height above the floor) / w. That still falls along every ray, and is 1 on the floor.
 */
static void clip_at_floor(const gh_frame *frame, gh_view *view)
{
    const gh_eye *eye = &frame->eye;
    double slope = 0.5 / (1 + (frame->target.width + frame->target.height) / eye->focal_length), offset = eye->floor.w;
    for (int axis = 0; axis < 3; axis++) {
        view->projection.column[axis].z = view->projection.column[axis].w - slope * eye->floor.raw[axis];
        offset -= (double)eye->floor.raw[axis] * eye->position.raw[axis];
    }
    view->projection.column[3].z = view->projection.column[3].w - slope * offset;
    view->nearest = 1;
    view->farthest = 0.25;
}

static gh_view view_of(const gh_draw_job *job, bool sky, bool conservative)
{
    const gh_eye *eye = &job->frame->eye;
    const gh_lens *lens = &job->lens;
    gh_view view = {.nearest = 1 / (sky ? GH_SKY_NEAR : eye->near),
                    .farthest = 1 / (sky ? job->frame->sky_far : eye->far),
                    .backdrop = sky,
                    .conservative = conservative};
    /* Clipped at the near plane, a triangle has an edge there like any other; the far plane is much less certain. */
    if (conservative && !sky)
        view.farthest = gh_max(view.farthest - job->depth_noise, view.farthest / 16);
    for (int axis = 0; axis < 3; axis++) {
        double ahead = eye->forward.raw[axis];
        view.projection.column[axis] =
            (gh_point){lens->centre[0] * ahead + lens->focal_length[0] * eye->right.raw[axis],
                       lens->centre[1] * ahead - lens->focal_length[1] * eye->up.raw[axis], 0, ahead};
    }
    vec3s origin = sky ? glms_vec3_zero() : glms_vec3_negate(eye->position);
    view.projection.column[3] = gh_project(&view.projection, origin.x, origin.y, origin.z, 0);
    view.projection.column[3].z = 1;
    if (!sky && !glms_vec4_eq(eye->floor, 0))
        clip_at_floor(job->frame, &view);
    return view;
}

static void list_items(gh_binned_frame *binned, const gh_render_params *params, gh_pass_kind kind, gh_item *items,
                       gh_source *sources)
{

    const gh_pass *pass = &params->frame->passes[kind];
    const gh_view *view = &binned->views[kind == GH_PASS_SKY];
    binned->job.plain &= !params->hidden[kind];
    GH_EACH (draw, pass->draws) {

        binned->job.plain &= !(draw->surface.cutoff > 0) && !draw->surface.writes_depth && !draw->surface.ignores_depth;
        for (size_t i = draw->first_instance; i < draw->first_instance + draw->instance_count; i++) {
            const gh_instance *instance = &pass->instances.items[i];
            sources[i] = (gh_source){draw, instance, params->hidden[kind] ? &params->hidden[kind][i] : NULL, kind};
            items[i] = (gh_item){draw->mesh, &instance->transform, view, draw->surface.double_sided, &sources[i]};
        }
    }
}

bool gh_bin_frame(gh_renderer *renderer, gh_binned_frame *binned, const gh_render_params *params, gh_error *err)
{
    /* Opaque before sky, so that the sky is shaded only where it shows. */
    static const gh_pass_kind order[GH_PASSES] = {GH_PASS_OPAQUE, GH_PASS_SKY, GH_PASS_BLENDED};
    const gh_frame *frame = params->frame;
    gh_pool *pool = gh_renderer_pool(renderer);
    binned->bins.simd = gh_renderer_kernels(renderer);
    if (!gh_draw_mirror_maps(renderer, frame, binned, err))
        return false;
    if (frame->shadows && !gh_draw_shadow_maps(renderer, params, &binned->bins, err))
        return false;
    gh_arena *arena = &binned->arena;
    gh_arena_free(arena);
    binned->item_count = 0;
    for (int pass = 0; pass < GH_PASSES; pass++)
        binned->item_count += frame->passes[pass].instances.count;
    gh_item *items = GH_NEW(arena, gh_item, binned->item_count);
    gh_source *sources = GH_NEW(arena, gh_source, binned->item_count);
    binned->lights_per_worker = frame->lights.count + CACHE_LINE / sizeof(void *);
    binned->lights = GH_NEW(arena, const gh_light *, (size_t)gh_pool_threads(pool) * binned->lights_per_worker);
    if (arena->exhausted)
        return gh_fail_memory(err);

    binned->job = (gh_draw_job){.frame = frame,
                                .bins = &binned->bins,
                                .lens = lens_of(params),
                                .stride = params->lattice.stride,
                                .first_pixel = {params->lattice.x, params->lattice.y},
                                .opaque_items = frame->passes[GH_PASS_OPAQUE].instances.count,
                                .plain = true,

                                .depth_noise = (float)(DEPTH_STEPS * DEPTH_STEP / frame->eye.near)};
    if (!gh_ready_lighting(renderer, &binned->job))
        return gh_fail_memory(err);
    for (int sky = 0; sky < 2; sky++)
        binned->views[sky] = view_of(&binned->job, sky, params->conservative);
    size_t listed = 0;
    for (int i = 0; i < GH_PASSES; i++) {
        list_items(binned, params, order[i], items + listed, sources + listed);
        listed += frame->passes[order[i]].instances.count;
    }
    return gh_bins_build(&binned->bins, items, binned->item_count, params->lattice.target, pool, err);
}
