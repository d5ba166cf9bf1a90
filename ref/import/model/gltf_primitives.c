/* glTF's primitives into meshes, with their morphs, skins and texture transforms baked in. */
#include "ref/import/model/gltf.h"

#include <stdio.h>

/* A primitive on its way to a mesh. Only the vertices that it uses are kept, in the order of their first use. */
typedef struct {
    gh_gltf *gltf;
    gh_arena scratch;
    gh_node json, attributes;
    size_t vertex_count;
    GH_LIST(uint32_t) sources; /* each kept vertex's number in the file */
    gh_mesh mesh;
} primitive;

static int mode_of(gh_node json)
{
    return (int)gh_read_whole(gh_member(json, "mode"), GLTF_TRIANGLES, 0, GLTF_FAN);
}

static size_t triangles_in(int mode, size_t vertices)
{
    return mode < GLTF_TRIANGLES || vertices < 3 ? 0 : mode == GLTF_TRIANGLES ? vertices / 3 : vertices - 2;
}

double gh_gltf_count_triangles(gh_gltf *self, gh_node mesh)
{
    gh_node primitives = gh_member(mesh, "primitives");
    double total = 0;
    for (size_t i = 0; i < gh_read_list(primitives); i++) {
        gh_node json = gh_element(primitives, i), indices = gh_member(json, "indices");
        gh_node counted = indices.value ? indices : gh_member(gh_member(json, "attributes"), "POSITION");
        gh_node count = gh_member(gh_gltf_item(self, "accessors", counted), "count");
        total += (double)triangles_in(mode_of(json), gh_gltf_size(count));
    }
    return total;
}

static uint32_t kept_vertex(primitive *self, const gh_gltf_accessor *indices, size_t element)
{
    double source = (double)element;
    gh_gltf_element(indices, element, &source);
    if (!(source >= 0 && source < (double)self->vertex_count)) {
        gh_node_fail(indices->json, "element %zu is %.10g, but there are only %zu vertices", element, source,
                     self->vertex_count);
        return 0;
    }
    uint32_t *number = &self->gltf->renumbering.items[(size_t)source];
    if (!*number && GH_PUSH(&self->scratch, self->sources, (uint32_t)source))
        *number = (uint32_t)self->sources.count;
    return *number - 1;
}

static void read_faces(primitive *self, int mode, const gh_gltf_accessor *indices, size_t count)
{
    gh_gltf *gltf = self->gltf;
    if (gltf->renumbering.count < self->vertex_count) {
        gltf->renumbering.count =
            self->vertex_count > 2 * gltf->renumbering.count ? self->vertex_count : 2 * gltf->renumbering.count;
        gltf->renumbering.items = GH_NEW(&gltf->scratch, uint32_t, gltf->renumbering.count);
    }
    if (!gltf->renumbering.items || !GH_RESERVE(gltf->assets->arena, self->mesh.faces, count))
        return;
    for (size_t i = 0; i < count && !gltf->document.failed; i++) {
        /* These are the elements of triangle i in a list, a strip and a fan. */
        const size_t elements[3][3] = {
            {3 * i, 3 * i + 1, 3 * i + 2}, {i, i + 1 + i % 2, i + 2 - i % 2}, {i + 1, i + 2, 0}};
        gh_face *face = &self->mesh.faces.items[self->mesh.faces.count++];
        for (int k = 0; k < 3; k++)
            face->vertex[k] = kept_vertex(self, indices, elements[mode - GLTF_TRIANGLES][k]);
    }
    GH_EACH (source, self->sources)
        gltf->renumbering.items[*source] = 0;
}

static gh_gltf_accessor attribute(primitive *self, gh_node holder, const char *name, size_t narrowest, size_t widest)
{
    gh_node index = gh_member(holder, name);
    gh_gltf_accessor found = gh_gltf_accessor_at(self->gltf, index, narrowest, widest);
    if (!found.width || found.count >= self->vertex_count)
        return found;
    gh_node_fail(index, "has %zu elements; expected one for each of the %zu positions", found.count,
                 self->vertex_count);
    return (gh_gltf_accessor){0};
}

/* Adds an attribute, times a weight, to what the vertices have. */
static void add_vectors(primitive *self, gh_node holder, const char *name, double weight, vec3s *to)
{
    gh_gltf_accessor from = attribute(self, holder, name, 3, 3);
    for (size_t i = 0; to && from.width && i < self->sources.count; i++)
        to[i] = gh_along(to[i], gh_gltf_vector(&from, self->sources.items[i]), weight);
}

