#include "backends/common/batches.h"

#include <stdlib.h>
#include <string.h>

/* No device may ask for a coarser alignment. scene.frag has the same number of lights. */
enum { BLOCK_ALIGNMENT = 256, MOST_LIGHTS = 256 };

#define INFINITE_RANGE 1e18f

typedef struct {
    mat4s view_projection;
    vec4s weathering;
    float fog_tint;
    int32_t light_count;
    float green_sign, padding;
    vec4s views[MAPS][2];
    float material[GH_MATERIAL_NUMBERS];
} draw_block;

typedef struct {
    vec3s position;
    float range;
    vec3s color;
    float falloff;
    vec4s cone;
    vec3s more;    /* a point light's attenuation, or a hemispheric light's ground colour */
    int32_t codes; /* a byte each for its first shadow map, its number of maps, its kind and its fade */
} light_block;

typedef struct {
    vec4s from_world[3];
    vec3s color;
    float lod;
} cube_block;

typedef struct {
    map_range sun_maps;
    float height_fog_level, height_fog_density;
    cube_block cubes[2];
    shadow_map maps[MOST_SHADOW_MAPS];
} rig_block;

typedef struct {
    float exposure, white;
    float gamma, padding;
} tone_block;

const uint32_t block_sizes[BLOCKS] = {sizeof(scene_lighting), sizeof(draw_block), MOST_LIGHTS * sizeof(light_block),
                                      sizeof(rig_block), offsetof(gh_weathering_info, texture)};

const attribute attributes[ATTRIBUTES] = {
    {false, 3, offsetof(vertex, position)},  {false, 3, offsetof(vertex, normal)},
    {false, 2, offsetof(vertex, uv)},        {false, 4, offsetof(vertex, color)},
    {true, 4, offsetof(instance, rows[0])},  {true, 4, offsetof(instance, rows[1])},
    {true, 4, offsetof(instance, rows[2])},  {true, 4, offsetof(instance, color)},
    {false, 2, offsetof(vertex, second_uv)}, {false, 4, offsetof(vertex, tangent)}};

/* The batch that items are still joining. */
typedef struct {
    batch_list *into;
    item first;
    mat4s view_projection;
    batch call; /* it has no instances until it is opened */
    vec3s min, max;
} open_batch;

bool same_state(pipeline_state a, pipeline_state b)
{
    return a.variant == b.variant && a.blend == b.blend && a.tests_depth == b.tests_depth &&
           a.writes_depth == b.writes_depth && a.culls == b.culls;
}

