/* An export's draws. */
#include "ref/import/export/loader.h"

#include "base/json_write.h"
#include "ref/import/model/limits.h"

static void read_floats(gh_export_loader *self, gh_node index, size_t narrowest, size_t width, size_t count, float *out)
{
    gh_gltf_accessor accessor = gh_gltf_accessor_at(&self->gltf, index, narrowest, width);
    if (accessor.count != count)
        gh_node_fail(index, "has %zu elements, but POSITION has %zu", accessor.count, count);
    for (size_t i = 0; i < count && out && !gh_gltf_failed(&self->gltf); i++) {
        double element[4] = {[3] = 1};
        gh_gltf_element(&accessor, i, element);
        for (size_t k = 0; k < width; k++)
            *out++ = (float)element[k];
    }
}

#define READ_ATTRIBUTE(self, index, narrowest, list, length)                                           \
    if ((index).value && GH_RESERVE(&(self)->frame->arena, list, length))                              \
    read_floats(self, index, narrowest, sizeof *(list).items / sizeof(float), (list).count = (length), \
                (float *)(list).items)

static gh_node either(gh_node attributes, const char *ours, const char *standard)
{
    return gh_member(attributes, gh_member(attributes, ours).value ? ours : standard);
}

static void read_faces(gh_export_loader *self, gh_node index, gh_mesh *mesh)
{
    gh_gltf_accessor indices = gh_gltf_accessor_at(&self->gltf, index, 1, 1);
    size_t count = index.value ? indices.count : mesh->positions.count;
    if (index.value && !indices.data)
        gh_node_fail(index, "names an accessor that has no buffer view");
    for (size_t i = 0; i + 3 <= count && !gh_gltf_failed(&self->gltf); i += 3) {
        gh_face face;
        for (size_t k = 0; k < 3; k++) {
            double vertex = (double)(i + k);
            if (index.value)
                gh_gltf_element(&indices, i + k, &vertex);
            if (!(vertex >= 0 && vertex < (double)mesh->positions.count))
                gh_node_fail(index, "element %zu is %.10g, but there are only %zu vertices", i + k, vertex,
                             mesh->positions.count);
            face.vertex[k] = (uint32_t)gh_clamp(vertex, 0, UINT32_MAX);
        }
        GH_PUSH(&self->frame->arena, mesh->faces, face);
    }
}

static const gh_mesh *read_primitive(gh_export_loader *self, gh_node primitive)
{
    gh_node attributes = gh_required(primitive, "attributes"), positions = gh_required(attributes, "POSITION");
    if (gh_read_whole(gh_member(primitive, "mode"), GLTF_TRIANGLES, 0, GLTF_FAN) != GLTF_TRIANGLES)
        gh_node_fail(gh_member(primitive, "mode"), "must be %d: a draw takes a list of triangles", GLTF_TRIANGLES);
    gh_gltf_accessor first = gh_gltf_accessor_at(&self->gltf, positions, 3, 3);
    if (!first.data)
        gh_node_fail(positions, "names an accessor that has no buffer view");
    gh_mesh *mesh = GH_NEW(&self->frame->arena, gh_mesh, 1);
    if (!mesh || gh_gltf_failed(&self->gltf))
        return NULL;
    READ_ATTRIBUTE(self, positions, 3, mesh->positions, first.count);
    READ_ATTRIBUTE(self, gh_member(attributes, "TEXCOORD_0"), 2, mesh->uvs, first.count);
    READ_ATTRIBUTE(self, either(attributes, "_NORMAL", "NORMAL"), 3, mesh->normals, first.count);
    READ_ATTRIBUTE(self, either(attributes, "_COLOR", "COLOR_0"), 3, mesh->colors, first.count);
    READ_ATTRIBUTE(self, gh_member(attributes, "TEXCOORD_1"), 2, mesh->second_uvs, first.count);
    READ_ATTRIBUTE(self, either(attributes, "_TANGENT", "TANGENT"), 4, mesh->tangents, first.count);
    read_faces(self, gh_member(primitive, "indices"), mesh);
    return !gh_gltf_failed(&self->gltf) && gh_mesh_finish(&self->frame->arena, mesh) ? mesh : NULL;
}

