/* An actor's gaits: its model's animations, each sampled into a loop of poses. */
#include "ref/scene/read_history.h"

#include "ref/scene/model_cache.h"

enum { MOST_VERTICES = 200000 };

/* Of a limb, in metres. */
#define THINNEST 0.02
#define THICKEST 0.12

typedef struct {
    gh_loader *loader;
    const char *path;
    gh_model_options options;
    mat4s to_mover;
    gh_skin *skin;
} skin_reader;

static const gh_model_file *open_posed(const skin_reader *self, gh_node blamed)
{
    gh_error cause;
    gh_cached_model *model =
        gh_loader_failed(self->loader) ? NULL : gh_open_model(self->loader, self->path, &self->options, &cause);
    if (!model && !gh_loader_failed(self->loader))
        gh_node_fail_with(blamed, &cause);
    return model ? &model->file : NULL;
}

static gh_pose pose_of(const skin_reader *self, const gh_model_file *file, gh_node blamed)
{
    gh_arena *arena = self->loader->arena;
    const gh_skin *skin = self->skin;
    gh_pose pose = {GH_NEW(arena, const gh_mesh *, skin->piece_count), GH_NEW(arena, mat4s, skin->joint_count)};
    size_t pieces = 0, joints = 0;
    bool alike = true;
    for (size_t index = 0; index < file->nodes.count && !arena->exhausted; index++) {
        const gh_model_node *node = &file->nodes.items[index];
        mat4s transform = glms_mat4_mul(self->to_mover, node->transform);
        if (node->joint && joints < skin->joint_count)
            pose.joints[joints++] = transform;
        for (size_t i = 0; i < node->part_count && (alike &= pieces < skin->piece_count); i++, pieces++) {
            const gh_mesh *mesh = &file->parts.items[node->first_part + i].mesh;
            pose.meshes[pieces] = gh_mesh_transformed(arena, mesh, &transform);
            alike = !skin->bind.meshes || (skin->bind.meshes[pieces]->positions.count == mesh->positions.count &&
                                           skin->bind.meshes[pieces]->normals.count == mesh->normals.count);
        }
    }
    if (!arena->exhausted && (!alike || pieces != skin->piece_count))
        gh_node_fail(blamed, "changes which meshes the model has, so it cannot be a gait");
    return pose;
}

static const gh_clip *read_clip(skin_reader *self, gh_node node, bool travels)
{
    bool spelt_out = json_is_object(node.value) &&
                     gh_read_object(node, travels ? GH_NAMES("animation", "stride") : GH_NAMES("animation"));
    gh_node animation = spelt_out ? gh_required(node, "animation") : node;
    gh_clip *clip = node.value ? GH_NEW(self->loader->arena, gh_clip, 1) : NULL;
    if (!clip)
        return NULL;
    clip->stride = spelt_out ? gh_read_number(gh_member(node, "stride"), 0, 0.01, 1000) : 0;
    self->options.posed = true;
    gh_read_animation(animation, &self->options);
    for (int i = 0; i < GH_CLIP_POSES; i++) {
        self->options.seconds = clip->seconds * i / GH_CLIP_POSES;
        const gh_model_file *file = open_posed(self, animation);
        if (!file)
            return NULL;
        clip->seconds = gh_max(file->animation_seconds, 1e-3);
        clip->poses[i] = pose_of(self, file, animation);
    }
    return clip;
}

static float flesh_around(const gh_skin *skin, vec3s point)
{
    double nearest = THICKEST * THICKEST;
    for (size_t i = 0; i < skin->piece_count; i++)
        GH_EACH (position, skin->bind.meshes[i]->positions)
            nearest = gh_min(glms_vec3_distance2(*position, point), nearest);
    return (float)gh_max(sqrt(nearest), THINNEST);
}

static const gh_joint *joints_of(const skin_reader *self, const gh_model_file *file)
{
    gh_loader *loader = self->loader;
    size_t count = self->skin->joint_count, next = 0;
    gh_joint *joints = GH_NEW(loader->arena, gh_joint, count);
    size_t *nearest_joint = GH_NEW(&loader->scratch, size_t, file->nodes.count), /* at or above a node, plus 1 */
        *children = GH_NEW(&loader->scratch, size_t, count);
    for (size_t i = 0; i < file->nodes.count && !gh_loader_failed(loader); i++) {
        const gh_model_node *node = &file->nodes.items[i];
        size_t above = node->parent == GH_NO_PARENT ? 0 : nearest_joint[node->parent];
        nearest_joint[i] = node->joint ? ++next : above;
        if (node->joint)
            joints[next - 1].parent = above ? above - 1 : next - 1;
        if (node->joint && above)
            children[above - 1]++;
    }
    /* Above its first fork, a skeleton's joints only carry it about, and are often on the floor. */
    for (size_t i = 0; i < count && !gh_loader_failed(loader); i++) {
        joints[i].tip = !children[i];
        if (children[i] != 1 || joints[joints[i].parent].radius > 0)
            joints[i].radius = flesh_around(self->skin, glms_vec3(self->skin->bind.joints[i].col[3]));
    }
    return joints;
}

const gh_skin *gh_read_skin(gh_loader *loader, gh_node node, const gh_mover *mover, mat4s to_mover)
{
    gh_node gaits = gh_member(node, "gaits"), mesh = gh_member(node, "mesh");
    if (!gh_read_object(gaits, GH_NAMES("idle", "walk", "run")))
        return NULL;
    skin_reader self = {.loader = loader,
                        .path = json_is_string(mesh.value) ? gh_read_path(mesh) : NULL,
                        .options = {.z_up = gh_read_z_up(node), .bare = gh_member(node, "material").value},
                        .to_mover = to_mover,
                        .skin = GH_NEW(loader->arena, gh_skin, 1)};
    const gh_model_file *file = self.path && self.skin ? open_posed(&self, mesh) : NULL;
    if (!file || !file->is_gltf) {
        gh_node_fail(gaits, "needs a \"mesh\" that is a glTF file");
        return NULL;
    }
    size_t vertices = 0;
    for (size_t i = 0; i < mover->object_count; i++)
        self.skin->piece_count += loader->scene->objects.items[mover->first_object + i].model.piece_count;
    GH_EACH (each, file->nodes) {
        self.skin->joint_count += each->joint;
        for (size_t i = 0; i < each->part_count; i++)
            vertices += file->parts.items[each->first_part + i].mesh.positions.count;
    }
    if (vertices > MOST_VERTICES)
        gh_node_fail(gaits, "is for models of up to %d vertices; this one has %zu", MOST_VERTICES, vertices);
    if (gh_loader_failed(loader))
        return NULL;
    self.skin->bind = pose_of(&self, file, gaits);
    self.skin->joints = joints_of(&self, file);
    self.skin->idle = read_clip(&self, gh_member(gaits, "idle"), false);
    self.skin->walk = read_clip(&self, gh_member(gaits, "walk"), true);
    self.skin->run = read_clip(&self, gh_member(gaits, "run"), true);
    return gh_loader_failed(loader) ? NULL : self.skin;
}