static uint32_t add_block(batches *self, const void *data, size_t size)
{
    size_t offset = self->uniforms.count;
    RESERVE(self->uniforms, size + BLOCK_ALIGNMENT);
    memcpy(self->uniforms.items + offset, data, size);
    self->uniforms.count += (size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    return (uint32_t)offset;
}

static bool is_out_of_view(mat4s view_projection, const item *thing)
{
    int beyond_all = ~0;
    for (int corner = 0; corner < 8 && beyond_all; corner++) {
        vec4s p = glms_mat4_mulv(view_projection, glms_vec4(item_corner(thing, corner), 1));
        beyond_all &= (p.x < -p.w) | (p.x > p.w) << 1 | (p.y < -p.w) << 2 | (p.y > p.w) << 3 | (p.w < 0) << 4;
    }
    return beyond_all;
}

/* Two rows of the UV transform, which end in the UV set and the gamma. */
static void view_of(const plan *source, size_t map, vec4s rows[2])
{
    static const gh_texture_info plain = {.uv_transform = {1, 0, 0, 0, 1, 0}, .gamma = 1};
    const gh_texture_info *info = map == GH_NO_TEXTURE ? &plain : &source->textures.items[map].info;
    rows[0] = glms_vec4(vec3_at(info->uv_transform, 0), (float)info->uv_set);
    rows[1] = glms_vec4(vec3_at(info->uv_transform, 1), info->gamma);
}

static int variant_of_material(const plan *source, const item *thing)
{
    const gh_material_desc *material = &thing->material;
    int variant = material->shading == GH_SHADING_SKYBOX ? SKYBOX : 0;
    for (int map = 0; map < MAPS; map++) {
        vec4s rows[2];
        view_of(source, thing->maps[map], rows);
        if (!glms_vec4_eqv(rows[0], (vec4s){{1, 0, 0, 0}}) || !glms_vec4_eqv(rows[1], (vec4s){{0, 1, 0, 1}}))
            variant |= VIEWED;
        if (map >= NORMAL_MAP && thing->maps[map] != GH_NO_TEXTURE)
            variant |= NORMAL_MAPPED << (map - NORMAL_MAP);
    }
    const gh_cube_info *environment = &source->cubes[GH_CUBE_ENVIRONMENT];
    if (thing->lit && environment->size && !environment->reflections_only)
        variant |= ENVIRONMENT_DIFFUSE;
    if (thing->lit && material->shading == GH_SHADING_PBR)
        variant |=
            PBR | (environment->size ? ENVIRONMENT_SPECULAR : 0) | (material->specular_over_alpha ? OVER_ALPHA : 0);
    return variant;
}

static pipeline_state state_of(const plan *source, const item *thing)
{
    int variant = (thing->lit ? LIT : 0) | (thing->lit && thing->material.gloss > 0 ? GLOSSY : 0) |
                  (thing->maps[COLOR_MAP] != GH_NO_TEXTURE ? TEXTURED : 0) |
                  (thing->maps[EMISSION_MAP] != GH_NO_TEXTURE ? EMISSION_TEXTURED : 0) |
                  (thing->fogged && source->lighting.fog_mode ? FOGGED : 0) |
                  (thing->fogged && source->info.height_fog_density != 0 ? HEIGHT_FOGGED : 0) |
                  (thing->catcher ? CATCHER : 0) | (thing->material.cutoff > 0 ? CUTOUT : 0);
    variant |= variant_of_material(source, thing);
    enum { PATTERN = 2, AIR = 4, WIDTH = 1 }; /* as in weathering.glsl; a map that is absent has no width */
    if (thing->lit && source->weathering.maps[PATTERN][WIDTH] && !glms_vec4_eq(thing->weathering, 0))
        variant |= WEATHERED;
    if (variant & (FOGGED | HEIGHT_FOGGED) && source->weathering.maps[AIR][WIDTH])
        variant |= IN_VOLUME;
    return (pipeline_state){variant, thing->blend, thing->tests_depth, thing->writes_depth, thing->culls};
}

static bool same_material(const item *a, const item *b)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits make equal uniforms */
    return memcmp(&a->material, &b->material, GH_MATERIAL_NUMBERS * sizeof(float)) == 0 && a->fog_tint == b->fog_tint &&
           a->material.flips_green == b->material.flips_green && glms_vec4_eqv(a->weathering, b->weathering);
}

static bool same_placing(const item *a, const item *b)
{
    bool same = glms_vec4_eqv(a->color, b->color);
    for (int column = 0; column < 4; column++)
        same &= glms_vec4_eqv(a->transform.col[column], b->transform.col[column]);
    return same;
}

static void add_instance(batches *self, open_batch *open, const item *thing)
{
    mat4s rows = glms_mat4_transpose(thing->transform);
    PUSH(self->instances, (instance){{rows.col[0], rows.col[1], rows.col[2]}, thing->color});
    open->call.instance_count++;
}

/* An item can join the open batch as another instance of its mesh, or as the next triangles of its only instance. */
static bool join(batches *self, const plan *source, open_batch *open, const item *thing)
{
    const item *first = &open->first;
    batch *call = &open->call;
    if (!call->instance_count || first->pass != thing->pass || first->actor != thing->actor ||
        first->material.ignores_shadows != thing->material.ignores_shadows ||
        memcmp(first->maps, thing->maps, sizeof first->maps) != 0 ||
        !same_state(call->state, state_of(source, thing)) || !same_material(first, thing))
        return false;
    if (thing->mesh.first_index == call->first_index && thing->mesh.index_count == call->index_count)
        add_instance(self, open, thing);
    else if (call->instance_count == 1 && thing->mesh.first_index == call->first_index + call->index_count &&
             same_placing(first, thing))
        call->index_count += thing->mesh.index_count;
    else
        return false;
    return true;
}

