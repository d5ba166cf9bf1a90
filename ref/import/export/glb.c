/* frame.glb: its container, and a mesh for each draw. */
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

/* Draws of one mesh share its accessors. */
static void add_draws(gh_glb *self)
{
    const gh_description *described = self->frame->description;
    json_t *primitives = json_array();
    GH_EACH (mesh, described->meshes)
        gh_json_append(&primitives, gh_glb_primitive(self, mesh));
    GH_EACH (draw, described->draws) {
        json_t *primitive = json_copy(json_array_get(primitives, draw->mesh));
        gh_json_set(&primitive, "material", json_integer(gh_glb_add(self, "materials", gh_glb_material(self, draw))));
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
    gh_glb self = {.frame = frame,
                   .root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", "goldenhour " GH_VERSION),
                   .binary = {.arena = out->arena}};
    bool done = true;
    for (size_t i = 0; done && i < frame->description->textures.count; i++)
        done = gh_glb_add_texture(&self, i, err);
    add_draws(&self);
    gh_glb_add_scene(&self);
    done = done && pack(&self, out, err);
    json_decref(self.root);
    return done;
}
