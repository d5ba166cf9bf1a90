/* Meshes and textures, exactly as the frame has them. */
#include "ref/import/export/glb.h"

#include "image/png.h"

#include <string.h>

void gh_add_words(gh_buffer *out, const void *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + 4 * i, 4);
        gh_buffer_add(
            out, (uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)}, 4);
    }
}

/* For what was added to the binary chunk since `start`. */
static json_int_t add_view(gh_glb *self, size_t start, int target)
{
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength",
                             (json_int_t)(self->binary.bytes.count - start));
    if (target)
        gh_json_set(&view, "target", json_integer(target));
    gh_buffer_add(&self->binary, "\0\0\0", -self->binary.bytes.count % 4);
    return gh_glb_add(self, "bufferViews", view);
}

static json_t *accessor_of(gh_glb *self, const void *words, size_t count, size_t width, int type)
{
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t start = self->binary.bytes.count;
    gh_add_words(&self->binary, words, count * width);
    return json_pack("{sIsisIss}", "bufferView",
                     add_view(self, start, type == GLTF_FLOAT ? GLTF_ARRAY_BUFFER : GLTF_ELEMENT_ARRAY_BUFFER),
                     "componentType", type, "count", (json_int_t)count, "type", shapes[width - 1]);
}

static json_t *add_floats(gh_glb *self, const float *values, size_t count, size_t width)
{
    return json_integer(gh_glb_add(self, "accessors", accessor_of(self, values, count, width, GLTF_FLOAT)));
}

static json_t *add_positions(gh_glb *self, const gh_mesh_info *mesh)
{
    gh_box bounds = gh_box_empty();
    for (const float *p = mesh->positions; p < mesh->positions + 3 * mesh->vertex_count; p += 3)
        bounds = gh_box_with(bounds, gh_vec3(p[0], p[1], p[2]));
    json_t *accessor = accessor_of(self, mesh->positions, mesh->vertex_count, 3, GLTF_FLOAT);
    gh_json_set(&accessor, "min", gh_json_floats(bounds.min.raw, 3));
    gh_json_set(&accessor, "max", gh_json_floats(bounds.max.raw, 3));
    return json_integer(gh_glb_add(self, "accessors", accessor));
}

/* glTF wants unit normals, and has no way to say that only some faces are flat. A vertex without a normal is given that
 * of a face that uses it. Returns whether any had to change. */
static bool make_unit(const gh_mesh_info *mesh, vec3s *normals)
{
    const vec3s *positions = (const vec3s *)mesh->positions;
    bool changed = false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        changed |= !(fabsf(glms_vec3_norm(normals[i]) - 1) < 1e-4f);
    for (size_t i = 0; changed && i < 3 * mesh->triangle_count; i++) {
        const uint32_t *face = mesh->indices + i / 3 * 3;
        if (glms_vec3_eq(normals[mesh->indices[i]], 0))
            normals[mesh->indices[i]] = gh_face_normal(positions[face[0]], positions[face[1]], positions[face[2]]);
    }
    for (size_t i = 0; changed && i < mesh->vertex_count; i++) {
        float length = glms_vec3_norm(normals[i]);
        normals[i] = length > 1e-15f && isfinite(length) ? glms_vec3_divs(normals[i], length) : gh_vec3(0, 0, 1);
    }
    return changed;
}

static bool make_tangents_unit(vec4s *tangents, size_t count)
{
    bool changed = false;
    for (vec4s *tangent = tangents; tangent < tangents + count; tangent++) {
        if (fabsf(glms_vec3_norm(glms_vec3(*tangent)) - 1) < 1e-4f && fabsf(tangent->w) == 1)
            continue;
        vec3s unit = gh_unit_or_zero(glms_vec3(*tangent));
        *tangent = glms_vec4(glms_vec3_eq(unit, 0) ? gh_vec3(1, 0, 0) : unit, tangent->w < 0 ? -1 : 1);
        changed = true;
    }
    return changed;
}

static bool saturate(float *values, size_t count)
{
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        changed |= !(values[i] >= 0 && values[i] <= 1);
        values[i] = (float)gh_clamp(values[i], 0, 1);
    }
    return changed;
}

