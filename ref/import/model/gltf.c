/* A glTF 2.0 file: its container, its version and its extensions. */
#include "ref/import/model/gltf.h"

#include "base/bytes.h"
#include "base/text.h"

static const char *const supported[] = {GH_GLTF_DRACO,
                                        GH_GLTF_MESHOPT,
                                        GH_GLTF_WEBP,
                                        "EXT_mesh_gpu_instancing",
                                        "KHR_lights_punctual",
                                        "KHR_materials_emissive_strength",
                                        "KHR_materials_ior",
                                        "KHR_materials_pbrSpecularGlossiness",
                                        "KHR_materials_specular",
                                        "KHR_materials_transmission",
                                        "KHR_materials_unlit",
                                        "KHR_mesh_quantization",
                                        "KHR_texture_transform",
                                        NULL};

gh_node gh_gltf_item_of(gh_node list, gh_node index)
{
    gh_node none = {.document = list.document};
    if (!index.value)
        return none;
    size_t number = (size_t)gh_read_whole(index, 0, 0, UINT32_MAX), count = gh_read_list(list);
    if (number >= count)
        gh_node_fail(index, "is %zu, but there are only %zu %s, counted from 0", number, count, list.key);
    return gh_read_object(gh_element(list, number), NULL) ? gh_element(list, number) : none;
}

gh_node gh_gltf_item(gh_gltf *self, const char *list, gh_node index)
{
    return gh_gltf_item_of(gh_member(self->root, list), index);
}

gh_node gh_gltf_extension(gh_node holder, const char *name)
{
    return gh_member(gh_member(holder, "extensions"), name);
}

const char *gh_gltf_name(gh_gltf *self, gh_node item, const char *kind)
{
    const char *name = gh_read_text(gh_member(item, "name"), "");
    const char *kept = *name  ? gh_arena_text(self->assets->arena, name, strlen(name))
                       : kind ? gh_arena_format(self->assets->arena, "%s %zu", kind, item.index)
                              : "";
    return kept ? kept : "";
}

/* Leaves the JSON chunk in *bytes. */
static bool split_glb(gh_gltf *self, gh_bytes *bytes, gh_error *err)
{
    const char *path = self->file->path;
    gh_bytes file = *bytes, json = {0};
    if (file.size >= GLB_HEADER && gh_u32_at(file.data + 4) != 2)
        return gh_fail_in(err, path, "is GLB version %u; expected 2", gh_u32_at(file.data + 4));
    if (file.size < GLB_HEADER || gh_u32_at(file.data + 8) > file.size)
        return gh_fail_in(err, path, "is a damaged GLB: the file ends too soon, at byte %zu", file.size);
    for (size_t at = GLB_HEADER, end = gh_u32_at(file.data + 8); at + GLB_CHUNK_HEADER <= end;) {
        gh_bytes chunk = {file.data + at + GLB_CHUNK_HEADER, gh_u32_at(file.data + at)};
        if (chunk.size > end - at - GLB_CHUNK_HEADER)
            return gh_fail_in(err, path, "is a damaged GLB: the chunk at byte %zu runs past its end", at);
        if (!json.data && memcmp(file.data + at + 4, "JSON", 4) == 0)
            json = chunk;
        else if (!self->binary.data && memcmp(file.data + at + 4, "BIN", 4) == 0)
            self->binary = chunk;
        at += GLB_CHUNK_HEADER + chunk.size;
    }
    if (!json.data)
        return gh_fail_in(err, path, "is a damaged GLB: it has no JSON chunk");
    while (json.size && !json.data[json.size - 1])
        json.size--;
    *bytes = (gh_bytes){(uint8_t *)gh_arena_text(&self->scratch, (const char *)json.data, json.size), json.size};
    return bytes->data || gh_fail_memory(err);
}

static bool open_document(gh_gltf *self, gh_error *err)
{
    const char *path = self->file->path;
    gh_bytes bytes;
    char *text;
    if (!gh_asset_read(self->assets, &self->scratch, path, &bytes, err))
        return false;
    if (bytes.size >= 4 && memcmp(bytes.data, "glTF", 4) == 0 && !split_glb(self, &bytes, err))
        return false;
    return gh_text_from_bytes(path, bytes, &text, err) && gh_document_parse_gltf(&self->document, path, text, err);
}

