/* Draws a frame: bins its triangles, then shares the tiles out to the kernels. */
#include "ref/shade/renderer.h"

#include "base/cpu.h"
#include "base/float_mode.h"
#include "ref/shade/job.h"

#include <stdlib.h>
#include <string.h>

GH_SIMD_TABLE(gh_kernels);

enum { ALIGNMENT = 64 };

struct gh_renderer {
    gh_bins bins;
    gh_pool *pool;
    int simd;
    char *scratch;
};

typedef struct {
    gh_renderer *renderer;
    gh_draw_job job;
    const gh_light **lights;
    size_t lights_per_worker;
} tile_run;

gh_renderer *gh_renderer_create(int threads, const char *simd, gh_error *err)
{
    gh_renderer *renderer = aligned_alloc(ALIGNMENT, sizeof *renderer);
    if (!renderer) {
        gh_fail_memory(err);
        return NULL;
    }
    memset(renderer, 0, sizeof *renderer);
    fenv_t callers = gh_float_mode_enter();
    if (gh_simd_choose(simd, &renderer->simd, err))
        renderer->pool = gh_pool_create(threads, err);
    gh_float_mode_leave(&callers);
    if (renderer->pool) {
        size_t size = gh_kernels_builds[renderer->simd]->scratch_size * (size_t)gh_pool_threads(renderer->pool);
        renderer->scratch = aligned_alloc(ALIGNMENT, size);
        if (renderer->scratch)
            return renderer;
        gh_fail_memory(err);
    }
    gh_renderer_free(renderer);
    return NULL;
}

void gh_renderer_free(gh_renderer *renderer)
{
    if (!renderer)
        return;
    gh_pool_free(renderer->pool);
    gh_bins_free(&renderer->bins);
    free(renderer->scratch);
    free(renderer);
}

int gh_renderer_threads(const gh_renderer *renderer)
{
    return gh_pool_threads(renderer->pool);
}

const char *gh_renderer_simd(const gh_renderer *renderer)
{
    return gh_simd_name(renderer->simd);
}

static gh_view view_of(const gh_frame *frame, bool sky)
{
    const gh_eye *eye = &frame->eye;
    gh_view view = {.nearest = 1 / (sky ? GH_SKY_NEAR : eye->near),
                    .farthest = 1 / (sky ? frame->sky_far : eye->far),
                    .backdrop = sky};
    for (int axis = 0; axis < 3; axis++) {
        double ahead = eye->forward.raw[axis];
        view.projection.column[axis] =
            (gh_point){frame->target.width / 2.0 * ahead + eye->focal_length * eye->right.raw[axis],
                       frame->target.height / 2.0 * ahead - eye->focal_length * eye->up.raw[axis], 0, ahead};
    }
    vec3s origin = sky ? glms_vec3_zero() : glms_vec3_negate(eye->position);
    view.projection.column[3] = gh_project(&view.projection, origin.x, origin.y, origin.z, 0);
    view.projection.column[3].z = 1;
    return view;
}

static void list_items(const gh_frame *frame, gh_pass_kind kind, const gh_view *view, gh_item *items,
                       gh_source *sources)
{
    const gh_pass *pass = &frame->passes[kind];
    GH_EACH (draw, pass->draws) {
        for (size_t i = draw->first_instance; i < draw->first_instance + draw->instance_count; i++) {
            const gh_instance *instance = &pass->instances.items[i];
            sources[i] = (gh_source){draw, instance, kind};
            items[i] = (gh_item){draw->mesh, &instance->transform, view, draw->surface.double_sided, &sources[i]};
        }
    }
}

static void draw_tile(void *context, size_t tile, int worker)
{
    const tile_run *run = context;
    const gh_kernels_type *kernels = gh_kernels_builds[run->renderer->simd];
    kernels->draw_tile(&run->job, tile, run->renderer->scratch + (size_t)worker * kernels->scratch_size,
                       run->lights + (size_t)worker * run->lights_per_worker);
}

static bool draw(gh_renderer *renderer, const gh_frame *frame, gh_image *image, gh_arena *arena, gh_error *err)
{
    /* Opaque before sky, so that the sky is shaded only where it shows. */
    static const gh_pass_kind order[GH_PASSES] = {GH_PASS_OPAQUE, GH_PASS_SKY, GH_PASS_BLENDED};
    size_t count = 0, listed = 0;
    for (int pass = 0; pass < GH_PASSES; pass++)
        count += frame->passes[pass].instances.count;
    gh_item *items = GH_NEW(arena, gh_item, count);
    gh_source *sources = GH_NEW(arena, gh_source, count);
    tile_run run = {.renderer = renderer,
                    .job = {frame, &renderer->bins, frame->passes[GH_PASS_OPAQUE].instances.count,
                            gh_direction(frame->lighting.sun_heading, frame->lighting.sun_pitch), image},
                    .lights_per_worker = frame->lights.count + ALIGNMENT / sizeof(void *)};
    run.lights = GH_NEW(arena, const gh_light *, run.lights_per_worker *(size_t)gh_renderer_threads(renderer));
    if (arena->exhausted)
        return gh_fail_memory(err);

    const gh_view views[2] = {view_of(frame, false), view_of(frame, true)};
    for (int i = 0; i < GH_PASSES; i++) {
        list_items(frame, order[i], &views[order[i] == GH_PASS_SKY], items + listed, sources + listed);
        listed += frame->passes[order[i]].instances.count;
    }
    if (!gh_bins_build(&renderer->bins, items, count, frame->target, renderer->pool, err))
        return false;
    gh_pool_run(renderer->pool, draw_tile, &run, gh_bins_tile_count(&renderer->bins));
    return true;
}

gh_image *gh_frame_draw(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err)
{
    gh_image *image = gh_image_allocate(frame->target.width, frame->target.height, format, err);
    gh_arena arena = {0};
    if (image && !draw(renderer, frame, image, &arena, err)) {
        gh_image_free(image);
        image = NULL;
    }
    gh_arena_free(&arena);
    return image;
}

gh_image *gh_render(gh_renderer *renderer, const gh_shot *shot, gh_pixel_format format, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_frame frame;
    gh_image *image = gh_frame_build(&frame, shot, err) ? gh_frame_draw(renderer, &frame, format, err) : NULL;
    gh_frame_free(&frame);
    gh_float_mode_leave(&callers);
    return image;
}
