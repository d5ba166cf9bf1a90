#include "ref/frame/description.h"

#include "ref/frame/atlas.h"
#include "ref/frame/fields.h"

const char *const gh_pass_names[GH_PASSES + 1] = {"sky", "opaque", "blended", NULL};

typedef struct {
    gh_arena *arena;
    gh_description *out;
} describer;

/* The resource's number, which is `next` if it is new. */
static size_t number_of(describer *self, const void *resource, size_t next)
{
    gh_numbered *slot = gh_slot_for(self->out->numbering, resource);
    if (!slot->resource)
        *slot = (gh_numbered){resource, next};
    return slot->number;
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
                         .indices = (const uint32_t *)mesh->faces.items,
                         .second_uvs = mesh->second_uvs.count ? (const float *)mesh->second_uvs.items : NULL,
                         .tangents =
                             mesh->tangents.count && mesh->normals.count ? (const float *)mesh->tangents.items : NULL};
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
    gh_filter simplest = sampling.filter.mag == GH_TEXEL_NEAREST ? GH_FILTER_NEAREST
                         : gh_has_mips(texture)                  ? GH_FILTER_TRILINEAR
                                                                 : GH_FILTER_BILINEAR;
    GH_PUSH(self->arena, self->out->texture_sources, texture);
    gh_texture_info info = {.width = texture->levels->width,
                            .height = texture->levels->height,
                            .level_count = texture->level_count,
                            .filter = simplest,
                            .wrap_u = sampling.wrap_u,
                            .wrap_v = sampling.wrap_v,
                            .srgb = sampling.decode_srgb,
                            .filters = sampling.filter,
                            .uv_set = texture->view.uv_set,
                            .gamma = texture->view.gamma != 0 ? texture->view.gamma : 1};
    memcpy(info.uv_transform, gh_uv_transform_of(&texture->view), sizeof info.uv_transform);
    GH_PUSH(self->arena, self->out->textures, info);
    return number;
}

static gh_instance_info instance_info_of(const gh_instance *from)
{
    gh_instance_info info, *to = &info;
    GH_INSTANCE_FIELDS(GH_FIELD_COPY)
    info.name = info.name ? info.name : "";
    return info;
}

static const gh_material_desc *describe_material(describer *self, const gh_draw *draw, gh_pass_kind kind)
{
    const gh_surface *from = &draw->surface;
    gh_material_desc *to = GH_NEW(self->arena, gh_material_desc, 1);
    if (!to)
        return NULL;
    GH_MATERIAL_FIELDS(GH_FIELD_COPY) /* NOLINT(bugprone-sizeof-expression): some fields are pointers. */
    memcpy(to->color, glms_vec4(from->color, from->opacity).raw, sizeof to->color);
    to->cutoff = kind == GH_PASS_OPAQUE ? to->cutoff : 0;
    for (const gh_frame_field *field = gh_draw_fields; field->key; field++)
        if (field->kind == GH_AS_TEXTURE)
            describe_texture(self, *(const gh_texture *const *)((const char *)draw + field->offset));
    return to;
}

