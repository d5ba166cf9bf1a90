/* Small glTF files, written by hand in the tests. */
#ifndef GH_TESTS_GLTF_H
#define GH_TESTS_GLTF_H

#include "tests/support/stage.h"

#include "base/names.h"

/* Accessors over one buffer. Those of start_gltf come first: 0 is a square from (0, 0, 0) to (1, 1, 0), as a fan facing
 * +Z, and 1 its UVs. */
typedef struct {
    gh_buffer bytes, views, accessors;
    int count;
} gltf_data;

/* Returns the index of the view, which is also that of the accessor. `fields` are the accessor's. */
static inline int add_accessor(gltf_data *data, const void *bytes, size_t size, int stride, const char *fields)
{
    const char *comma = data->count ? ", " : "";
    gh_buffer_format(&data->views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu%s}", comma,
                     data->bytes.bytes.count, size, stride ? text_of(", 'byteStride': %d", stride) : "");
    gh_buffer_format(&data->accessors, "%s{'bufferView': %d, %s}", comma, data->count, fields);
    gh_buffer_add(&data->bytes, bytes, size);
    return data->count++;
}

#define add_floats(data, type, count, ...)                                                    \
    add_accessor(data, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}), 0, \
                 "'componentType': 5126, 'type': '" type "', 'count': " #count)

static inline gltf_data start_gltf(void)
{
    gltf_data data = {{.arena = test_arena()}, {.arena = test_arena()}, {.arena = test_arena()}, 0};
    add_floats(&data, "VEC3", 4, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    add_floats(&data, "VEC2", 4, 0, 1, 1, 1, 1, 0, 0, 0);
    return data;
}

#define SQUARE "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'mode': 6"

/* Writes m.gltf and m.bin. */
static inline void write_gltf(const gltf_data *data, const char *rest)
{
    write_bytes("m.bin", data->bytes.bytes.items, data->bytes.bytes.count);
    write_json("m.gltf", text_of("{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'm.bin', 'byteLength': %zu}], "
                                 "'bufferViews': [%s], 'accessors': [%s], %s}",
                                 data->bytes.bytes.count, gh_buffer_string(&data->views),
                                 gh_buffer_string(&data->accessors), rest));
}

static inline json_t *info_of(const gh_scene *scene)
{
    return parse_json(keep(gh_scene_info_json(scene, NULL), free));
}

#endif
