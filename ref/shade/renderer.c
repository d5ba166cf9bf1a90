/* Draws a frame: bins its triangles, then shares the tiles out to the kernels. */
#include "ref/shade/renderer.h"

#include "base/bulk.h"
#include "base/cpu.h"
#include "base/float_mode.h"
#include "base/os/memory.h"
#include "ref/shade/shadow_maps.h"

#include <stdlib.h>

GH_SIMD_TABLE(gh_kernels);
GH_SIMD_TABLE(gh_bound_kernels);

enum { ALIGNMENT = 64 };

struct gh_renderer {
    gh_binned_frame *binned;
    gh_pool *pool;
    int simd;
    char *scratch;
    size_t scratch_size; /* for each thread; drawing never touches the part that only bounding needs */
    gh_arena shadow_memory;
    float *shadow_room;
    size_t shadow_capacity;
    _Atomic(gh_reflectance_table *) reflectance[2]; /* ours and three.js's, once they are needed */
};

typedef struct {
    const gh_renderer *renderer;
    const gh_binned_frame *binned;
    size_t step;
} tile_run;

static size_t largest_scratch(int simd)
{
    const size_t sizes[] = {gh_kernels_builds[simd]->scratch_size, gh_bound_kernels_builds[simd]->scratch_size,
                            gh_shadow_scratch_size(simd)};
    size_t largest = 0;
    for (size_t i = 0; i < GH_COUNT(sizes); i++)
        largest = sizes[i] > largest ? sizes[i] : largest;
    return largest;
}

