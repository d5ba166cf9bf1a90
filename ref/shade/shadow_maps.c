#include "ref/shade/shadow_maps.h"

#include "base/cpu.h"

GH_SIMD_TABLE(gh_map_kernels);
GH_SIMD_TABLE(gh_conservative_map_kernels);

/* Four steps of a 24-bit depth buffer, and what single precision does to a point, as a share of its coordinates. */
#define DEPTH_NOISE (4.0 / (1 << 24))
#define FLOAT_ERROR 4.8e-7

/* In metres. What is nearer to a light, as its own housing is, an engine may clip: Babylon.js does so at 1, and
 * three.js at 0.5. */
#define FARTHEST_NEAR_PLANE 1.0

typedef struct {
    float distance;
    gh_item item;
} ranked_item;

typedef struct {
    const gh_map_kernels_type *kernels;
    const gh_renderer *renderer;
    const gh_frame *frame;
    const bool *const *hidden; /* by pass; it and they may be NULL */
    gh_bins *bins;
    gh_map_job job;
    gh_frame bare; /* no lights and no fog */
    gh_view view;
    gh_shadow_map map; /* as it is being drawn */
    gh_draw *draws;
    gh_source *sources;
    gh_item *items;
    ranked_item *ranking;
} map_run;

static gh_view view_of(const gh_shadow *shadow, const gh_shadow_map *map, bool conservative)
{
    gh_view view = {.nearest = shadow->perspective ? 1.0 / map->near : 2.0 * map->far - map->near,
                    .farthest = shadow->perspective ? 1.0 / map->far : map->far,
                    .conservative = conservative};
    for (int axis = 0; axis < 3; axis++) {
        double ahead = map->forward.raw[axis], w = shadow->perspective ? ahead : 0;
        view.projection.column[axis] =
            (gh_point){map->centre[0] * w + (double)map->scale * map->right.raw[axis],
                       map->centre[1] * w + (double)map->scale * map->down.raw[axis], w - ahead, w};
    }
    gh_point at = gh_project(&view.projection, -map->origin.x, -map->origin.y, -map->origin.z, 0);
    view.projection.column[3] =
        shadow->perspective ? (gh_point){at.x, at.y, 1, at.w}
                            : (gh_point){at.x + map->centre[0], at.y + map->centre[1], at.z + 2.0 * map->far, 1};
    return view;
}

static size_t list_casters(map_run *run, gh_caster casters, gh_depth_kind kind)
{
    size_t count = 0;
    gh_draw *outline = run->draws;
    bool one_side = kind == GH_DEPTH_FRONT || kind == GH_DEPTH_BACK;
    run->job.draw.plain = true;
    for (gh_pass_kind from = GH_PASS_OPAQUE; from <= (kind == GH_DEPTH_ALL ? GH_PASS_BLENDED : GH_PASS_OPAQUE);
         from++) {
        const gh_pass *pass = &run->frame->passes[from];
        GH_EACH (draw, pass->draws) {
            if (!(draw->surface.casts & casters))
                continue;
            *outline = *draw;
            outline->surface = gh_surface_outline(&draw->surface);
            run->job.draw.plain &= !(draw->surface.cutoff > 0);
            for (size_t i = draw->first_instance; i < draw->first_instance + draw->instance_count; i++) {
                const gh_instance *instance = &pass->instances.items[i];
                if (run->hidden && run->hidden[from] && run->hidden[from][i])
                    continue;
                run->sources[count] = (gh_source){.draw = outline, .instance = instance, .pass = GH_PASS_OPAQUE};
                run->items[count] = (gh_item){draw->mesh, &instance->transform, &run->view,
                                              !one_side || draw->surface.double_sided, &run->sources[count]};
                count++;
            }
            outline++;
        }
    }
    return count;
}

static int compare_ranks(const void *left, const void *right)
{
    return GH_ORDER(((const ranked_item *)left)->distance, ((const ranked_item *)right)->distance);
}

/* The order changes no depth, but what is drawn early hides what would be drawn late. */
static void put_nearest_first(map_run *run, size_t count, vec3s forward)
{
    for (size_t i = 0; i < count; i++) {
        const gh_item *item = &run->items[i];
        float distance = glms_vec3_dot(gh_transform_point(item->transform, gh_box_centre(item->mesh->bounds)), forward);
        run->ranking[i] = (ranked_item){isfinite(distance) ? distance : 0, *item};
    }
    gh_sort(run->ranking, count, sizeof *run->ranking, compare_ranks);
    for (size_t i = 0; i < count; i++)
        run->items[i] = run->ranking[i].item;
}

static void aim(map_run *run, const gh_shadow *shadow, const gh_shadow_map *map, bool conservative)
{
    double error = FLOAT_ERROR * (glms_vec3_norm(map->origin) + map->far);
    run->view = view_of(shadow, map, conservative);
    run->job.map = map;
    run->job.sway = (float)(error * map->scale / (shadow->perspective ? 1 : map->far));
    run->job.draw.depth_noise = (float)(shadow->perspective ? DEPTH_NOISE / map->near : DEPTH_NOISE * map->far + error);
}

/* A lookup reads one value past its texels. */
static size_t room_for(const gh_shadow_map *map)
{
    return (size_t)map->width * (size_t)map->height + 1;
}

size_t gh_shadow_room(const gh_shadows *shadows)
{
    size_t room = 0;
    GH_EACH (shadow, shadows->list)
        for (size_t i = 0; i < shadow->map_count; i++)
            room += room_for(&shadow->maps[i]);
    return room;
}

