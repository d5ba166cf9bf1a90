/* EXT_meshopt_compression: a buffer view whose bytes are packed elsewhere. */
#include "ref/import/model/gltf.h"

#include "optional.h"

#if GH_HAS_MESHOPT
#include "base/bytes.h"

#include <meshoptimizer.h>

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

/* None of the three codecs packs better than 64 to 1, so a view that claims over twice that is damaged. */
enum { BEST_RATIO = 128 };

/* The filters are ours, from the extension's text: the library's round differently on each instruction set. */
static int signed_at(const uint8_t *element, size_t size, size_t k)
{
    return size == 1 ? (int8_t)element[k] : (int16_t)gh_u16_at(element + 2 * k);
}

static void put(uint8_t *element, size_t size, size_t k, uint32_t value)
{
    for (size_t i = 0; i < size; i++)
        element[size * k + i] = (uint8_t)(value >> 8 * i);
}

static void put_normalized(uint8_t *element, size_t size, size_t k, double value)
{
    put(element, size, k, (uint32_t)(int32_t)round(gh_clamp(value, -1, 1) * (size == 1 ? 127 : 32767)));
}

static void unfold_octahedron(uint8_t *element, size_t size)
{
    double x = signed_at(element, size, 0), y = signed_at(element, size, 1),
           z = signed_at(element, size, 2) - fabs(x) - fabs(y);
    x += x >= 0 ? gh_min(z, 0) : -gh_min(z, 0);
    y += y >= 0 ? gh_min(z, 0) : -gh_min(z, 0);
    const double unit[3] = {x, y, z}, length = gh_max(sqrt(x * x + y * y + z * z), 1e-9);
    for (size_t k = 0; k < 3; k++)
        put_normalized(element, size, k, unit[k] / length);
}

/* The last number has the scale, and in its two lowest bits the place of the component that was left out. */
static void complete_quaternion(uint8_t *element)
{
    int last = signed_at(element, 2, 3);
    double q[4], rest = 1;
    for (size_t k = 0; k < 3; k++) {
        q[k + 1] = signed_at(element, 2, k) * sqrt(0.5) / (last | 3);
        rest -= q[k + 1] * q[k + 1];
    }
    q[0] = sqrt(gh_max(rest, 0));
    for (size_t k = 0; k < 4; k++)
        put_normalized(element, 2, ((size_t)(last & 3) + k) % 4, q[k]);
}

/* A signed mantissa of 24 bits, and a signed exponent above it. */
static void apply_exponent(uint8_t *word)
{
    int32_t mantissa = (int32_t)(gh_u32_at(word) & 0x7fffff) - (int32_t)(gh_u32_at(word) & 0x800000);
    float value = ldexpf((float)mantissa, (int8_t)word[3]);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(word, 4, 0, bits);
}

static void apply_filter(int filter, gh_bytes bytes, size_t stride)
{
    for (size_t at = 0; filter && at < bytes.size; at += filter == EXPONENTIAL ? 4 : stride) {
        if (filter == OCTAHEDRAL)
            unfold_octahedron(bytes.data + at, stride / 4);
        else if (filter == QUATERNION)
            complete_quaternion(bytes.data + at);
        else
            apply_exponent(bytes.data + at);
    }
}

/* The library asserts these. */
static bool layout_fits(int mode, int filter, size_t count, size_t stride)
{
    if (mode != ATTRIBUTES)
        return !filter && (stride == 2 || stride == 4) && (mode == INDICES || count % 3 == 0);
    if (filter == OCTAHEDRAL || filter == QUATERNION)
        return stride == 8 || (stride == 4 && filter == OCTAHEDRAL);
    return stride % 4 == 0;
}

gh_bytes gh_gltf_unpack_meshopt(gh_gltf *self, gh_node extension, gh_bytes packed)
{
    size_t count = gh_gltf_size(gh_required(extension, "count"));
    size_t stride = (size_t)gh_read_whole(gh_required(extension, "byteStride"), 4, 2, 256);
    int mode = gh_read_choice(gh_required(extension, "mode"), GH_NAMES("ATTRIBUTES", "TRIANGLES", "INDICES"), 0);
    int filter =
        gh_read_choice(gh_member(extension, "filter"), GH_NAMES("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"), 0);
    if (!layout_fits(mode, filter, count, stride))
        gh_node_fail(extension, "has %zu elements of %zu bytes, which its mode and filter do not allow", count, stride);
    if ((double)count * (double)stride > (double)packed.size * BEST_RATIO)
        gh_node_fail(extension, "is damaged: %zu bytes cannot hold %zu elements", packed.size, count);
    if (gh_gltf_failed(self))
        return (gh_bytes){0};
    gh_bytes out = {(uint8_t *)GH_NEW(&self->scratch, uint32_t, count * stride / 4 + 1), count * stride};
    if (!out.data)
        return (gh_bytes){0};
    int (*decode)(void *, size_t, size_t, const unsigned char *, size_t) =
        mode == ATTRIBUTES  ? meshopt_decodeVertexBuffer
        : mode == TRIANGLES ? meshopt_decodeIndexBuffer
                            : meshopt_decodeIndexSequence;
    if (decode(out.data, count, stride, packed.data, packed.size) != 0) {
        gh_node_fail(extension, "is damaged: meshoptimizer cannot decode its bytes");
        return (gh_bytes){0};
    }
    apply_filter(filter, out, stride);
    return out;
}
#else
gh_bytes gh_gltf_unpack_meshopt(gh_gltf *self, gh_node extension, gh_bytes packed)
{
    (void)self, (void)packed;
    gh_node_fail(extension, "needs meshoptimizer, which this goldenhour was built without; install "
                            "libmeshoptimizer-dev and build it again");
    return (gh_bytes){0};
}
#endif