static light_block light_block_of(const plan *source, const gh_light_info *light)
{
    map_range maps = maps_of(&source->shadows, light->shadow);
    bool is_point = light->kind == GH_LIGHT_POINT;
    light_block block = {
        .position = is_point ? vec3_at(light->position, 0) : glms_vec3_negate(vec3_at(light->direction, 0)),
        .range = is_point && light->fade != GH_FADE_NONE ? light->range : INFINITE_RANGE,
        .color = vec3_at(light->color, 0),
        .falloff = light->falloff,
        .cone = {{0, 0, 0, 1}},
        .more = vec3_at(is_point ? light->attenuation : light->ground_color, 0),
        .codes = maps.first | maps.count << 8 | (int32_t)light->kind << 16 | (int32_t)light->fade << 24};
    if (light->cos_inner > light->cos_outer) {
        vec4s axis = {{light->direction[0], light->direction[1], light->direction[2], light->cos_outer}};
        block.cone = glms_vec4_divs(axis, light->cos_outer - light->cos_inner);
    }
    return block;
}

static int add_lights(batches *self, const plan *source, open_batch *open)
{
    light_block reaching[MOST_LIGHTS];
    int count = 0;
    EACH (light, source->lights) {
        light_block block = light_block_of(source, light);
        bool shadowed = light->shadow != GH_NO_SHADOW;
        bool counts = open->first.catcher ? shadowed : !(open->first.actor ? light->stage_only : light->actors_only);
        vec3s nearest = glms_vec3_minv(glms_vec3_maxv(block.position, open->min), open->max);
        if (!counts || glms_vec3_distance(nearest, block.position) >= block.range)
            continue;
        if (count == MOST_LIGHTS)
            fail("more than %d lights reach \"%s\", which is this back end's limit", MOST_LIGHTS, open->first.name);
        reaching[count++] = block;
        open->call.state.variant |= POINT_LIT | (shadowed ? SHADOWED : 0);
        if (light->kind != GH_LIGHT_POINT || light->fade > GH_FADE_SMOOTH || !glms_vec3_eq(block.more, 0))
            open->call.state.variant |= ANY_LIGHT;
    }
    open->call.block_offsets[LIGHTS_BLOCK] = count ? add_block(self, reaching, (size_t)count * sizeof *reaching) : 0;
    return count;
}

static void close_batch(batches *self, const plan *source, open_batch *open)
{
    if (!open->call.instance_count)
        return;
    draw_block block = {.view_projection = open->view_projection,
                        .weathering = open->first.weathering,
                        .fog_tint = open->first.fog_tint,
                        .green_sign = open->first.material.flips_green ? -1 : 1};
    for (int map = 0; map < MAPS; map++)
        view_of(source, open->first.maps[map], block.views[map]);
    memcpy(block.material, &open->first.material, sizeof block.material);
    if (open->first.lit || open->first.catcher) {
        block.light_count = add_lights(self, source, open);
        open->call.state.variant |= source->info.sun_shadow != GH_NO_SHADOW ? SHADOWED : 0;
        if (open->first.material.ignores_shadows)
            open->call.state.variant &= ~SHADOWED;
    }
    open->call.block_offsets[DRAW_BLOCK] = add_block(self, &block, sizeof block);
    open->call.block_offsets[RIG_BLOCK] = self->rig_offset;
    open->call.block_offsets[WEATHERING_BLOCK] = self->weathering_offset;
    PUSH(*open->into, open->call);
}

static void add_item(batches *self, const plan *source, open_batch *open, const item *thing, mat4s view_projection)
{
    if (!thing->mesh.index_count || is_out_of_view(view_projection, thing))
        return;
    if (!join(self, source, open, thing)) {
        close_batch(self, source, open);
        *open = (open_batch){.into = open->into,
                             .first = *thing,
                             .view_projection = view_projection,
                             .call = {.state = state_of(source, thing),

                                      .first_index = thing->mesh.first_index,
                                      .index_count = thing->mesh.index_count,
                                      .first_instance = (uint32_t)self->instances.count},
                             .min = item_corner(thing, 0),
                             .max = item_corner(thing, 0)};
        memcpy(open->call.maps, thing->maps, sizeof thing->maps);
        add_instance(self, open, thing);
    }
    for (int corner = 0; corner < 8; corner++) {
        open->min = glms_vec3_minv(open->min, item_corner(thing, corner));
        open->max = glms_vec3_maxv(open->max, item_corner(thing, corner));
    }
}

