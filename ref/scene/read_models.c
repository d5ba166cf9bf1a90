/* The three kinds of mesh (a box, lists in place, a file) and the materials that go on them. */
#include "ref/scene/model_cache.h"

static const gh_mesh *unit_box(gh_loader *loader)
{
    static const uint32_t sides[6][4] = {{0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6},
                                         {3, 0, 4, 7}, {4, 5, 6, 7}, {3, 2, 1, 0}};
    gh_mesh *box = loader->unit_box ? NULL : GH_NEW(loader->arena, gh_mesh, 1);
    if (!box)
        return loader->unit_box;
    for (int i = 0; i < 8; i++)
        GH_PUSH(loader->arena, box->positions, gh_vec3((i + 1) & 2 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i >= 4));
    for (int i = 0; i < 6; i++)
        for (int half = 1; half <= 2; half++)
            GH_PUSH(loader->arena, box->faces, (gh_face){{sides[i][0], sides[i][half], sides[i][half + 1]}});
    gh_mesh_finish(loader->arena, box);
    return loader->unit_box = box;
}

/* The length of a list that must have an entry for each position, or 0. */
static size_t attribute_length(gh_node list, const gh_mesh *mesh)
{
    size_t length = gh_read_list(list);
    if (length == 0 || length == mesh->positions.count)
        return length;
    gh_node_fail(list, "has %zu entries; expected one for each of the %zu positions", length, mesh->positions.count);
    return 0;
}

static vec4s read_vertex_color(const gh_loader *loader, gh_node node)
{
    if (json_array_size(node.value) != 4)
        return glms_vec4(gh_read_color(loader, node, glms_vec3_one()), 1);
    double c[4] = {0};
    gh_read_numbers(node, 4, 0, 1, c);
    return glms_vec4(gh_working_color(gh_vec3(c[0], c[1], c[2]), loader->linear), (float)c[3]);
}

/* The rest are 0. */
static vec4s read_floats(gh_node node, size_t count)
{
    double numbers[4] = {0};
    gh_read_numbers(node, count, -FLT_MAX, FLT_MAX, numbers);
    return glms_vec4(gh_vec3(numbers[0], numbers[1], numbers[2]), (float)numbers[3]);
}

static gh_face read_face(gh_node node, size_t positions)
{
    gh_face face = {0};
    if (gh_read_list(node) != 3)
        gh_node_fail(node, "expected a list of 3 indices");
    for (size_t k = 0; k < 3; k++) {
        face.vertex[k] = (uint32_t)gh_read_whole(gh_element(node, k), 0, 0, UINT32_MAX);
        if (face.vertex[k] >= positions)
            gh_node_fail(gh_element(node, k), "is %u, but there are only %zu positions, counted from 0", face.vertex[k],
                         positions);
    }
    return face;
}

static const gh_mesh *read_inline_mesh(gh_loader *loader, gh_node node)
{
    gh_arena *arena = loader->arena;
    gh_mesh *mesh = GH_NEW(arena, gh_mesh, 1);
    if (!mesh || !gh_read_object(node, GH_NAMES("box", "positions", "triangles", "uvs", "normals", "colors",
                                                "second_uvs", "tangents")))
        return NULL;
    gh_node positions = gh_required(node, "positions"), triangles = gh_required(node, "triangles");
    gh_node uvs = gh_member(node, "uvs"), normals = gh_member(node, "normals"), colors = gh_member(node, "colors");
    for (size_t i = 0; i < gh_read_list(positions); i++)
        GH_PUSH(arena, mesh->positions, gh_read_vector(gh_element(positions, i), glms_vec3_zero()));
    if (arena->exhausted)
        return NULL;
    for (size_t i = 0; i < attribute_length(uvs, mesh); i++)
        GH_PUSH(arena, mesh->uvs, glms_vec2(glms_vec3(read_floats(gh_element(uvs, i), 2))));
    for (size_t i = 0; i < attribute_length(gh_member(node, "second_uvs"), mesh); i++)
        GH_PUSH(arena, mesh->second_uvs,
                glms_vec2(glms_vec3(read_floats(gh_element(gh_member(node, "second_uvs"), i), 2))));
    for (size_t i = 0; i < attribute_length(gh_member(node, "tangents"), mesh); i++)
        GH_PUSH(arena, mesh->tangents, read_floats(gh_element(gh_member(node, "tangents"), i), 4));
    for (size_t i = 0; i < attribute_length(normals, mesh); i++)
        GH_PUSH(arena, mesh->normals, gh_read_vector(gh_element(normals, i), glms_vec3_zero()));
    for (size_t i = 0; i < attribute_length(colors, mesh); i++)
        GH_PUSH(arena, mesh->colors, read_vertex_color(loader, gh_element(colors, i)));
    for (size_t i = 0; i < gh_read_list(triangles); i++)
        GH_PUSH(arena, mesh->faces, read_face(gh_element(triangles, i), mesh->positions.count));
    return !node.document->failed && gh_mesh_finish(arena, mesh) ? mesh : NULL;
}

static void add_file(gh_loader *loader, gh_node mesh_holder, gh_node material_holder, const gh_material *overall)
{
    gh_cached_model *model = gh_read_model_file(loader, mesh_holder, (gh_model_options){.bare = overall});
    if (!model)
        return;
    gh_overrides overrides = gh_read_overrides(loader, material_holder, model, overall);
    overrides.at = gh_member(mesh_holder, "mesh");
    GH_EACH (node, model->file.nodes) {
        for (size_t i = 0; i < node->part_count && !gh_loader_failed(loader); i++) {
            const gh_model_part *part = &model->file.parts.items[node->first_part + i];
            const gh_material *material = gh_override_of(loader, &overrides, model, part->material);
            gh_add_piece(loader, mesh_holder,
                         model->file.is_gltf ? gh_mesh_transformed(loader->arena, &part->mesh, &node->transform)
                                             : &part->mesh,
                         material ? material : gh_material_in_guise(loader, model, part->material, GH_AS_IT_IS));
        }
    }
}

gh_model gh_read_model(gh_loader *loader, gh_node mesh_holder, gh_node material_holder)
{
    gh_model model = {.first_piece = loader->scene->pieces.count, .shape = glms_mat4_identity()};
    gh_node mesh = gh_required(mesh_holder, "mesh"), box = gh_member(mesh, "box");
    const gh_material *material = gh_read_material(loader, gh_member(material_holder, "material"));
    gh_read_z_up(mesh_holder);
    if (json_is_string(mesh.value)) {
        add_file(loader, mesh_holder, material_holder, material);
    } else if (box.value) {
        double size[3] = {1, 1, 1};
        gh_read_object(mesh, GH_NAMES("box"));
        gh_read_numbers(box, 3, 0, FLT_MAX, size);
        model.shape = glms_scale_make(gh_vec3(size[0], size[1], size[2]));
        gh_add_piece(loader, mesh_holder, unit_box(loader), material);
    } else {
        gh_add_piece(loader, mesh_holder, read_inline_mesh(loader, mesh), material);
    }
    model.piece_count = loader->scene->pieces.count - model.first_piece;
    return model;
}
