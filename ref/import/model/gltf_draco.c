/* KHR_draco_mesh_compression: a primitive's accessors have no data of their own, and one buffer view holds it all. */
#include "ref/import/model/gltf.h"

#include "optional.h"
#include "ref/import/model/draco.h"

static gh_gltf_packed *packed_at(gh_gltf *self, gh_node index)
{
    gh_node accessor = gh_gltf_item(self, "accessors", index);
    return accessor.value ? &self->packed[accessor.index] : NULL;
}

static void note_primitive(gh_gltf *self, gh_node primitive)
{
    gh_node attributes = gh_member(gh_gltf_extension(primitive, GH_GLTF_DRACO), "attributes");
    if (!gh_read_object(attributes, NULL))
        return;
    gh_gltf_packed *packed = packed_at(self, gh_member(primitive, "indices"));
    if (packed)
        packed->primitive = primitive;
    GH_EACH_MEMBER (id, attributes)
        if ((packed = packed_at(self, gh_member(gh_member(primitive, "attributes"), id.key))))
            packed->primitive = primitive;
}

void gh_gltf_find_draco(gh_gltf *self)
{
    gh_node meshes = gh_member(self->root, "meshes");
    self->packed = GH_NEW(&self->scratch, gh_gltf_packed, gh_read_list(gh_member(self->root, "accessors")));
    for (size_t i = 0; self->packed && i < gh_read_list(meshes); i++) {
        gh_node primitives = gh_member(gh_element(meshes, i), "primitives");
        for (size_t k = 0; k < gh_read_list(primitives); k++)
            note_primitive(self, gh_element(primitives, k));
    }
}

#if GH_HAS_DRACO
/* As glTF stores a 32-bit number. */
static void put_word(uint8_t *to, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        to[i] = (uint8_t)(word >> 8 * i);
}

static void unpack_indices(gh_gltf *self, const gh_draco_mesh *mesh, size_t index_count, gh_node index)
{
    gh_gltf_packed *packed = packed_at(self, index);
    if (!packed)
        return;
    size_t declared = gh_gltf_size(gh_required(gh_gltf_item(self, "accessors", index), "count"));
    if (index_count > declared) {
        gh_node_fail(index, "has %zu elements, but the Draco mesh has %zu", declared, index_count);
        return;
    }
    uint8_t *data = GH_NEW(&self->scratch, uint8_t, 4 * index_count + 1);
    for (size_t i = 0; data && i < index_count; i++)
        put_word(data + 4 * i, gh_draco_index(mesh, i));
    *packed =
        (gh_gltf_packed){.primitive = packed->primitive, .data = data, .count = index_count, .type = GLTF_UNSIGNED_INT};
}

static void unpack_attribute(gh_gltf *self, const gh_draco_mesh *mesh, size_t vertex_count, gh_node id, gh_node index)
{
    gh_node accessor = gh_gltf_item(self, "accessors", index);
    if (!accessor.value)
        return;
    size_t width =
        1 + (size_t)gh_read_choice(gh_required(accessor, "type"), GH_NAMES("SCALAR", "VEC2", "VEC3", "VEC4"), 0);
    float *values = GH_NEW(&self->scratch, float, vertex_count *width + 1);
    if (!values)
        return;
    if (!gh_draco_attribute(mesh, (uint32_t)gh_gltf_size(id), width, values))
        gh_node_fail(id, "names no attribute of %zu numbers in the Draco mesh", width);
    static const float ranges[] = {127, 255, 32767, 65535};
    int type = (int)gh_read_whole(gh_required(accessor, "componentType"), GLTF_FLOAT, GLTF_BYTE, GLTF_FLOAT);
    bool normalized = gh_read_bool(gh_member(accessor, "normalized"), false) && type <= GLTF_UNSIGNED_SHORT;
    for (size_t i = 0; i < vertex_count * width; i++) {
        float value = normalized ? (float)gh_max(values[i] / ranges[type - GLTF_BYTE], -1) : values[i];
        uint32_t word;
        memcpy(&word, &value, sizeof word);
        put_word((uint8_t *)&values[i], word);
    }
    gh_gltf_packed *packed = &self->packed[accessor.index];
    *packed = (gh_gltf_packed){
        .primitive = packed->primitive, .data = (uint8_t *)values, .count = vertex_count, .type = GLTF_FLOAT};
}

void gh_gltf_unpack_draco(gh_gltf *self, gh_node primitive)
{
    gh_node extension = gh_gltf_extension(primitive, GH_GLTF_DRACO), ids = gh_member(extension, "attributes");
    gh_node view = gh_gltf_item(self, "bufferViews", gh_required(extension, "bufferView"));
    gh_bytes bytes = view.value ? gh_gltf_view(self, view) : (gh_bytes){0};
    if (gh_gltf_failed(self))
        return;
    size_t vertex_count = 0, index_count = 0;
    gh_draco_mesh *mesh = gh_draco_decode(bytes.data, bytes.size, &vertex_count, &index_count);
    if (!mesh) {
        gh_node_fail(view, "is damaged: it is not a mesh that Draco can decode");
        return;
    }
    unpack_indices(self, mesh, index_count, gh_required(primitive, "indices"));
    GH_EACH_MEMBER (id, ids)
        if (!gh_gltf_failed(self))
            unpack_attribute(self, mesh, vertex_count, id, gh_member(gh_member(primitive, "attributes"), id.key));
    gh_draco_free(mesh);
}
#else
void gh_gltf_unpack_draco(gh_gltf *self, gh_node primitive)
{
    (void)self;
    gh_node_fail(
        gh_gltf_extension(primitive, GH_GLTF_DRACO),
        "needs Draco, which this goldenhour was built without; install libdraco-dev and g++ and build it again");
}
#endif
