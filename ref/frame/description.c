#include "ref/frame/description.h"

#include "ref/effects/weather/atlas.h"

#include <string.h>

#define XYZ(v)              \
    {                       \
        (v).x, (v).y, (v).z \
    }

const char *const gh_pass_names[GH_PASSES + 1] = {"sky", "opaque", "blended", NULL};

typedef struct {
    const void *resource;
    size_t number;
} numbered;

typedef struct {
    gh_arena *arena;
    gh_description *out;
    numbered *slots; /* open addressing, never more than half full */
    size_t slot_count;
} describer;

/* The resource's number, which is `next` if it is new. */
static size_t number_of(describer *self, const void *resource, size_t next)
{
    size_t at = (size_t)((uint64_t)(uintptr_t)resource * 0x9e3779b97f4a7c15u >> 32) % self->slot_count;
    while (self->slots[at].resource && self->slots[at].resource != resource)
        at = (at + 1) % self->slot_count;
    if (!self->slots[at].resource)
        self->slots[at] = (numbered){resource, next};
    return self->slots[at].number;
}

static size_t describe_mesh(describer *self, const gh_mesh *mesh)
{
    size_t number = number_of(self, mesh, self->out->meshes.count);
    if (number < self->out->meshes.count)
        return number;
    gh_mesh_info info = {.vertex_count = mesh->positions.count,
                         .triangle_count = mesh->faces.count,
                         .positions = (const float *)mesh->positions.items,
                         .uvs = mesh->uvs.count ? (const float *)mesh->uvs.items : NULL,
                         .normals = mesh->normals.count ? (const float *)mesh->normals.items : NULL,
                         .colors = mesh->colors.count ? (const float *)mesh->colors.items : NULL,
                         .indices = (const uint32_t *)mesh->faces.items};
    memcpy(info.min, mesh->bounds.min.raw, sizeof info.min);
    memcpy(info.max, mesh->bounds.max.raw, sizeof info.max);
    GH_PUSH(self->arena, self->out->meshes, info);
    return number;
}

static size_t describe_texture(describer *self, const gh_texture *texture)
{
    if (!texture)
        return GH_NO_TEXTURE;
    size_t number = number_of(self, texture, self->out->textures.count);
    if (number != self->out->textures.count)
        return number;
    gh_sampling sampling = texture->sampling;
    GH_PUSH(self->arena, self->out->texture_sources, texture);
    GH_PUSH(self->arena, self->out->textures,
            (gh_texture_info){texture->levels->width, texture->levels->height, texture->level_count, sampling.filter,
                              sampling.wrap_u, sampling.wrap_v, sampling.decode_srgb});
    return number;
}

static void describe_draw(describer *self, const gh_draw *draw, gh_pass_kind kind, const gh_instance *instances)
{
    const gh_surface *surface = &draw->surface;
    gh_draw_info info = {.layer = gh_layer_names[draw->layer],
                         .mesh = describe_mesh(self, draw->mesh),
                         .first_instance = self->out->instances.count,
                         .instance_count = draw->instance_count,
                         .color = {surface->color.r, surface->color.g, surface->color.b, surface->opacity},
                         .uv_offset = {surface->uv_offset.x, surface->uv_offset.y},
                         .emission = {surface->emission.r, surface->emission.g, surface->emission.b},
                         .gloss = surface->gloss,
                         .ceiling = surface->ceiling,
                         .cutoff = kind == GH_PASS_OPAQUE ? surface->cutoff : 0,
                         .blend = surface->blend,
                         .unlit = surface->unlit,
                         .double_sided = surface->double_sided,
                         .actor = surface->actor,
                         .catcher = surface->catcher,
                         .casts = kind == GH_PASS_OPAQUE ? surface->casts : 0};
    memcpy(info.weathering, surface->weathering.raw, sizeof info.weathering);
    info.texture = describe_texture(self, surface->texture);
    info.emission_texture = describe_texture(self, surface->emission_texture);
    GH_PUSH(self->arena, self->out->draws, info);
    for (size_t i = 0; i < draw->instance_count; i++) {
        const gh_instance *instance = &instances[draw->first_instance + i];
        gh_instance_info placed = {.name = instance->name ? instance->name : ""};
        memcpy(placed.transform, instance->transform.raw, sizeof placed.transform);
        memcpy(placed.tint, instance->tint.raw, sizeof placed.tint);
        GH_PUSH(self->arena, self->out->instances, placed);
    }
}