/* Gives a list an item of zeros for each kept vertex. */
#define FILL(self, list)                                                                                      \
    ((list).items = gh_arena_alloc((self)->gltf->assets->arena, (self)->sources.count, sizeof *(list).items), \
     (list).count = (list).capacity = (list).items ? (self)->sources.count : 0)

/* Adds a tangent, or a morph target's change to it, times a weight. */
static void add_tangents(primitive *self, gh_node holder, size_t width, double weight)
{
    gh_gltf_accessor from = attribute(self, holder, "TANGENT", width, width);
    for (size_t i = 0; from.width && i < self->mesh.tangents.count; i++) {
        double element[4] = {0};
        gh_gltf_element(&from, self->sources.items[i], element);
        for (int k = 0; k < 4; k++)
            self->mesh.tangents.items[i].raw[k] += (float)gh_clamp(element[k] * weight, -GH_VAST, GH_VAST);
    }
}

static void read_tangents(primitive *self, const gh_gltf_pose *posed)
{
    if (!self->mesh.normals.count || !gh_member(self->attributes, "TANGENT").value)
        return;
    FILL(self, self->mesh.tangents);
    add_tangents(self, self->attributes, 4, 1);
    gh_node targets = gh_member(self->json, "targets");
    for (size_t i = 0; i < gh_read_list(targets) && i < posed->weights.count; i++)
        add_tangents(self, gh_element(targets, i), 3, posed->weights.items[i]);
}

static void read_shape(primitive *self, const gh_gltf_pose *posed)
{
    gh_mesh *mesh = &self->mesh;
    FILL(self, mesh->positions);
    if (gh_member(self->attributes, "NORMAL").value)
        FILL(self, mesh->normals);
    add_vectors(self, self->attributes, "POSITION", 1, mesh->positions.items);
    add_vectors(self, self->attributes, "NORMAL", 1, mesh->normals.items);
    gh_node targets = gh_member(self->json, "targets");
    for (size_t i = 0; i < gh_read_list(targets) && i < posed->weights.count; i++) {
        if (posed->weights.items[i] == 0)
            continue;
        add_vectors(self, gh_element(targets, i), "POSITION", posed->weights.items[i], mesh->positions.items);
        add_vectors(self, gh_element(targets, i), "NORMAL", posed->weights.items[i], mesh->normals.items);
    }
}

/* Adds one set of four joints to each vertex's blend of them. False when there is no such set. */
static bool blend_joints(primitive *self, const gh_gltf_pose *posed, unsigned set, mat4s *blends)
{
    char joints_name[24], weights_name[24];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%u", set);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%u", set);
    gh_gltf_accessor joints = attribute(self, self->attributes, joints_name, 4, 4);
    gh_gltf_accessor weights = attribute(self, self->attributes, weights_name, 4, 4);
    for (size_t i = 0; joints.width && weights.width && i < self->sources.count; i++) {
        double joint[4] = {0}, weight[4] = {0};
        gh_gltf_element(&joints, self->sources.items[i], joint);
        gh_gltf_element(&weights, self->sources.items[i], weight);
        for (int k = 0; k < 4; k++) {
            bool exists = joint[k] >= 0 && joint[k] < (double)posed->joints.count;
            if (weight[k] != 0 && !exists)
                gh_node_fail(joints.json, "names joint %.10g, but the skin has %zu", joint[k], posed->joints.count);
            for (int c = 0; exists && c < 4; c++)
                blends[i].col[c] = glms_vec4_add(
                    blends[i].col[c], glms_vec4_scale(posed->joints.items[(size_t)joint[k]].col[c], (float)weight[k]));
        }
    }
    return joints.width && weights.width;
}

static void apply_skin(primitive *self, const gh_gltf_pose *posed, const mat4s *unskinned)
{
    gh_mesh *mesh = &self->mesh;
    mat4s *blends = GH_NEW(&self->scratch, mat4s, self->sources.count);
    for (unsigned set = 0; blends && blend_joints(self, posed, set, blends);)
        set++;
    for (size_t i = 0; blends && i < mesh->positions.count; i++) {
        /* m33 holds the sum of the weights, which files seldom make exactly 1. */
        mat4s blend = blends[i].m33 > 0 ? glms_mat4_scale(blends[i], 1 / blends[i].m33) : *unskinned;
        mesh->positions.items[i] = gh_transform_point(&blend, mesh->positions.items[i]);
        if (mesh->normals.count)
            mesh->normals.items[i] = gh_transform_normal(&blend, mesh->normals.items[i]);
        if (mesh->tangents.count)
            mesh->tangents.items[i] =
                glms_vec4(glms_mat4_mulv3(blend, glms_vec3(mesh->tangents.items[i]), 0), mesh->tangents.items[i].w);
    }
}

