/* glTF's tree of nodes, and the scene that is drawn from it. */
#include "ref/import/model/gltf.h"

#include "base/compose.h"
#include "ref/import/model/limits.h"

static mat4s local_transform(const gh_gltf_node *node)
{
    gh_node matrix = gh_member(node->json, "matrix");
    double m[16] = {0};
    gh_read_numbers(matrix, 16, -FLT_MAX, FLT_MAX, m);
    return matrix.value ? gh_matrix_of(m) : gh_compose(node->translation, node->rotation, node->scale);
}

static void read_nodes(gh_gltf *self)
{
    gh_node list = gh_member(self->root, "nodes");
    for (size_t i = 0; i < self->node_count; i++) {
        gh_gltf_node *node = &self->nodes[i];
        *node = (gh_gltf_node){
            .json = gh_element(list, i), .parent = GH_NO_PARENT, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        gh_read_object(node->json, NULL);
        gh_read_numbers(gh_member(node->json, "translation"), 3, -FLT_MAX, FLT_MAX, node->translation);
        gh_read_numbers(gh_member(node->json, "rotation"), 4, -FLT_MAX, FLT_MAX, node->rotation);
        gh_read_numbers(gh_member(node->json, "scale"), 3, -FLT_MAX, FLT_MAX, node->scale);
    }
    for (size_t i = 0; i < self->node_count; i++) {
        gh_node children = gh_member(self->nodes[i].json, "children");
        for (size_t k = 0; k < gh_read_list(children); k++) {
            gh_node child = gh_gltf_item(self, "nodes", gh_element(children, k));
            if (child.value && self->nodes[child.index].parent != GH_NO_PARENT)
                gh_node_fail(gh_element(children, k),
                             "node %zu is already a child of node %zu; nodes must form a tree, with no cycle",
                             child.index, self->nodes[child.index].parent);
            else if (child.value)
                self->nodes[child.index].parent = i;
        }
    }
}

static void mark_joints(gh_gltf *self)
{
    gh_node skins = gh_member(self->root, "skins");
    for (size_t i = 0; i < gh_read_list(skins); i++) {
        gh_node joints = gh_member(gh_element(skins, i), "joints");
        for (size_t k = 0; k < gh_read_list(joints); k++) {
            gh_node joint = gh_gltf_item(self, "nodes", gh_element(joints, k));
            if (joint.value)
                self->nodes[joint.index].joint = true;
        }
    }
}

static gh_gltf_node *child_of(gh_gltf *self, gh_node children, size_t which)
{
    return &self->nodes[gh_gltf_item(self, "nodes", gh_element(children, which)).index];
}

static void check_finite(gh_node json, const mat4s *transform)
{
    for (int c = 0; c < 4; c++)
        if (!gh_is_finite(glms_vec3(transform->col[c])))
            gh_node_fail(json, "its transform is too large for a number to hold");
}

static void find_place(const gh_gltf *self, gh_gltf_node *node)
{
    double m[16] = {[12] = node->translation[0], node->translation[1], node->translation[2]};
    gh_read_numbers(gh_member(node->json, "matrix"), 16, -FLT_MAX, FLT_MAX, m);
    const gh_gltf_node *parent = node->parent == GH_NO_PARENT ? NULL : &self->nodes[node->parent];
    for (int axis = 0; axis < 3; axis++) {
        node->place[axis] = parent ? parent->place[axis] : m[12 + axis];
        for (int column = 0; column < 3 && parent; column++)
            node->place[axis] += parent->world.raw[column][axis] * m[12 + column];
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static void place_tree(gh_gltf *self, gh_gltf_node *node, int depth)
{
    if (depth > GH_DEEPEST_NODE)
        gh_node_fail(node->json, "is nested past the limit of %d nodes deep", GH_DEEPEST_NODE);
    node->world = local_transform(node);
    if (node->parent != GH_NO_PARENT)
        node->world = glms_mat4_mul(self->nodes[node->parent].world, node->world);
    find_place(self, node);
    node->has_world = true;
    check_finite(node->json, &node->world);
    gh_node children = gh_member(node->json, "children");
    for (size_t i = 0; i < gh_read_list(children); i++)
        place_tree(self, child_of(self, children, i), depth + 1);
}

static void place_nodes(gh_gltf *self)
{
    for (size_t i = 0; i < self->node_count; i++)
        if (self->nodes[i].parent == GH_NO_PARENT)
            place_tree(self, &self->nodes[i], 1);
    /* Each node has one parent, so a node that no root reaches is in a cycle or under one. */
    for (size_t i = 0; i < self->node_count; i++)
        if (!self->nodes[i].has_world)
            gh_node_fail(self->nodes[i].json, "its parents form a cycle");
}

typedef struct {
    gh_gltf_accessor translations, rotations, scales;
    size_t count; /* 0 for a node that is drawn once, as itself */
} instances;

static instances instances_of(gh_gltf *self, const gh_gltf_node *node)
{
    gh_node attributes = gh_member(gh_gltf_extension(node->json, "EXT_mesh_gpu_instancing"), "attributes");
    instances out = {0};
    out.translations = gh_gltf_accessor_at(self, gh_member(attributes, "TRANSLATION"), 3, 3);
    out.rotations = gh_gltf_accessor_at(self, gh_member(attributes, "ROTATION"), 4, 4);
    out.scales = gh_gltf_accessor_at(self, gh_member(attributes, "SCALE"), 3, 3);
    const gh_gltf_accessor *all[] = {&out.translations, &out.rotations, &out.scales, NULL};
    bool counted = false;
    for (size_t i = 0; all[i]; i++) {
        if (all[i]->width && counted && all[i]->count != out.count)
            gh_node_fail(attributes, "must all have the same count");
        out.count = all[i]->width ? all[i]->count : out.count;
        counted |= all[i]->width != 0;
    }
    if (gh_gltf_failed(self))
        out.count = 0;
    return out;
}

typedef GH_LIST(gh_gltf_node *) node_list;

/* NOLINTNEXTLINE(misc-no-recursion): place_tree has bounded the depth */
static void list_tree(gh_gltf *self, gh_gltf_node *node, node_list *drawn)
{
    if (node->in_scene)
        return;
    node->in_scene = true;
    GH_PUSH(&self->scratch, *drawn, node);
    gh_node children = gh_member(node->json, "children");
    for (size_t i = 0; i < gh_read_list(children); i++)
        list_tree(self, child_of(self, children, i), drawn);
}

/* Parents first. A file with no scenes shows all its nodes. */
static node_list list_scene(gh_gltf *self)
{
    node_list drawn = {0};
    gh_node scenes = gh_member(self->root, "scenes"), chosen = gh_member(self->root, "scene");
    gh_node scene = chosen.value ? gh_gltf_item_of(scenes, chosen) : gh_element(scenes, 0),
            roots = gh_member(scene, "nodes");
    if (gh_read_list(scenes) > 1)
        gh_warn(self->assets, self->file->path, "only the default one of its %zu scenes is drawn",
                gh_read_list(scenes));
    for (size_t i = 0; i < gh_read_list(roots); i++) {
        gh_node root = gh_gltf_item(self, "nodes", gh_element(roots, i));
        if (root.value)
            list_tree(self, &self->nodes[root.index], &drawn);
    }
    for (size_t i = 0; !scene.value && i < self->node_count; i++)
        if (self->nodes[i].parent == GH_NO_PARENT)
            list_tree(self, &self->nodes[i], &drawn);
    return drawn;
}

static void check_limits(gh_gltf *self, node_list drawn)
{
    size_t mesh_count = gh_read_list(gh_member(self->root, "meshes"));
    double *counted = GH_NEW(&self->scratch, double, mesh_count); /* each mesh's triangles plus 1; 0 until counted */
    double triangles = 0, objects = 0;
    for (size_t i = 0; i < drawn.count && !gh_gltf_failed(self); i++) {
        gh_node json = drawn.items[i]->json, mesh = gh_gltf_item(self, "meshes", gh_member(json, "mesh"));
        double copies = (double)instances_of(self, drawn.items[i]).count;
        if (mesh.value && counted[mesh.index] == 0)
            counted[mesh.index] = gh_gltf_count_triangles(self, mesh) + 1;
        triangles += mesh.value ? (counted[mesh.index] - 1) * gh_max(copies, 1) : 0;
        if (triangles > GH_MOST_TRIANGLES)
            gh_node_fail(json, "takes the model past the limit of %d triangles", GH_MOST_TRIANGLES);
        if ((objects += copies + 1) > GH_MOST_OBJECTS)
            gh_node_fail(json, "takes the model past the limit of %d objects", GH_MOST_OBJECTS);
    }
}

/* Measures every node from the first that has a mesh, if that is far out. */
static void find_origin(gh_gltf *self, node_list drawn)
{
    size_t first = 0;
    while (first < drawn.count && !gh_member(drawn.items[first]->json, "mesh").value)
        first++;
    double o[3];
    if (first == drawn.count || !gh_origin_near(drawn.items[first]->place, o))
        return;
    for (gh_gltf_node *node = self->nodes; node < self->nodes + self->node_count; node++)
        node->world.col[3] = glms_vec4(gh_vec3(node->place[0] - o[0], node->place[1] - o[1], node->place[2] - o[2]), 1);
    self->file->origin[0] = o[0];
    self->file->origin[1] = self->options->z_up ? o[1] : 0 - o[2];
    self->file->origin[2] = self->options->z_up ? o[2] : o[1];
}

/* Each instance is a child with its parent's name. */
static void add_node(gh_gltf *self, const gh_gltf_node *node, size_t parent, const mat4s *axes)
{
    gh_model_file *file = self->file;
    bool skinned;
    gh_gltf_parts parts = gh_gltf_parts_of(self, node, &skinned);
    instances copies = instances_of(self, node);
    size_t index = file->nodes.count;
    mat4s world = glms_mat4_mul(*axes, node->world);
    gh_model_node made = {.name = gh_gltf_name(self, node->json, NULL),
                          .parent = parent,
                          .end = index + 1 + copies.count,
                          .first_part = parts.first,
                          .part_count = copies.count ? 0 : parts.count,
                          .transform = skinned ? *axes : world,
                          .joint = node->joint};
    if (!*made.name)
        made.name = gh_gltf_name(self, gh_gltf_item(self, "meshes", gh_member(node->json, "mesh")), NULL);
    GH_PUSH(self->assets->arena, file->nodes, made);
    for (size_t i = 0; i < copies.count && !gh_gltf_failed(self); i++) {
        double translation[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
        gh_gltf_element(&copies.translations, i, translation);
        gh_gltf_element(&copies.rotations, i, rotation);
        gh_gltf_element(&copies.scales, i, scale);
        mat4s transform = glms_mat4_mul(made.transform, gh_compose(translation, rotation, scale));
        check_finite(node->json, &transform);
        GH_PUSH(self->assets->arena, file->nodes,
                (gh_model_node){.name = made.name,
                                .parent = index,
                                .end = index + 2 + i,
                                .first_part = parts.first,
                                .part_count = parts.count,
                                .transform = transform});
    }
    if (gh_box_has_points(parts.undrawn))
        file->undrawn = gh_box_union(file->undrawn, gh_transform_box(&world, parts.undrawn));
    gh_gltf_add_fittings(self, node, &world);
}

void gh_gltf_add_scene(gh_gltf *self)
{
    read_nodes(self);
    mark_joints(self);
    gh_gltf_animate(self);
    place_nodes(self);
    if (gh_gltf_failed(self))
        return;
    node_list drawn = list_scene(self);
    check_limits(self, drawn);
    if (self->options->finds_origin)
        find_origin(self, drawn);
    mat4s axes = self->options->z_up ? glms_mat4_identity() : gh_turn(GH_AXIS_X, 90);
    size_t *numbers = GH_NEW(&self->scratch, size_t, self->node_count); /* among the model's, plus 1 */
    gh_model_file *file = self->file;
    for (size_t i = 0, latest = GH_NO_PARENT; i < drawn.count && !gh_gltf_failed(self); i++) {
        const gh_gltf_node *node = drawn.items[i];
        /* A scene that wrongly lists a child as a root may part it from its parent. */
        size_t wanted = node->parent == GH_NO_PARENT ? GH_NO_PARENT : numbers[node->parent] - 1, parent = latest;
        while (parent != wanted && parent != GH_NO_PARENT)
            parent = file->nodes.items[parent].parent;
        latest = file->nodes.count;
        numbers[node - self->nodes] = latest + 1;
        add_node(self, node, parent, &axes);
    }
    for (size_t i = gh_gltf_failed(self) ? 0 : file->nodes.count; i-- > 0;) {
        const gh_model_node *node = &file->nodes.items[i];
        if (node->parent != GH_NO_PARENT && file->nodes.items[node->parent].end < node->end)
            file->nodes.items[node->parent].end = node->end;
    }
}
