/* A node's mesh in its pose. Nodes that pose a mesh alike share its parts. */
#include "ref/import/model/gltf.h"

/* Whether two transforms agree as nearly as a file's rounding lets them. */
static bool are_alike(const mat4s *a, const mat4s *b, double reach)
{
    double size = glms_vec3_norm(glms_vec3(b->col[0]));
    for (int c = 0; c < 4; c++)
        if (!(glms_vec4_distance(a->col[c], b->col[c]) <= 1e-4 * size * (c == 3 ? reach : 1)))
            return false;
    return true;
}

/* Leaves the joints out where they hold the mesh just where its node does, so that it can be shared. */
static void read_skin(gh_gltf *self, gh_arena *scratch, const gh_gltf_node *node, gh_gltf_pose *out)
{
    gh_node skin = gh_gltf_item(self, "skins", gh_member(node->json, "skin"));
    if (!skin.value)
        return;
    gh_node joints = gh_required(skin, "joints"), inverses = gh_member(skin, "inverseBindMatrices");
    gh_gltf_accessor matrices = gh_gltf_accessor_at(self, inverses, 16, 16);
    if (matrices.width && matrices.count < gh_read_list(joints))
        gh_node_fail(inverses, "has %zu matrices; expected one for each joint", matrices.count);
    double reach = 0;
    for (size_t i = 0; i < gh_read_list(joints); i++) {
        gh_node joint = gh_gltf_item(self, "nodes", gh_element(joints, i));
        double m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        gh_gltf_element(&matrices, i, m);
        mat4s inverse = gh_matrix_of(m);
        reach = gh_max(glms_vec3_norm(glms_vec3(inverse.col[3])), reach);
        if (joint.value)
            GH_PUSH(scratch, out->joints, glms_mat4_mul(self->nodes[joint.index].world, inverse));
    }
    bool at_rest = true;
    GH_EACH (joint, out->joints)
        at_rest = at_rest && are_alike(joint, &node->world, reach);
    if (at_rest)
        out->joints.count = 0;
}

gh_gltf_parts gh_gltf_parts_of(gh_gltf *self, const gh_gltf_node *node, bool *skinned)
{
    gh_node mesh = gh_gltf_item(self, "meshes", gh_member(node->json, "mesh"));
    gh_node own_weights = gh_member(node->json, "weights");
    *skinned = false;
    if (!mesh.value)
        return (gh_gltf_parts){.undrawn = gh_box_empty()};
    gh_arena scratch = {0};
    gh_gltf_pose posed = {0};
    for (size_t i = 0; i < node->weight_count; i++)
        GH_PUSH(&scratch, posed.weights, node->weights[i]);
    read_skin(self, &scratch, node, &posed);
    *skinned = posed.joints.count;
    bool shared = !*skinned && !node->weights && !own_weights.value;
    gh_gltf_parts parts = self->meshes[mesh.index];
    if (!shared || !parts.made) {
        gh_node weights = own_weights.value ? own_weights : gh_member(mesh, "weights");
        gh_node primitives = gh_required(mesh, "primitives");
        for (size_t i = 0; !node->weights && i < gh_read_list(weights); i++)
            GH_PUSH(&scratch, posed.weights, gh_read_number(gh_element(weights, i), 0, -1e9, 1e9));
        parts = (gh_gltf_parts){.made = true, .first = self->file->parts.count, .undrawn = gh_box_empty()};
        for (size_t i = 0; i < gh_read_list(primitives) && !gh_gltf_failed(self); i++)
            gh_gltf_add_primitive(self, gh_element(primitives, i), &posed, node, &parts.undrawn);
        parts.count = self->file->parts.count - parts.first;
    }
    if (shared)
        self->meshes[mesh.index] = parts;
    gh_scratch_free(&scratch, &self->scratch);
    return parts;
}