static void read_uvs(primitive *self, const gh_gltf_mapping *mapping, bool second)
{
    gh_mesh *mesh = &self->mesh;
    char name[24];
    snprintf(name, sizeof name, "TEXCOORD_%u", mapping->set);
    gh_gltf_accessor uvs = attribute(self, self->attributes, name, 2, 2);
    size_t count = !uvs.width ? 0 : second ? FILL(self, mesh->second_uvs) : FILL(self, mesh->uvs);
    for (size_t i = 0; i < count; i++) {
        vec3s uv = gh_gltf_vector(&uvs, self->sources.items[i]);
        double u = mapping->u[0] * uv.x + mapping->u[1] * uv.y + mapping->u[2];
        double v = mapping->v[0] * uv.x + mapping->v[1] * uv.y + mapping->v[2];
        (second ? mesh->second_uvs.items : mesh->uvs.items)[i] =
            gh_vec2(gh_clamp(u, -FLT_MAX, FLT_MAX), gh_clamp(v, -FLT_MAX, FLT_MAX));
    }
}

static void read_colors(primitive *self)
{
    gh_gltf_accessor colors = attribute(self, self->attributes, "COLOR_0", 3, 4);
    for (size_t i = 0, count = colors.width ? FILL(self, self->mesh.colors) : 0; i < count; i++) {
        double c[4] = {1, 1, 1, 1};
        gh_gltf_element(&colors, self->sources.items[i], c);
        vec3s color = glms_vec3_clamp(gh_vec3(c[0], c[1], c[2]), 0, 1);
        self->mesh.colors.items[i] = glms_vec4(gh_from_linear(self->gltf->assets, color), (float)gh_clamp(c[3], 0, 1));
    }
}

static void add_part(primitive *self, size_t material)
{
    gh_gltf *gltf = self->gltf;
    GH_EACH (position, self->mesh.positions)
        if (!gh_is_finite(*position))
            gh_node_fail(self->json, "is posed too far out for a number to hold");
    if (!gh_gltf_failed(gltf) && gh_mesh_finish(gltf->assets->arena, &self->mesh))
        GH_PUSH(gltf->assets->arena, gltf->file->parts, (gh_model_part){self->mesh, material});
}

static void read_primitive(primitive *self, const gh_gltf_pose *posed, const gh_gltf_node *node, gh_box *undrawn)
{
    gh_gltf *gltf = self->gltf;
    gh_read_object(self->json, NULL);
    self->attributes = gh_required(self->json, "attributes");
    int mode = mode_of(self->json);
    gh_gltf_accessor positions = gh_gltf_accessor_at(gltf, gh_member(self->attributes, "POSITION"), 3, 3);
    if (mode < GLTF_TRIANGLES) {
        gh_warn(gltf->assets, gltf->file->path, "points and lines are not drawn");
        for (size_t i = 0; positions.data && i < positions.count; i++)
            *undrawn = gh_box_with(*undrawn, gh_gltf_vector(&positions, i));
        return;
    }
    self->vertex_count = positions.count;
    gh_gltf_accessor indices = gh_gltf_accessor_at(gltf, gh_member(self->json, "indices"), 1, 1);
    size_t count = triangles_in(mode, indices.width ? indices.count : self->vertex_count);
    const gh_gltf_material *material = gh_gltf_material_at(gltf, gh_member(self->json, "material"));
    if (!material || !self->vertex_count || !count)
        return;
    read_faces(self, mode, &indices, count);
    if (gh_gltf_failed(gltf) || self->scratch.exhausted)
        return;
    read_shape(self, posed);
    if (material->needs_tangents)
        read_tangents(self, posed);
    if (posed->joints.count)
        apply_skin(self, posed, &node->world);
    read_uvs(self, &material->mappings[0], false);
    if (material->mapping_count > 1)
        read_uvs(self, &material->mappings[1], true);
    read_colors(self);
    add_part(self, material->index);
}

void gh_gltf_add_primitive(gh_gltf *self, gh_node json, const gh_gltf_pose *pose, const gh_gltf_node *node,
                           gh_box *undrawn)
{
    primitive made = {.gltf = self, .json = json};
    read_primitive(&made, pose, node, undrawn);
    gh_scratch_free(&made.scratch, &self->scratch);
}
