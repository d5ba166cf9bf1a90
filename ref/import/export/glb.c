/* frame.glb: its container, and a mesh and a material for each draw. */
#include "ref/import/export/glb.h"

#include "base/file.h"

#include <goldenhour/version.h>
#include <string.h>

json_int_t gh_glb_add(gh_glb *self, const char *list, json_t *value)
{
    if (!json_object_get(self->root, list))
        gh_json_set(&self->root, list, json_array());
    json_t *items = json_object_get(self->root, list);
    self->binary.arena->exhausted |= json_array_append_new(items, value) != 0;
    return (json_int_t)json_array_size(items) - 1;
}

json_t *gh_glb_extension(gh_glb *self, const char *name, json_t *value)
{
    size_t index;
    json_t *used;
    bool listed = false;
    json_array_foreach (json_object_get(self->root, "extensionsUsed"), index, used)
        listed |= strcmp(json_string_value(used), name) == 0;
    if (!listed)
        gh_glb_add(self, "extensionsUsed", json_string(name));
    return json_pack("{so}", name, value);
}

static json_t *texture_use(gh_glb *self, const gh_draw_info *draw, size_t texture)
{
    if (texture == GH_NO_TEXTURE || !gh_frame_mesh_at(self->frame, draw->mesh)->uvs)
        return json_null();
    json_t *use = json_pack("{sI}", "index", (json_int_t)texture);
    if (draw->uv_offset[0] != 0 || draw->uv_offset[1] != 0)
        gh_json_set(&use, "extensions",
                    gh_glb_extension(self, "KHR_texture_transform",
                                     json_pack("{so}", "offset", gh_json_floats(draw->uv_offset, 2))));
    return use;
}

static float in_linear_light(const gh_frame *frame, float channel)
{
    return frame->linear ? channel : (float)gh_srgb_decode(gh_min(channel, 1));
}

/* As near as glTF can say it; frame.json is exact. */
static json_t *material_of(gh_glb *self, const gh_draw_info *draw)
{
    vec4s color = {{[3] = draw->color[3]}};
    vec3s emission;
    for (int i = 0; i < 3; i++) {
        color.raw[i] = in_linear_light(self->frame, draw->color[i]);
        emission.raw[i] = in_linear_light(self->frame, draw->emission[i]);
    }
    json_t *material = json_pack("{s{sososisf}sssb}", "pbrMetallicRoughness", "baseColorFactor",
                                 gh_json_floats(glms_vec4_clamp(color, 0, 1).raw, 4), "baseColorTexture",
                                 texture_use(self, draw, draw->texture), "metallicFactor", 0, "roughnessFactor",
                                 1 - gh_pow(gh_min(2 * draw->gloss, 1), 1.0 / 3), "alphaMode",
                                 draw->blend != GH_BLEND_OPAQUE ? "BLEND"
                                 : draw->cutoff > 0             ? "MASK"
                                                                : "OPAQUE",
                                 "doubleSided", draw->double_sided);
    if (draw->blend == GH_BLEND_OPAQUE && draw->cutoff > 0)
        gh_json_set(&material, "alphaCutoff", gh_json_float(draw->cutoff));
    float strength = (float)gh_max(glms_vec3_max(emission), 1);
    if (glms_vec3_max(emission) > 0) {
        size_t texture = draw->emission_texture != GH_NO_TEXTURE ? draw->emission_texture : draw->texture;
        gh_json_set(&material, "emissiveFactor", gh_json_floats(glms_vec3_divs(emission, strength).raw, 3));
        gh_json_set(&material, "emissiveTexture", texture_use(self, draw, texture));
    }
    if (draw->unlit)
        gh_json_set(&material, "extensions", gh_glb_extension(self, "KHR_materials_unlit", json_object()));
    else if (strength > 1)
        gh_json_set(&material, "extensions",
                    gh_glb_extension(self, "KHR_materials_emissive_strength",
                                     json_pack("{so}", "emissiveStrength", gh_json_float(strength))));
    return material;
}

/* Draws of one mesh share its accessors. */
static void add_draws(gh_glb *self)
{
    const gh_description *described = self->frame->description;
    json_t *primitives = json_array();
    GH_EACH (mesh, described->meshes)
        gh_json_append(&primitives, gh_glb_primitive(self, mesh));
    GH_EACH (draw, described->draws) {
        json_t *primitive = json_copy(json_array_get(primitives, draw->mesh));
        gh_json_set(&primitive, "material", json_integer(gh_glb_add(self, "materials", material_of(self, draw))));
        gh_glb_add(self, "meshes", json_pack("{s[o]}", "primitives", primitive));
    }
    json_decref(primitives);
}

static void add_word(gh_buffer *out, size_t word)
{
    gh_add_words(out, &(uint32_t){(uint32_t)word}, 1);
}

static void add_chunk(gh_buffer *out, const char type[4], const gh_buffer *contents)
{
    add_word(out, contents->bytes.count);
    gh_buffer_add(out, type, 4);
    gh_buffer_add(out, contents->bytes.items, contents->bytes.count);
}

static bool pack(gh_glb *self, gh_buffer *out, gh_error *err)
{
    size_t binary_size = self->binary.bytes.count;
    if (binary_size)
        gh_glb_add(self, "buffers", json_pack("{sI}", "byteLength", (json_int_t)binary_size));
    gh_buffer text = {.arena = out->arena};
    gh_json_add_exactly(&text, self->root, 0);
    gh_buffer_add(&text, "   ", -text.bytes.count % 4);
    size_t size = GLB_HEADER + GLB_CHUNK_HEADER + text.bytes.count + (binary_size ? GLB_CHUNK_HEADER + binary_size : 0);
    if (size > GH_MAX_FILE_SIZE)
        return gh_fail(err, "the frame takes %zu MB, and an export holds at most %zu", size >> 20,
                       GH_MAX_FILE_SIZE >> 20);
    gh_buffer_text(out, "glTF");
    add_word(out, 2);
    add_word(out, size);
    add_chunk(out, "JSON", &text);
    if (binary_size)
        add_chunk(out, "BIN", &self->binary);
    return true;
}

bool gh_write_frame_glb(const gh_frame *frame, gh_buffer *out, gh_error *err)
{
    gh_glb self = {frame,
                   json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", "goldenhour " GH_VERSION),
                   {.arena = out->arena}};
    bool done = true;
    for (size_t i = 0; done && i < frame->description->textures.count; i++)
        done = gh_glb_add_texture(&self, i, err);
    add_draws(&self);
    gh_glb_add_scene(&self);
    done = done && pack(&self, out, err);
    json_decref(self.root);
    return done;
}
