/* What the parts of the dat importer share. All that it makes stays in memory until the whole sky has been read. */
#ifndef GH_IMPORT_DAT_IMPORTER_H
#define GH_IMPORT_DAT_IMPORTER_H

#include "ref/import/dat/archive.h"
#include "ref/import/model/assets.h"

typedef struct {
    const char *path; /* within the output folder */
    gh_buffer contents;
} gh_dat_file;

typedef struct {
    const char *name, *tiled_name;
    const char *json; /* without its braces */
    vec3s color;      /* its average */
    bool adds, has_texture;
    bool declared[2]; /* among the scene's materials: clamped, and repeating */
} gh_dat_surface;

/* A GfxObj or a Setup. */
typedef struct {
    const char *json; /* a scene's value for "mesh" */
    gh_box bounds;
    const gh_dat_surface *surface; /* the first; may be NULL */
    uint32_t script;
} gh_dat_mesh;

typedef struct {
    gh_dat dat;
    gh_arena arena;
    gh_warnings warnings;
    gh_assets assets; /* for the warnings */
    json_t *made;     /* a table of meshes and surfaces */
    GH_LIST(gh_dat_file) files;
    size_t bytes_made, emitters;
    gh_buffer materials;
} gh_importer;

/* False after any failure, a lack of memory included. */
bool gh_import_is_sound(gh_importer *self);

/* Like gh_dat_record, but it warns of one that is missing, and moves past the id that most records begin with. */
bool gh_import_record(gh_importer *self, gh_arena *arena, uint32_t id, gh_record *out);

/* Counts what is about to be made against the limit. */
bool gh_import_may_make(gh_importer *self, size_t bytes);

/* The shortest text that reads back as the same float, whatever the locale, after `before`. */
void gh_write_number(gh_buffer *out, const char *before, double value);
void gh_write_vector(gh_buffer *out, const char *before, vec3s value);

/* Appends the members of the scene from "figures" to "sky". */
void gh_import_region(gh_importer *self, gh_buffer *out);

/* Never NULL: what is missing has no faces. `drop` lowers it. */
const gh_dat_mesh *gh_import_mesh(gh_importer *self, uint32_t id, float drop);

/* A mesh's file, as it is written. */
typedef struct {
    gh_importer *importer;
    gh_dat_mesh *mesh;
    gh_buffer text;
    const char *material; /* in use */
    float drop;
} gh_dat_obj;

void gh_import_gfx_obj(gh_dat_obj *out, uint32_t id, mat4s transform);

/* NULL when it is missing. */
gh_dat_surface *gh_import_surface(gh_importer *self, uint32_t id);

/* The name of its material in the scene. */
const char *gh_import_material(gh_importer *self, gh_dat_surface *surface, bool repeats);

/* A RenderSurface, from after its id. `palette` may be 0 for its own. NULL after a failure or a warning. */
gh_image *gh_import_pixels(gh_importer *self, gh_record *record, uint32_t palette, bool clips);

/* Moves past one hook of a script or a placement. Returns its type, and leaves its payload in `payload`. */
uint32_t gh_import_hook(gh_record *record, gh_record *payload);

typedef GH_LIST(const char *) gh_dat_emitters;

/* The emitters that a script starts, each as a scene's value for "emitter". */
gh_dat_emitters gh_import_emitters(gh_importer *self, uint32_t script);

#endif
