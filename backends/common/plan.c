#include "backends/common/plan.h"

#include "backends/common/light_textures.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(scene_lighting) == GH_LIGHTING_BLOCK_SIZE, "the struct is the block");

/* In doubles, as a face may be huge or tiny. */
static vec3s face_normal(const gh_mesh_info *source, const uint32_t triangle[3])
{
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
        double first = vec3_at(source->positions, triangle[0]).raw[axis];
        a[axis] = vec3_at(source->positions, triangle[1]).raw[axis] - first;
        b[axis] = vec3_at(source->positions, triangle[2]).raw[axis] - first;
    }
    double x = a[1] * b[2] - a[2] * b[1], y = a[2] * b[0] - a[0] * b[2], z = a[0] * b[1] - a[1] * b[0];
    double length = sqrt(x * x + y * y + z * z);
    return length > 0 ? (vec3s){{(float)(x / length), (float)(y / length), (float)(z / length)}} : GLMS_ZUP;
}

static bool is_flat(const gh_mesh_info *source, const uint32_t triangle[3])
{
    for (int k = 0; k < 3; k++)
        if (!source->normals || glms_vec3_eq(vec3_at(source->normals, triangle[k]), 0))
            return true;
    return false;
}

static vec2s uv_at(const float *uvs, size_t index)
{
    return uvs ? (vec2s){{uvs[2 * index], uvs[2 * index + 1]}} : glms_vec2_zero();
}

static vertex vertex_at(const gh_mesh_info *source, size_t index, vec3s normal, bool smooth)
{
    vertex made = {.position = vec3_at(source->positions, index),
                   .normal = normal,
                   .uv = uv_at(source->uvs, index),
                   .color = source->colors ? vec4_at(source->colors, index) : glms_vec4_one(),
                   .second_uv = uv_at(source->second_uvs, index)};
    if (source->tangents && smooth) {
        memcpy(made.tangent, source->tangents + 4 * index, sizeof made.tangent);
        made.tangent[3] = made.tangent[3] < 0 ? -1 : 1;
    }
    return made;
}

/* A vertex is split wherever a lit, flat face needs another normal than its last user did. */
static mesh add_mesh(plan *self, const gh_mesh_info *source, bool lit)
{
    mesh added = {.first_index = (uint32_t)self->indices.count,
                  .index_count = (uint32_t)(3 * source->triangle_count),
                  .min = vec3_at(source->min, 0),
                  .max = vec3_at(source->max, 0)};
    /* For each of the source's vertices, 1 more than the index of its latest copy in the pool; 0 for none. */
    size_t *copies = allocate(source->vertex_count, sizeof *copies);
    for (const uint32_t *triangle = source->indices; triangle < source->indices + added.index_count; triangle += 3) {
        bool smooth = lit && !is_flat(source, triangle);
        vec3s flat = lit && !smooth ? face_normal(source, triangle) : GLMS_ZUP;
        for (int k = 0; k < 3; k++) {
            vec3s normal = smooth ? vec3_at(source->normals, triangle[k]) : flat;
            size_t *copy = &copies[triangle[k]];
            if (!*copy || !glms_vec3_eqv_eps(self->vertices.items[*copy - 1].normal, normal))
                *copy = PUSH(self->vertices, vertex_at(source, triangle[k], normal, smooth)) + 1;
            PUSH(self->indices, (uint32_t)(*copy - 1));
        }
    }
    free(copies);
    return added;
}

static mesh *add_meshes(plan *self, const gh_frame *frame)
{
    size_t count = 0;
    while (gh_frame_mesh_at(frame, count))
        count++;
    bool *lit = allocate(count, sizeof *lit);
    const gh_draw_info *draw;
    for (size_t i = 0; (draw = gh_frame_draw_at(frame, i)); i++)
        lit[draw->mesh] |= !draw->unlit || draw->catcher;
    mesh *meshes = allocate(count, sizeof *meshes);
    for (size_t i = 0; i < count; i++)
        meshes[i] = add_mesh(self, gh_frame_mesh_at(frame, i), lit[i]);
    free(lit);
    return meshes;
}

static void add_textures(plan *self, const gh_frame *frame)
{
    const gh_texture_info *info;
    for (size_t i = 0; (info = gh_frame_texture_at(frame, i)); i++) {
        texture added = {.info = *info};
        gh_error err;
        for (int level = 0; level < info->level_count; level++)
            if (!(added.levels[level] = gh_frame_texture_image(frame, i, level, GH_PIXELS_8, &err)))
                fail_with(&err);
        PUSH(self->textures, added);
    }
}