/* Keeps only what shapes an item's shadow, so that more items can share a call. */
static item as_caster(const item *thing)
{
    item caster = {.mesh = thing->mesh,
                   .transform = thing->transform,

                   .tests_depth = true,
                   .writes_depth = true};
    for (int map = 0; map < MAPS; map++)
        caster.maps[map] = GH_NO_TEXTURE;
    if (thing->material.cutoff > 0) {
        caster.color = thing->color;
        caster.material = thing->material;
        caster.maps[COLOR_MAP] = thing->maps[COLOR_MAP];
    }
    return caster;
}

/* The environment's `lod` is its last level. */
static cube_block cube_block_of(const plan *source, gh_cube_use use)
{
    const gh_cube_info *info = &source->cubes[use];
    cube_block block = {.color = vec3_at(info->color, 0),
                        .lod = use == GH_CUBE_SKYBOX ? info->lod : (float)(info->level_count - 1)};
    for (size_t column = 0; column < 3; column++)
        block.from_world[column] = glms_vec4(vec3_at(info->from_world, column), 0);
    return block;
}

static void add_shadow_maps(batches *self, const plan *source)
{
    const shadow_atlas *atlas = &source->shadows;
    rig_block rig = {.sun_maps = maps_of(atlas, source->info.sun_shadow),
                     .height_fog_level = source->info.height_fog_level - source->info.eye[2],
                     .height_fog_density = source->info.height_fog_density,
                     .cubes = {cube_block_of(source, GH_CUBE_ENVIRONMENT), cube_block_of(source, GH_CUBE_SKYBOX)}};
    for (size_t i = 0; i < atlas->maps.count; i++)
        rig.maps[i] = atlas->maps.items[i];
    self->rig_offset = add_block(self, &rig, sizeof rig);
    self->schedule.atlas_width = atlas->width;
    self->schedule.atlas_height = atlas->height;
    for (size_t i = 0; i < atlas->maps.count; i++) {
        const shadow_map *map = &rig.maps[i];
        open_batch open = {.into = &self->schedule.caster_calls};
        size_t first_call = open.into->count;
        mat4s projection = map_projection(map);
        EACH (thing, source->items) {
            item caster = as_caster(thing);
            if (thing->casts & atlas->casters.items[i])
                add_item(self, source, &open, &caster, projection);
        }
        close_batch(self, source, &open);
        PUSH(self->schedule.map_passes,
             (map_pass){map->x, map->y, map->width, map->height, open.into->count - first_call});
    }
}

batches batch_plan(const plan *source)
{
    batches self = {0};
    add_block(&self, &source->lighting, sizeof source->lighting);
    tone_block tone = {.exposure = source->info.exposure, .white = source->info.white, .gamma = source->info.gamma};
    self.schedule.tone_curve = (int32_t)source->info.curve;
    self.schedule.tone_offset = add_block(&self, &tone, sizeof tone);
    self.weathering_offset = add_block(&self, &source->weathering, block_sizes[WEATHERING_BLOCK]);
    self.schedule.weather_atlas = source->weathering.texture;
    add_shadow_maps(&self, source);

    open_batch open = {.into = &self.schedule.calls};
    EACH (thing, source->items)
        add_item(&self, source, &open, thing, glms_mat4_mul(source->projections.items[thing->pass], source->view));
    close_batch(&self, source, &open);
    /* A block is bound at its full size, which may reach beyond the last one's data. */
    RESERVE(self.uniforms, block_sizes[LIGHTS_BLOCK]);
    self.uniforms.count += block_sizes[LIGHTS_BLOCK];
    return self;
}

void batches_free(batches *self)
{
    schedule_free(&self->schedule);
    free(self->instances.items);
    free(self->uniforms.items);
}

void schedule_free(schedule *self)
{
    free(self->calls.items);
    free(self->caster_calls.items);
    free(self->map_passes.items);
    *self = (schedule){0};
}