/* Primitives with the same accessors are one mesh. */
static const gh_mesh *mesh_of(gh_export_loader *self, gh_node draw, json_t *known)
{
    gh_node primitives = gh_member(gh_gltf_item(&self->gltf, "meshes", gh_required(draw, "mesh")), "primitives");
    gh_node chosen = gh_member(draw, "primitive");
    if (!chosen.value && gh_read_list(primitives) != 1)
        gh_node_fail(draw, "its mesh has %zu primitives; choose one with \"primitive\"", gh_read_list(primitives));
    gh_node primitive = chosen.value ? gh_gltf_item_of(primitives, chosen) : gh_element(primitives, 0);
    if (!gh_read_object(primitive, NULL))
        return NULL;
    gh_buffer key = {.arena = &self->gltf.scratch};
    for (const char *const *name = GH_NAMES("attributes", "indices", "mode"); *name; name++) {
        gh_buffer_text(&key, *name);
        if (gh_member(primitive, *name).value)
            gh_json_add_line(&key, gh_member(primitive, *name).value);
    }
    const gh_mesh *mesh = gh_table_find(known, gh_buffer_string(&key));
    if (!mesh && (mesh = read_primitive(self, primitive)))
        gh_table_add(&self->frame->arena, known, gh_buffer_string(&key), mesh);
    return mesh;
}

const gh_texture *gh_load_texture(void *loader, gh_node index, bool is_data)
{
    gh_export_loader *self = loader;
    if (!index.value)
        return NULL;
    gh_node listed = gh_element(gh_member(self->root, "textures"), (size_t)gh_read_whole(index, 0, 0, UINT32_MAX));
    gh_texture_recipe recipe = {0};
    gh_struct_from_json(&self->fields, listed, gh_texture_view_fields, &recipe.view);
    self->assets.linear =
        gh_read_bool(gh_member(listed, "srgb"), self->frame->linear && !is_data && recipe.view.gamma == 0);
    const gh_texture *texture = gh_gltf_texture(&self->gltf, index, recipe, true);
    if (!texture)
        gh_node_fail(index, "names a texture that has no PNG, JPEG or WebP image");
    return texture;
}

static void add_instances(gh_export_loader *self, gh_node list, size_t count, gh_pass_kind pass, const gh_draw *draw)
{
    for (size_t i = 0; i < count; i++) {
        gh_instance instance = gh_plain_instance();
        if (self->fields.y_up)
            instance.transform = (mat4s)GH_Y_UP_TO_Z_UP;
        gh_struct_from_json(&self->fields, gh_element(list, i), gh_instance_fields, &instance);
        gh_frame_add_instance(self->frame, pass, draw->layer, draw->mesh, &draw->surface, instance);
    }
}

static gh_pass_kind pass_of(gh_node node, gh_draw *draw)
{
    gh_node given = gh_member(node, "pass");
    gh_pass_kind kind =
        (gh_pass_kind)gh_read_choice(given, gh_pass_names, (int)gh_usual_pass(draw->layer, &draw->surface));
    if (kind == GH_PASS_OPAQUE && gh_usual_pass(GH_LAYER_WORLD, &draw->surface) != kind)
        gh_node_fail(given, "is \"opaque\", but the draw blends or ignores depth; expected \"blended\"");
    if (draw->layer == GH_LAYER_FOG)
        gh_node_fail(gh_member(node, "layer"), "is \"fog\", which has no draws");
    if (kind == GH_PASS_SKY && !gh_member(node, "layer").value)
        draw->layer = GH_LAYER_SKY;
    draw->surface.unlit |= kind == GH_PASS_SKY || draw->surface.catcher || draw->surface.shading == GH_SHADING_SKYBOX;
    return kind;
}

void gh_load_draws(gh_export_loader *self, gh_node draws)
{
    json_t *meshes = json_object();
    double triangles = 0;
    gh_read_list(gh_member(self->root, "textures"));
    for (const char *const *key = GH_NAMES("casts_no_shadow", "ignores_shadows"); *key; key++)
        if (gh_member(self->root, *key).value)
            gh_node_fail(gh_member(self->root, *key),
                         "is for an export with no \"draws\"; each draw has \"casts\" and \"ignores_shadows\"");
    for (size_t i = 0; i < gh_read_list(draws) && !gh_gltf_failed(&self->gltf); i++) {
        gh_node node = gh_element(draws, i);
        gh_draw draw = {.layer = GH_LAYER_WORLD, .surface = gh_plain_surface()};
        gh_struct_from_json(&self->fields, node, gh_draw_fields, &draw);
        gh_pass_kind pass = pass_of(node, &draw);
        gh_choose_shading(&draw.surface, self->assets.shading);
        if (draw.surface.shading == GH_SHADING_SKYBOX && !self->frame->skybox.map)
            gh_node_fail(node, "shows the skybox, but the export has none");
        draw.mesh = mesh_of(self, node, meshes);
        if (!draw.mesh || !draw.mesh->faces.count)
            continue;
        gh_node instances = gh_member(node, "instances");
        size_t count = instances.value ? gh_read_list(instances) : 1;
        triangles += (double)count * (double)draw.mesh->faces.count;
        if (triangles > GH_MOST_TRIANGLES)
            gh_node_fail(node, "takes the frame past the limit of %d triangles", GH_MOST_TRIANGLES);
        add_instances(self, instances, count, pass, &draw);
    }
    json_decref(meshes);
    gh_load_weathering(self, gh_member(self->root, "weathering"));
}