static void add_items(plan *self, const gh_frame *frame, size_t pass_number, const gh_draw_info *draw, mesh shape)
{
    const gh_pass_info *pass = gh_frame_pass_at(frame, pass_number);
    gh_fog_rule fog = draw->material->fog;
    item added = {.layer = draw->layer,
                  .pass = pass_number,
                  .mesh = shape,
                  .material = *draw->material,
                  .weathering = vec4_at(draw->weathering, 0),
                  .fog_tint = fog == GH_FOG_BY_BLEND ? draw->blend != GH_BLEND_ADD : fog != GH_FOG_TO_BLACK,

                  .blend = draw->blend,
                  .tests_depth = pass->tests_depth && !draw->material->ignores_depth,
                  .writes_depth = pass->writes_depth || (pass->tests_depth && draw->material->writes_depth),
                  .culls = !draw->double_sided,
                  .lit = !draw->unlit,
                  .fogged = pass->fogged && fog != GH_FOG_NEVER,
                  .actor = draw->actor,
                  .catcher = draw->catcher,
                  .casts = draw->casts};
    const gh_material_desc *own = draw->material;
    const gh_texture *const maps[MAPS] = {
        own->texture,           own->emission_texture, own->normal_texture,        own->metallic_roughness_texture,
        own->occlusion_texture, own->specular_texture, own->specular_color_texture};
    for (int map = 0; map < MAPS; map++)
        added.maps[map] = map < NORMAL_MAP || own->shading == GH_SHADING_PBR ? gh_frame_texture_index(frame, maps[map])
                                                                             : GH_NO_TEXTURE;
    added.material.ceiling = glm_min(draw->ceiling, self->info.linear ? LARGEST_HALF_FLOAT : 1);
    memset(added.material.color, 0, sizeof added.material.color);
    for (size_t i = 0; i < draw->instance_count; i++) {
        const gh_instance_info *instance = gh_frame_instance_at(frame, draw->first_instance + i);
        added.name = instance->name;
        added.color = glms_vec4_mul(vec4_at(draw->color, 0), vec4_at(instance->tint, 0));
        memcpy(added.transform.raw, instance->transform, sizeof added.transform);
        for (int axis = 0; axis < 3 && !pass->around_eye; axis++)
            added.transform.raw[3][axis] -= self->info.eye[axis];
        PUSH(self->items, added);
    }
}

plan plan_frame(const gh_frame *frame)
{
    plan self = {.info = *gh_frame_describe(frame), .shadows = atlas_of(frame)};
    self.weathering =
        gh_frame_weathering(frame) ? *gh_frame_weathering(frame) : (gh_weathering_info){.texture = GH_NO_TEXTURE};
    memcpy(&self.lighting, self.info.lighting, sizeof self.lighting);
    memcpy(self.view.raw, self.info.view, sizeof self.view);
    self.view.col[3] = (vec4s){{0, 0, 0, 1}};

    const gh_light_info *light;
    for (size_t i = 0; (light = gh_frame_light_at(frame, i)); i++) {
        PUSH(self.lights, *light);
        glm_vec3_sub(self.lights.items[i].position, self.info.eye, self.lights.items[i].position);
    }
    add_textures(&self, frame);
    add_light_textures(&self, frame);
    mesh *meshes = add_meshes(&self, frame);
    const gh_pass_info *pass;
    for (size_t number = 0; (pass = gh_frame_pass_at(frame, number)); number++) {
        mat4s projection;
        memcpy(projection.raw, pass->projection, sizeof projection);
        PUSH(self.projections, projection);
        for (size_t i = 0; i < pass->draw_count; i++) {
            const gh_draw_info *draw = gh_frame_draw_at(frame, pass->first_draw + i);
            add_items(&self, frame, number, draw, meshes[draw->mesh]);
        }
    }
    free(meshes);
    return self;
}

void plan_free(plan *self)
{
    EACH (each, self->textures)
        for (int level = 0; level < MOST_LEVELS; level++)
            gh_image_free(each->levels[level]);
    for (int i = 0; i < LIGHT_TEXTURES; i++)
        for (int level = 0; level < MOST_LEVELS; level++)
            gh_image_free(self->light_textures[i].levels[level]);
    atlas_free(&self->shadows);
    free(self->projections.items);
    free(self->lights.items);
    free(self->vertices.items);
    free(self->indices.items);
    free(self->textures.items);
    free(self->items.items);
}

vec3s item_corner(const item *thing, int corner)
{
    vec3s local;
    for (int axis = 0; axis < 3; axis++)
        local.raw[axis] = (corner >> axis & 1 ? thing->mesh.max : thing->mesh.min).raw[axis];
    return glms_mat4_mulv3(thing->transform, local, 1);
}
