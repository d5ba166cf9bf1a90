/* What the parts of the glTF writer share. A NULL root, from a lack of memory, is reported at the end. */
#ifndef GH_IMPORT_EXPORT_GLB_H
#define GH_IMPORT_EXPORT_GLB_H

#include "base/json_write.h"
#include "ref/import/export/export.h"
#include "ref/import/export/field_json.h"
#include "ref/import/model/gltf_codes.h"

typedef struct {
    const gh_frame *frame;
    json_t *root;
    gh_buffer binary;
} gh_glb;

/* Appends to a list at the top of the file, which glTF wants absent if it is empty. Returns the index. */
json_int_t gh_glb_add(gh_glb *self, const char *list, json_t *value);

/* Returns a new reference to the glTF primitive, without a material. */
json_t *gh_glb_primitive(gh_glb *self, const gh_mesh_info *mesh);

json_t *gh_glb_material(gh_glb *self, const gh_draw_info *draw);

bool gh_glb_add_texture(gh_glb *self, size_t index, gh_error *err);

/* The nodes, the camera and the lights. */
void gh_glb_add_scene(gh_glb *self);

/* Records that the file uses it, and returns {name: value}. */
json_t *gh_glb_extension(gh_glb *self, const char *name, json_t *value);

#endif