gh_renderer *gh_renderer_create(int threads, const char *simd, gh_error *err)
{
    gh_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        gh_fail_memory(err);
        return NULL;
    }
    fenv_t callers = gh_float_mode_enter();
    if (gh_simd_choose(simd, &renderer->simd, err) && (renderer->binned = gh_binned_frame_create(err)))
        renderer->pool = gh_pool_create(threads, err);
    gh_float_mode_leave(&callers);
    if (renderer->binned && renderer->pool) {
        renderer->scratch_size = largest_scratch(renderer->simd);
        renderer->scratch =
            gh_aligned_alloc(ALIGNMENT, renderer->scratch_size * (size_t)gh_pool_threads(renderer->pool));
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
    gh_binned_frame_free(renderer->binned);
    gh_arena_free(&renderer->shadow_memory);
    for (size_t i = 0; i < GH_COUNT(renderer->reflectance); i++)
        free(atomic_load(&renderer->reflectance[i]));
    gh_aligned_free(renderer->scratch);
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

gh_pool *gh_renderer_pool(const gh_renderer *renderer)
{
    return renderer->pool;
}

int gh_renderer_kernels(const gh_renderer *renderer)
{
    return renderer->simd;
}

void *gh_renderer_scratch(const gh_renderer *renderer, int worker)
{
    return renderer->scratch + (size_t)worker * renderer->scratch_size;
}

static gh_workspace workspace_of(const gh_renderer *renderer, const gh_binned_frame *binned, int worker)
{
    return (gh_workspace){gh_renderer_scratch(renderer, worker),
                          binned->lights + (size_t)worker * binned->lights_per_worker};
}

static void draw_tile(void *context, size_t tile, int worker)
{
    const tile_run *run = context;
    gh_kernels_builds[run->renderer->simd]->draw_tile(&run->binned->job, tile * run->step,
                                                      workspace_of(run->renderer, run->binned, worker));
}

static const gh_reflectance_table *reflectance_for(gh_renderer *renderer, bool as_three)
{
    gh_reflectance_table *known = atomic_load(&renderer->reflectance[as_three]);
    if (known)
        return known;
    gh_reflectance_table *made = calloc(1, sizeof *made);
    if (made)
        gh_fill_reflectance(made, as_three, renderer->simd);
    if (atomic_compare_exchange_strong(&renderer->reflectance[as_three], &known, made))
        return made;
    free(made);
    return known;
}

static bool place_cube(const gh_renderer *renderer, const gh_placed_map *placed,
                       const gh_shading_conventions *conventions, gh_cube_kind kind, gh_placed_cube *out)
{
    *out = (gh_placed_cube){0};
    if (!placed->map)
        return true;
    const gh_filtered_map *filtered =
        conventions->soft_cubes && !placed->map->options.unfiltered
            ? gh_soften_map(placed->map, kind, renderer->pool, renderer->simd)
            : gh_filter_map(placed->map, conventions->environment, kind, renderer->pool, renderer->simd);
    *out = (gh_placed_cube){filtered, gh_into_map(placed), placed->color, kind == GH_CUBE_ROUGH};
    return filtered;
}

bool gh_ready_lighting(gh_renderer *renderer, gh_draw_job *job)
{
    const gh_frame *frame = job->frame;
    job->to_sun = gh_direction(frame->lighting.sun_heading, frame->lighting.sun_pitch);
    bool has_pbr = gh_frame_has_shading(frame, GH_SHADING_PBR);
    job->reflectance = has_pbr ? reflectance_for(renderer, frame->conventions.brdf == GH_AS_THREE) : NULL;
    bool placed = place_cube(renderer, &frame->environment, &frame->conventions, GH_CUBE_ROUGH, &job->environment);
    placed &= place_cube(renderer, &frame->skybox, &frame->conventions, gh_skybox_kind(&frame->skybox), &job->skybox);
    return placed && (!has_pbr || job->reflectance);
}

void gh_draw_binned_tiles(gh_renderer *renderer, gh_binned_frame *binned, size_t step, gh_image *image)
{
    gh_ready_lighting(renderer, &binned->job);
    binned->job.image = image;
    gh_pool_run(renderer->pool, draw_tile, &(tile_run){renderer, binned, step},
                (gh_bins_tile_count(&binned->bins) + step - 1) / step);
}

void gh_draw_binned(gh_renderer *renderer, gh_binned_frame *binned, gh_image *image)
{
    gh_draw_binned_tiles(renderer, binned, 1, image);
}

void gh_bound_binned(gh_renderer *renderer, const gh_binned_frame *binned, size_t tile, int worker,
                     const gh_precision *precision, const gh_tile_pixels *wanted, gh_tile_bounds *out)
{
    gh_bound_kernels_builds[renderer->simd]->bound_tile(&binned->job, tile, workspace_of(renderer, binned, worker),
                                                        precision, wanted, out);
}

gh_image *gh_frame_draw(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err)
{
    gh_render_params params = gh_plain_params(frame);
    if (!gh_bin_frame(renderer, renderer->binned, &params, err))
        return NULL;
    gh_image *image = gh_image_allocate(frame->target.width, frame->target.height, format, err);
    if (!image)
        return NULL;
    gh_draw_binned(renderer, renderer->binned, image);
    return image;
}

/* Fresh pages for the maps of every frame would cost a tenth of it. */
bool gh_lend_shadow_room(gh_renderer *renderer, gh_shadows *shadows, gh_error *err)
{
    if (!shadows)
        return true;
    size_t needed = gh_shadow_room(shadows);
    if (needed > renderer->shadow_capacity) {
        gh_arena_free(&renderer->shadow_memory);
        renderer->shadow_room = (void *)gh_bulk_alloc(&renderer->shadow_memory, needed * sizeof(float));
        renderer->shadow_capacity = renderer->shadow_room ? needed : 0;
    }
    shadows->room = renderer->shadow_room;
    return shadows->room || gh_fail_memory(err);
}

gh_image *gh_render_frame(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_image *image = gh_frame_draw(renderer, frame, format, err);
    gh_float_mode_leave(&callers);
    return image;
}

gh_image *gh_tone_mapped(const gh_renderer *renderer, const gh_frame *frame, const gh_image *light, gh_error *err)
{
    gh_image *image = gh_image_allocate(light->width, light->height, GH_PIXELS_8, err);
    gh_tone_map map = frame->linear ? frame->tone_map : (gh_tone_map){.exposure = 1};
    if (image)
        gh_kernels_builds[renderer->simd]->tone_map_pixels(light->pixels, gh_image_pixel_count(light), map,
                                                           image->pixels);
    return image;
}