static void describe_draw(describer *self, const gh_draw *draw, gh_pass_kind kind, const gh_instance *instances)
{
    const gh_material_desc *from = describe_material(self, draw, kind);
    if (!from)
        return;
    gh_draw_info info = {.layer = gh_layer_names[draw->layer],
                         .mesh = describe_mesh(self, draw->mesh),
                         .first_instance = self->out->instances.count,
                         .instance_count = draw->instance_count,
                         .texture = describe_texture(self, from->texture),
                         .emission_texture = describe_texture(self, from->emission_texture),
                         .color = {from->color[0], from->color[1], from->color[2], from->color[3]},
                         .uv_offset = {from->uv_offset[0], from->uv_offset[1]},
                         .emission = {from->emission[0], from->emission[1], from->emission[2]},
                         .gloss = from->gloss,
                         .ceiling = from->ceiling,
                         .cutoff = from->cutoff,
                         .blend = from->blend,
                         .unlit = from->unlit,
                         .double_sided = from->double_sided,
                         .actor = from->actor,
                         .catcher = draw->surface.catcher,
                         .casts = kind == GH_PASS_OPAQUE ? draw->surface.casts : 0,
                         .material = from};
    memcpy(info.weathering, draw->surface.weathering.raw, sizeof info.weathering);
    GH_PUSH(self->arena, self->out->draws, info);
    for (size_t i = 0; i < draw->instance_count; i++)
        GH_PUSH(self->arena, self->out->instances, instance_info_of(&instances[draw->first_instance + i]));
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

static gh_shadow_map_info map_info_of(const gh_shadow_map *from)
{
    gh_shadow_map_info info = {.center = {from->centre[0], from->centre[1]},
                               .near_plane = from->near,
                               .far_plane = from->far},
                       *to = &info;
    GH_SHADOW_MAP_FIELDS(GH_FIELD_COPY)
    return info;
}

static void describe_shadow(describer *self, const gh_shadow *from)
{
    gh_shadow_info info = {.first_map = self->out->shadow_maps.count, .map_count = from->map_count}, *to = &info;
    GH_SHADOW_FIELDS(GH_FIELD_COPY)
    GH_PUSH(self->arena, self->out->shadows, info);
    for (size_t i = 0; i < from->map_count; i++)
        GH_PUSH(self->arena, self->out->shadow_maps, map_info_of(&from->maps[i]));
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
                          .gamma = frame->tone_map.gamma,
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

static gh_light_info light_info_of(const gh_frame *frame, const gh_light *from)
{
    gh_light_info info = {.shadow = shadow_index(frame, from->shadow)}, *to = &info;
    GH_LIGHT_FIELDS(GH_FIELD_COPY)
    info.name = info.name ? info.name : "";
    return info;
}

static gh_cube_info cube_info_of(const gh_placed_map *placed, gh_cube_kind kind)
{
    if (!placed->map)
        return (gh_cube_info){0};
    gh_cube_info info = {.size = gh_map_size(placed->map, GH_AS_OURS, kind),
                         .level_count = gh_map_level_count(placed->map, GH_AS_OURS, kind),
                         .color = {placed->color.r, placed->color.g, placed->color.b},
                         .reflections_only = placed->reflections_only};
    info.lod = kind == GH_CUBE_SHARP ? -1 : (float)(info.level_count - 1) * placed->blur * (2 - placed->blur);
    mat3s from_world = gh_into_map(placed);
    memcpy(info.from_world, from_world.raw, sizeof info.from_world);
    return info;
}

static gh_numbering make_numbering(gh_frame *frame)
{
    size_t per_draw = 1, resources = 1; /* a draw's mesh, and the weather's atlas */
    for (const gh_frame_field *field = gh_draw_fields; field->key; field++)
        per_draw += field->kind == GH_AS_TEXTURE;
    for (int kind = 0; kind < GH_PASSES; kind++)
        resources += frame->passes[kind].draws.count * per_draw;
    return (gh_numbering){GH_NEW(&frame->arena, gh_numbered, 2 * resources), 2 * resources};
}

gh_frame *gh_frame_publish(gh_frame *frame, gh_error *err)
{
    describer self = {&frame->arena, GH_NEW(&frame->arena, gh_description, 1)};
    gh_numbering numbering = make_numbering(frame);
    gh_frame *published = GH_NEW(&frame->arena, gh_frame, 1);
    if (!frame->arena.exhausted) {
        self.out->numbering = numbering;
        self.out->info = info_of(frame);
        self.out->cubes[GH_CUBE_ENVIRONMENT] = cube_info_of(&frame->environment, GH_CUBE_ROUGH);
        self.out->cubes[GH_CUBE_SKYBOX] = cube_info_of(&frame->skybox, gh_skybox_kind(&frame->skybox));
        GH_EACH (light, frame->lights)
            GH_PUSH(self.arena, self.out->lights, light_info_of(frame, light));
        for (size_t i = 0; frame->shadows && i < frame->shadows->list.count; i++)
            describe_shadow(&self, &frame->shadows->list.items[i]);
        for (gh_pass_kind kind = 0; kind < GH_PASSES; kind++)
            describe_pass(&self, frame, kind);
        if (frame->weathering)
            self.out->weathering.texture =
                describe_texture(&self, gh_pack_weathering(self.arena, frame->weathering, &self.out->weathering));
        gh_list_features(self.arena, frame, self.out);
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
