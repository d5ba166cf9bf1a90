// Quantised attributes are turned back into floats here. The library's own build may fuse those multiplies and adds,
// and then the pixels would differ between machines.
#include "ref/import/model/draco.h"

#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>

#include <array>
#include <cmath>

struct gh_draco_mesh {
    draco::Mesh mesh;
};

gh_draco_mesh *gh_draco_decode(const uint8_t *bytes, size_t size, size_t *vertex_count, size_t *index_count)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    draco::Decoder decoder;
    for (int type = 0; type < draco::GeometryAttribute::NAMED_ATTRIBUTES_COUNT; type++)
        decoder.SetSkipAttributeTransform(static_cast<draco::GeometryAttribute::Type>(type));
    auto made = std::make_unique<gh_draco_mesh>();
    if (!decoder.DecodeBufferToGeometry(&buffer, &made->mesh).ok())
        return nullptr;
    *vertex_count = made->mesh.num_points();
    *index_count = size_t{3} * made->mesh.num_faces();
    return made.release();
} catch (const std::exception &) {
    return nullptr;
}

void gh_draco_free(gh_draco_mesh *mesh)
{
    delete mesh;
}

uint32_t gh_draco_index(const gh_draco_mesh *mesh, size_t element)
{
    return mesh->mesh.face(draco::FaceIndex(static_cast<uint32_t>(element / 3)))[element % 3].value();
}

// From a point of an octahedron's net, whose coordinates run from 0 to `most`.
static void unfold_normal(float *v, float most)
{
    const float y = v[0] * 2 / most - 1, z = v[1] * 2 / most - 1, x = 1 - std::abs(y) - std::abs(z);
    const float fold = x < 0 ? x : 0;
    const std::array<float, 3> normal = {x, y < 0 ? y - fold : y + fold, z < 0 ? z - fold : z + fold};
    const float length = std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (size_t k = 0; k < 3; k++)
        v[k] = normal[k] / length;
}

bool gh_draco_attribute(const gh_draco_mesh *mesh, uint32_t id, size_t width, float *out)
try {
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(id);
    if (!attribute)
        return false;
    draco::AttributeQuantizationTransform grid;
    draco::AttributeOctahedronTransform net;
    const bool on_grid = grid.InitFromAttribute(*attribute), on_net = net.InitFromAttribute(*attribute);
    const int bits = on_grid ? grid.quantization_bits() : on_net ? net.quantization_bits() : 2;
    if (size_t{attribute->num_components()} + on_net != width || (on_net && width != 3) || bits < 1 + on_net ||
        bits > 30)
        return false;
    const auto most = static_cast<float>((1 << bits) - 1 - on_net);
    for (uint32_t i = 0; i < mesh->mesh.num_points(); i++, out += width) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(i));
        if (index.value() >= attribute->size() || !attribute->ConvertValue(index, static_cast<int8_t>(width), out))
            return false;
        for (size_t k = 0; on_grid && k < width; k++)
            out[k] = out[k] * (grid.range() / most) + grid.min_value(static_cast<int>(k));
        if (on_net)
            unfold_normal(out, most);
    }
    return true;
} catch (const std::exception &) {
    return false;
}