static void describe_pass(describer *self, const gh_frame *frame, gh_pass_kind kind)
{
    bool sky = kind == GH_PASS_SKY;
    double near = sky ? GH_SKY_NEAR : frame->eye.near, far = sky ? frame->sky_far : frame->eye.far;
    self->out->passes[kind] =
        (gh_pass_info){.name = gh_pass_names[kind],
                       .projection = {[0] = (float)(2 * frame->eye.focal_length / frame->target.width),
                                      [5] = (float)(2 * frame->eye.focal_length / frame->target.height),
                                      [10] = (float)((far + near) / (near - far)),
                                      [11] = -1,
                                      [14] = (float)(2 * far * near / (near - far))},
                       .near_plane = (float)near,
                       .far_plane = (float)far,
                       .around_eye = sky,
                       .tests_depth = !sky,
                       .writes_depth = kind == GH_PASS_OPAQUE,
                       .fogged = !sky || frame->sky_fogged,
                       .first_draw = self->out->draws.count,
                       .draw_count = frame->passes[kind].draws.count};
    GH_EACH (draw, frame->passes[kind].draws)
        describe_draw(self, draw, kind, frame->passes[kind].instances.items);
}

static void write_lighting(const gh_frame *frame, unsigned char block[GH_LIGHTING_BLOCK_SIZE])
{
    enum { FOG_MODE_WORD = 16 };
    const gh_lighting *lighting = &frame->lighting;
    const vec4s rows[GH_LIGHTING_BLOCK_SIZE / sizeof(vec4s)] = {
        glms_vec4(gh_direction(lighting->sun_heading, lighting->sun_pitch), (float)lighting->sun_brightness),
        glms_vec4(lighting->sun_color, (float)lighting->ambient_brightness),
        glms_vec4(lighting->ambient_color, (float)lighting->fog.start),
        glms_vec4(lighting->fog.color, (float)lighting->fog.end),
        {{0, frame->flash, (float)lighting->fog.density, 0}}};
    uint32_t words[GH_LIGHTING_BLOCK_SIZE / 4];
    memcpy(words, rows, sizeof words);
    words[FOG_MODE_WORD] = lighting->fog.mode;
    for (size_t byte = 0; byte < GH_LIGHTING_BLOCK_SIZE; byte++)
        block[byte] = (unsigned char)(words[byte / 4] >> (8 * (byte % 4)));
}

static size_t shadow_index(const gh_frame *frame, size_t number)
{
    return gh_shadow_numbered(frame, number) ? number - 1 : GH_NO_SHADOW;
}

static void describe_shadow(describer *self, const gh_shadow *shadow)
{
    GH_PUSH(self->arena, self->out->shadows,
            (gh_shadow_info){shadow->casters, shadow->perspective, shadow->normal_bias, shadow->depth_bias,
                             self->out->shadow_maps.count, shadow->map_count});
    for (const gh_shadow_map *map = shadow->maps; map < shadow->maps + shadow->map_count; map++)
        GH_PUSH(self->arena, self->out->shadow_maps,
                (gh_shadow_map_info){map->width,
                                     map->height,
                                     XYZ(map->origin),
                                     XYZ(map->right),
                                     XYZ(map->down),
                                     XYZ(map->forward),
                                     map->scale,
                                     {map->centre[0], map->centre[1]},
                                     map->near,
                                     map->far});
}

