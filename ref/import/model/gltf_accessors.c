/* glTF's accessors: typed, strided and perhaps sparse numbers in a buffer view. */
#include "ref/import/model/gltf.h"

#include "base/bytes.h"
#include "ref/import/model/limits.h"

static size_t size_of(int type)
{
    return type < GLTF_SHORT ? 1 : type <= GLTF_UNSIGNED_SHORT ? 2 : 4;
}

static double number_at(const uint8_t *bytes, int type, bool normalized)
{
    switch (type) {
    case GLTF_BYTE:
        return normalized ? gh_max((int8_t)*bytes / 127.0, -1) : (int8_t)*bytes;
    case GLTF_UNSIGNED_BYTE:
        return normalized ? *bytes / 255.0 : *bytes;
    case GLTF_SHORT:
        return normalized ? gh_max((int16_t)gh_u16_at(bytes) / 32767.0, -1) : (int16_t)gh_u16_at(bytes);
    case GLTF_UNSIGNED_SHORT:
        return normalized ? gh_u16_at(bytes) / 65535.0 : gh_u16_at(bytes);
    case GLTF_UNSIGNED_INT:
        return gh_u32_at(bytes);
    default:
        return gh_f32_at(bytes);
    }
}

static int read_type(gh_node holder)
{
    gh_node node = gh_required(holder, "componentType");
    int type = (int)gh_read_whole(node, GLTF_FLOAT, GLTF_BYTE, GLTF_FLOAT);
    if (type == GLTF_UNSIGNED_INT - 1)
        gh_node_fail(node, "is %d, which glTF 2.0 does not have", type);
    return type;
}

/* The start of `count` elements of `size` bytes. If `stride` is NULL, they are taken to be tightly packed. */
static const uint8_t *elements_of(gh_gltf *self, gh_node holder, size_t count, size_t size, size_t *stride)
{
    gh_node view = gh_gltf_item(self, "bufferViews", gh_required(holder, "bufferView"));
    if (!view.value)
        return NULL;
    gh_bytes bytes = gh_gltf_view(self, view);
    size_t offset = gh_gltf_size(gh_member(holder, "byteOffset"));
    size_t step = stride ? (size_t)gh_read_whole(gh_member(view, "byteStride"), 0, 0, 252) : 0;
    if (step && step < size)
        gh_node_fail(gh_member(view, "byteStride"), "is %zu, but the elements have %zu bytes", step, size);
    step = step ? step : size;
    double end = (double)offset + (count ? (double)(count - 1) * (double)step + (double)size : 0);
    if (end > (double)bytes.size)
        gh_node_fail(holder, "ends at byte %.0f, but its buffer view has %zu", end, bytes.size);
    if (stride)
        *stride = step;
    return gh_gltf_failed(self) || !bytes.data ? NULL : bytes.data + offset;
}

static double sparse_index(const gh_gltf_accessor *accessor, size_t i)
{
    return number_at(accessor->sparse_indices + i * size_of(accessor->sparse_type), accessor->sparse_type, false);
}

static void read_sparse(gh_gltf *self, gh_node sparse, gh_gltf_accessor *accessor)
{
    gh_node indices = gh_required(sparse, "indices"), values = gh_required(sparse, "values");
    size_t count = (size_t)gh_read_whole(gh_required(sparse, "count"), 0, 0, (double)accessor->count);
    accessor->sparse_type = read_type(indices);
    accessor->sparse_indices = elements_of(self, indices, count, size_of(accessor->sparse_type), NULL);
    accessor->sparse_values = elements_of(self, values, count, accessor->width * size_of(accessor->type), NULL);
    accessor->sparse_count = accessor->sparse_indices && accessor->sparse_values ? count : 0;
    for (size_t i = 0; i < accessor->sparse_count && !self->document.failed; i++) {
        double index = sparse_index(accessor, i);
        if (!(index > (i ? sparse_index(accessor, i - 1) : -1) && index < (double)accessor->count))
            gh_node_fail(indices, "must rise, and stay below the accessor's count; number %zu is %.10g", i, index);
    }
}

static void take_unpacked(gh_gltf *self, gh_gltf_accessor *accessor)
{
    const gh_gltf_packed *packed = &self->packed[accessor->json.index];
    if (!packed->data)
        gh_gltf_unpack_draco(self, packed->primitive);
    if (packed->type == GLTF_UNSIGNED_INT && accessor->width != 1)
        gh_node_fail(accessor->json, "holds a Draco mesh's indices; expected SCALAR");
    accessor->data = packed->data;
    accessor->count = packed->count;
    accessor->type = packed->type;
    accessor->stride = 4 * accessor->width;
}

gh_gltf_accessor gh_gltf_accessor_at(gh_gltf *self, gh_node index, size_t narrowest, size_t widest)
{
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    gh_node json = gh_gltf_item(self, "accessors", index);
    gh_gltf_accessor out = {.json = json};
    if (!json.value)
        return out;
    size_t shape = (size_t)gh_read_choice(gh_required(json, "type"), shapes, 0);
    out.width = shape < 4 ? shape + 1 : 16;
    if (out.width < narrowest || out.width > widest)
        gh_node_fail(index, "names an accessor of %s; expected %s", shapes[shape], shapes[widest < 5 ? widest - 1 : 4]);
    out.count = gh_gltf_size(gh_required(json, "count"));
    out.type = read_type(json);
    out.normalized = gh_read_bool(gh_member(json, "normalized"), false);
    if (gh_member(json, "bufferView").value)
        out.data = elements_of(self, json, out.count, out.width * size_of(out.type), &out.stride);
    else if (self->packed[json.index].primitive.value)
        take_unpacked(self, &out);
    else if (out.count > GH_MOST_UNSTORED)
        gh_node_fail(json, "is past the limit of %d elements without a buffer view", GH_MOST_UNSTORED);
    if (gh_read_object(gh_member(json, "sparse"), NULL))
        read_sparse(self, gh_member(json, "sparse"), &out);
    return gh_gltf_failed(self) ? (gh_gltf_accessor){.json = json} : out;
}

static const uint8_t *bytes_of(const gh_gltf_accessor *accessor, size_t element)
{
    for (size_t low = 0, high = accessor->sparse_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        double index = sparse_index(accessor, middle);
        if (index == (double)element)
            return accessor->sparse_values + middle * accessor->width * size_of(accessor->type);
        if (index < (double)element)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->data ? accessor->data + element * accessor->stride : NULL;
}

void gh_gltf_element(const gh_gltf_accessor *accessor, size_t element, double *out)
{
    const uint8_t *bytes = bytes_of(accessor, element);
    for (size_t i = 0; i < accessor->width; i++) {
        out[i] = bytes ? number_at(bytes + i * size_of(accessor->type), accessor->type, accessor->normalized) : 0;
        if (!isfinite(out[i])) {
            gh_node_fail(accessor->json, "element %zu is not a finite number", element);
            out[i] = 0;
        }
    }
}

vec3s gh_gltf_vector(const gh_gltf_accessor *accessor, size_t element)
{
    double v[4] = {0};
    gh_gltf_element(accessor, element, v);
    return gh_vec3(v[0], v[1], v[2]);
}