/* Where glTF forbids the true values, they go in an attribute of our own, beside the nearest that it allows. */
json_t *gh_glb_primitive(gh_glb *self, const gh_mesh_info *mesh)
{
    size_t count = mesh->vertex_count;
    gh_arena scratch = {0};
    float *allowed = GH_NEW(&scratch, float, 4 * count);
    json_t *attributes = allowed ? json_object() : NULL;
    gh_json_set(&attributes, "POSITION", add_positions(self, mesh));
    if (mesh->uvs)
        gh_json_set(&attributes, "TEXCOORD_0", add_floats(self, mesh->uvs, count, 2));
    if (mesh->normals && allowed) {
        if (make_unit(mesh, memcpy(allowed, mesh->normals, 3 * count * sizeof *allowed)))
            gh_json_set(&attributes, "_NORMAL", add_floats(self, mesh->normals, count, 3));
        gh_json_set(&attributes, "NORMAL", add_floats(self, allowed, count, 3));
    }
    if (mesh->second_uvs && !mesh->uvs)
        gh_json_set(&attributes, "TEXCOORD_0",
                    allowed ? add_floats(self, memset(allowed, 0, 2 * count * sizeof *allowed), count, 2) : NULL);
    if (mesh->second_uvs)
        gh_json_set(&attributes, "TEXCOORD_1", add_floats(self, mesh->second_uvs, count, 2));
    if (mesh->tangents && allowed) {
        if (make_tangents_unit(memcpy(allowed, mesh->tangents, 4 * count * sizeof *allowed), count))
            gh_json_set(&attributes, "_TANGENT", add_floats(self, mesh->tangents, count, 4));
        gh_json_set(&attributes, "TANGENT", add_floats(self, allowed, count, 4));
    }
    if (mesh->colors && allowed) {
        if (saturate(memcpy(allowed, mesh->colors, 4 * count * sizeof *allowed), 4 * count))
            gh_json_set(&attributes, "_COLOR", add_floats(self, mesh->colors, count, 4));
        gh_json_set(&attributes, "COLOR_0", add_floats(self, allowed, count, 4));
    }
    gh_arena_free(&scratch);
    json_t *indices = accessor_of(self, mesh->indices, 3 * mesh->triangle_count, 1, GLTF_UNSIGNED_INT);
    return json_pack("{sosI}", "attributes", attributes, "indices", gh_glb_add(self, "accessors", indices));
}

/* With 8 bits where that loses nothing. */
static gh_image *first_level(const gh_frame *frame, size_t index, gh_error *err)
{
    gh_image *image = gh_frame_texture_image(frame, index, 0, GH_PIXELS_16, err);
    for (size_t i = 0; image && i < 4 * gh_image_pixel_count(image); i++)
        if (gh_image_sample(image, i) % 257)
            return image;
    if (!image)
        return NULL;
    gh_image_free(image);
    return gh_frame_texture_image(frame, index, 0, GH_PIXELS_8, err);
}

/* Views of one texture share its image and its sampler. */
static bool add_view_of_earlier(gh_glb *self, size_t index)
{
    const gh_texture *const *sources = self->frame->description->texture_sources.items;
    for (size_t i = 0; i < index; i++) {
        if (sources[i]->levels->texels == sources[index]->levels->texels) {
            gh_glb_add(self, "textures", json_copy(json_array_get(json_object_get(self->root, "textures"), i)));
            return true;
        }
    }
    return false;
}

bool gh_glb_add_texture(gh_glb *self, size_t index, gh_error *err)
{
    if (add_view_of_earlier(self, index))
        return true;
    static const int filters[][2] = {{GLTF_LINEAR_MIPMAP_LINEAR, GLTF_NEAREST_MIPMAP_LINEAR},
                                     {GLTF_LINEAR_MIPMAP_NEAREST, GLTF_NEAREST_MIPMAP_NEAREST},
                                     {GLTF_LINEAR, GLTF_NEAREST}},
                     wraps[] = {GLTF_REPEAT, GLTF_CLAMP, GLTF_MIRROR};
    const gh_texture_info *info = gh_frame_texture_at(self->frame, index);
    gh_image *image = first_level(self->frame, index, err);
    gh_buffer png = {.arena = self->binary.arena};
    bool done = image && gh_png_encode(image, GH_PNG_FAST, &png, err);
    gh_image_free(image);
    if (!done)
        return false;
    size_t start = self->binary.bytes.count;
    gh_buffer_add(&self->binary, png.bytes.items, png.bytes.count);
    json_t *source = json_pack("{sIss}", "bufferView", add_view(self, start, 0), "mimeType", "image/png");
    json_t *sampler = json_pack("{sisisisi}", "magFilter", filters[GH_MIP_NONE][info->filters.mag], "minFilter",
                                filters[info->filters.mip][info->filters.min], "wrapS", wraps[info->wrap_u], "wrapT",
                                wraps[info->wrap_v]);
    json_int_t source_index = gh_glb_add(self, "images", source), sampler_index = gh_glb_add(self, "samplers", sampler);
    gh_glb_add(self, "textures", json_pack("{sIsI}", "source", source_index, "sampler", sampler_index));
    return true;
}