static bool make_room(gh_shadows *shadows, gh_shadow_map *map, gh_depth_kind kind)
{
    if (shadows->room && kind == GH_DEPTH_EXACT) {
        map->depth[kind] = shadows->room;
        shadows->room += room_for(map);
        return true;
    }
    map->depth[kind] = GH_NEW(&shadows->arena, float, room_for(map));
    if (kind == GH_DEPTH_LOW)
        map->depth[GH_DEPTH_HIGH] = GH_NEW(&shadows->arena, float, room_for(map));
    return !shadows->arena.exhausted;
}

size_t gh_shadow_scratch_size(int simd)
{
    size_t exact = gh_map_kernels_builds[simd]->scratch_size,
           conservative = gh_conservative_map_kernels_builds[simd]->scratch_size;
    return exact > conservative ? exact : conservative;
}

static void draw_tile(void *context, size_t tile, int worker)
{
    const map_run *run = context;
    run->kernels->draw_tile(&run->job, tile, gh_renderer_scratch(run->renderer, worker));
}

/* The map as it is drawn for one kind of depth. Seen in a mirror, the back faces are the front ones. */
static gh_shadow_map map_for(const gh_shadow *shadow, gh_shadow_map map, gh_depth_kind kind)
{
    map.depth[GH_DEPTH_EXACT] = map.depth[kind];
    if (shadow->perspective && (kind == GH_DEPTH_FRONT || kind == GH_DEPTH_BACK))
        map.near = (float)gh_max(map.near, gh_min(FARTHEST_NEAR_PLANE, map.far / 4));
    if (kind == GH_DEPTH_BACK) {
        map.right = glms_vec3_negate(map.right);
        map.centre[0] = (float)map.width - map.centre[0];
    }
    return map;
}

static void mirror(const gh_shadow_map *map, float *depths)
{
    for (int y = 0; y < map->height; y++, depths += map->width) {
        for (float *left = depths, *right = depths + map->width - 1; left < right; left++, right--) {
            float held = *left;
            *left = *right;
            *right = held;
        }
    }
}

/* GH_DEPTH_LOW brings GH_DEPTH_HIGH with it. */
static bool draw_depths(map_run *run, gh_shadow *shadow, gh_depth_kind kind, gh_error *err)
{
    if (!shadow->map_count || shadow->maps[shadow->map_count - 1].depth[kind])
        return true;
    gh_pool *pool = gh_renderer_pool(run->renderer);
    bool conservative = kind == GH_DEPTH_LOW;
    size_t count = list_casters(run, shadow->casters, kind);
    run->kernels = (conservative ? gh_conservative_map_kernels_builds : gh_map_kernels_builds)[run->bins->simd];
    if (!shadow->perspective)
        put_nearest_first(run, count, shadow->maps[0].forward);
    for (gh_shadow_map *map = shadow->maps; map < shadow->maps + shadow->map_count; map++) {
        if (!make_room(run->frame->shadows, map, kind))
            return gh_fail_memory(err);
        run->map = map_for(shadow, *map, kind);
        aim(run, shadow, &run->map, conservative);
        if (!gh_bins_build(run->bins, run->items, count,
                           (gh_target){.width = map->width, .height = map->height, .samples = 1}, pool, err)) {
            map->depth[kind] = NULL;
            return false;
        }
        gh_pool_run(pool, draw_tile, run, gh_bins_tile_count(run->bins));
        if (kind == GH_DEPTH_BACK)
            mirror(map, map->depth[kind]);
    }
    return true;
}

static bool has_blended_casters(const gh_frame *frame, gh_caster casters)
{
    GH_EACH (draw, frame->passes[GH_PASS_BLENDED].draws)
        if (draw->surface.casts & casters)
            return true;
    return false;
}

static bool draw_bounds(map_run *run, gh_shadow *shadow, gh_error *err)
{
    if (!gh_is_own_shadow(run->frame, shadow))
        return draw_depths(run, shadow, GH_DEPTH_LOW, err);
    for (size_t i = 0; i < shadow->map_count && !has_blended_casters(run->frame, shadow->casters); i++)
        shadow->maps[i].depth[GH_DEPTH_ALL] = shadow->maps[i].depth[GH_DEPTH_EXACT];
    return draw_depths(run, shadow, GH_DEPTH_FRONT, err) && draw_depths(run, shadow, GH_DEPTH_BACK, err) &&
           draw_depths(run, shadow, GH_DEPTH_ALL, err);
}

bool gh_draw_shadow_maps(const gh_renderer *renderer, const gh_render_params *params, gh_bins *bins, gh_error *err)
{
    const gh_pass *opaque = &params->frame->passes[GH_PASS_OPAQUE], *blended = &params->frame->passes[GH_PASS_BLENDED];
    size_t instances = opaque->instances.count + (params->conservative ? blended->instances.count : 0);
    gh_arena arena = {0};
    map_run run = {.renderer = renderer,
                   .frame = params->frame,
                   .hidden = params->hides_shadows ? params->hidden : NULL,
                   .bins = bins,
                   .draws =
                       GH_NEW(&arena, gh_draw, opaque->draws.count + (params->conservative ? blended->draws.count : 0)),
                   .sources = GH_NEW(&arena, gh_source, instances),
                   .ranking = GH_NEW(&arena, ranked_item, instances),
                   .items = GH_NEW(&arena, gh_item, instances)};
    run.job.draw = (gh_draw_job){.frame = &run.bare, .bins = bins, .lens = {.focal_length = {1, 1}}, .stride = 1};
    bool done = !arena.exhausted || gh_fail_memory(err);
    GH_EACH (shadow, params->frame->shadows->list)
        done = done && draw_depths(&run, shadow, GH_DEPTH_EXACT, err) &&
               (!params->conservative || draw_bounds(&run, shadow, err));
    gh_arena_free(&arena);
    return done;
}