static void check_version(gh_node asset)
{
    gh_node version = gh_required(asset, "version"), least = gh_member(asset, "minVersion");
    if (strncmp(gh_read_text(version, "2."), "2.", 2) != 0)
        gh_node_fail(version, "is \"%.20s\"; only glTF 2 can be read", json_string_value(version.value));
    if (strcmp(gh_read_text(least, "2.0"), "2.0") != 0)
        gh_node_fail(least, "is \"%.20s\", newer than this goldenhour reads (2.0)", json_string_value(least.value));
}

static void check_extensions(gh_gltf *self)
{
    gh_node required = gh_member(self->root, "extensionsRequired"), used = gh_member(self->root, "extensionsUsed");
    for (size_t i = 0; i < gh_read_list(required); i++) {
        const char *name = gh_read_text(gh_element(required, i), "");
        if (gh_name_index(name, supported) < 0)
            gh_node_fail(gh_element(required, i),
                         "the model needs %.100s, which goldenhour does not read; export it without that", name);
    }
    for (size_t i = 0; i < gh_read_list(used); i++) {
        const char *name = gh_read_text(gh_element(used, i), "");
        if (gh_name_index(name, supported) < 0)
            gh_warn(self->assets, self->file->path, "the extension %.100s is ignored", name);
    }
}

static void read_outline(gh_gltf *self)
{
    gh_node root = self->root = gh_document_root(&self->document);
    gh_read_object(root, NULL);
    check_version(gh_required(root, "asset"));
    check_extensions(self);
    self->node_count = gh_read_list(gh_member(root, "nodes"));
    self->nodes = GH_NEW(&self->scratch, gh_gltf_node, self->node_count);
    self->buffers = GH_NEW(&self->scratch, gh_bytes, gh_read_list(gh_member(root, "buffers")));
    self->unpacked_views = GH_NEW(&self->scratch, gh_bytes, gh_read_list(gh_member(root, "bufferViews")));
    gh_gltf_find_draco(self);
    self->meshes = GH_NEW(&self->scratch, gh_gltf_parts, gh_read_list(gh_member(root, "meshes")));
    self->materials = GH_NEW(&self->scratch, gh_gltf_material, gh_read_list(gh_member(root, "materials")) + 1);
}

bool gh_gltf_open(gh_gltf *self, gh_error *err)
{
    if (open_document(self, err))
        read_outline(self);
    else
        self->document.failed = true;
    return !gh_gltf_failed(self);
}

bool gh_gltf_close(gh_gltf *self)
{
    bool done = !gh_gltf_failed(self);
    self->assets->arena->exhausted |= self->scratch.exhausted;
    gh_document_close(&self->document);
    gh_arena_free(&self->scratch);
    return done;
}

static bool is_identity(const mat4s *transform)
{
    for (int c = 0; c < 4; c++)
        if (!glms_vec4_eqv(transform->col[c], glms_mat4_identity().col[c]))
            return false;
    return true;
}

/* Makes the model what an OBJ without a library is: meshes in the model's space, whose materials are only names. */
static void reduce_to_shape(gh_arena *arena, gh_model_file *file)
{
    GH_EACH (node, file->nodes) {
        if (is_identity(&node->transform))
            continue;
        size_t first_moved = file->parts.count;
        for (size_t i = 0; i < node->part_count; i++) {
            gh_model_part part = file->parts.items[node->first_part + i];
            const gh_mesh *moved = gh_mesh_transformed(arena, &part.mesh, &node->transform);
            if (moved)
                GH_PUSH(arena, file->parts, (gh_model_part){.mesh = *moved, .material = part.material});
        }
        node->first_part = first_moved;
        node->transform = glms_mat4_identity();
    }
    GH_EACH (material, file->materials)
        material->defined = false;
    file->front = gh_vec3(0, -1, 0);
    file->is_gltf = false;
}

bool gh_gltf_read(gh_assets *assets, const gh_model_options *options, gh_model_file *file, gh_error *err)
{
    gh_gltf self = {.assets = assets, .options = options, .file = file};
    file->front = options->z_up ? gh_vec3(0, -1, 0) : gh_vec3(0, 0, 1);
    if (gh_gltf_open(&self, err))
        gh_gltf_add_scene(&self);
    if (!gh_gltf_failed(&self) && json_is_true(gh_member(gh_member(self.root, "extras"), "goldenhour_shape").value))
        reduce_to_shape(assets->arena, file);
    return gh_gltf_close(&self);
}