static gh_frame_info info_of(const gh_frame *frame)
{
    const gh_eye *eye = &frame->eye;
    gh_frame_info info = {.width = frame->target.width,
                          .height = frame->target.height,
                          .samples = frame->target.samples,
                          .linear = frame->linear,
                          .curve = frame->tone_map.curve,
                          .exposure = frame->tone_map.exposure,
                          .white = frame->tone_map.white,
                          .background = {frame->background.r, frame->background.g, frame->background.b},
                          .eye = {eye->position.x, eye->position.y, eye->position.z},
                          .view = {[15] = 1},
                          .height_fog_level = frame->height_fog.level,
                          .height_fog_density = frame->height_fog.density,
                          .sun_shadow = shadow_index(frame, frame->sun_shadow)};
    const vec3s rows[3] = {eye->right, eye->up, glms_vec3_negate(eye->forward)};
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            info.view[4 * axis + row] = rows[row].raw[axis];
        info.view[12 + row] = -glms_vec3_dot(rows[row], eye->position);
    }
    write_lighting(frame, info.lighting);
    return info;
}

static gh_light_info light_info_of(const gh_frame *frame, const gh_light *light)
{
    return (gh_light_info){.name = light->name ? light->name : "",
                           .position = XYZ(light->position),
                           .color = XYZ(light->color),
                           .range = light->range,
                           .falloff = light->falloff,
                           .direction = XYZ(light->direction),
                           .cos_outer = light->cos_outer,
                           .cos_inner = light->cos_inner,
                           .actors_only = light->actors_only,
                           .stage_only = light->stage_only,
                           .shadow = shadow_index(frame, light->shadow)};
}

static void list_features(gh_arena *arena, const gh_frame *frame, gh_description *out)
{
    bool cutoff = false, emission_texture = false, catcher = false, stage_lights = false;
    GH_EACH (light, out->lights)
        stage_lights |= light->stage_only;
    GH_EACH (draw, out->draws) {
        cutoff |= draw->cutoff > 0;
        catcher |= draw->catcher;
        emission_texture |= draw->emission_texture != GH_NO_TEXTURE;
    }
    static const char *const names[] = {GH_FRAME_FEATURES};
    const bool needed[] = {frame->target.samples > 1,
                           frame->linear,
                           frame->lights.count > 0,
                           cutoff,
                           emission_texture,
                           frame->height_fog.density != 0,
                           stage_lights,
                           out->shadows.count > 0,
                           catcher,
                           frame->weathering,
                           frame->weathering && frame->weathering->exact};
    _Static_assert(GH_COUNT(needed) == GH_COUNT(names), "each feature has a name");
    for (size_t i = 0; i < GH_COUNT(names); i++)
        if (needed[i])
            GH_PUSH(arena, out->features, names[i]);
}

gh_frame *gh_frame_publish(gh_frame *frame, gh_error *err)
{
    enum { RESOURCES_PER_DRAW = 3 };
    describer self = {&frame->arena, GH_NEW(&frame->arena, gh_description, 1), NULL, 3};
    for (int kind = 0; kind < GH_PASSES; kind++)
        self.slot_count += frame->passes[kind].draws.count * RESOURCES_PER_DRAW * 2;
    self.slots = GH_NEW(&frame->arena, numbered, self.slot_count);
    gh_frame *published = GH_NEW(&frame->arena, gh_frame, 1);
    if (!frame->arena.exhausted) {
        self.out->info = info_of(frame);
        GH_EACH (light, frame->lights)
            GH_PUSH(self.arena, self.out->lights, light_info_of(frame, light));
        for (size_t i = 0; frame->shadows && i < frame->shadows->list.count; i++)
            describe_shadow(&self, &frame->shadows->list.items[i]);
        for (gh_pass_kind kind = 0; kind < GH_PASSES; kind++)
            describe_pass(&self, frame, kind);
        if (frame->weathering)
            self.out->weathering.texture =
                describe_texture(&self, gh_pack_weathering(self.arena, frame->weathering, &self.out->weathering));
        list_features(self.arena, frame, self.out);
    }
    if (frame->arena.exhausted) {
        gh_frame_free(frame);
        gh_fail_memory(err);
        return NULL;
    }
    *published = *frame;
    published->description = self.out;
    return published;
}
