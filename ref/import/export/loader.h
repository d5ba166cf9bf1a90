/* What the parts of the export reader share. Errors stick to the documents. */
#ifndef GH_IMPORT_EXPORT_LOADER_H
#define GH_IMPORT_EXPORT_LOADER_H

#include "ref/frame/builder.h"
#include "ref/import/export/export.h"
#include "ref/import/export/field_json.h"
#include "ref/import/model/gltf.h"

typedef struct {
    gh_frame *frame;
    gh_struct_reader fields;
    gh_node root;
    gh_assets assets;
    gh_gltf gltf;
} gh_export_loader;

/* From the list "draws" and the glTF file's meshes and textures. */
void gh_load_draws(gh_export_loader *self, gh_node draws);

/* For an export without that list: from the glTF file's scene and materials. */
void gh_load_gltf_scene(gh_export_loader *self);

/* NULL when the index is absent or wrong. */
const gh_texture *gh_load_texture(void *loader, gh_node index, bool is_data);

void gh_load_weathering(gh_export_loader *self, gh_node node);

#endif
