/* An OBJ file for each mesh: one GfxObj, or a Setup that places several. */
#include "ref/import/dat/importer.h"

#include "base/compose.h"

#include <stdio.h>

enum { GFX_OBJ = 0x01, SETUP = 0x02 };

static void skip_list(gh_record *record, size_t item_size)
{
    gh_record_bytes(record, item_size * gh_record_count(record, item_size));
}

static mat4s read_frame(gh_record *record, vec3s scale)
{
    vec3s origin = gh_record_vector(record);
    double w = gh_record_f32(record);
    vec3s axis = gh_record_vector(record);
    return gh_compose((double[]){origin.x, origin.y, origin.z}, (double[]){axis.x, axis.y, axis.z, w},
                      (double[]){scale.x, scale.y, scale.z});
}

/* Leaves `frames` at the rest pose's, or else empty. */
static void read_placements(gh_record *record, size_t parts, gh_record *frames)
{
    enum { RESTING = 101, FRAME_SIZE = 28 };
    bool resting = false;
    for (size_t left = gh_record_count(record, 8); left > 0; left--) {
        uint32_t key = gh_record_u32(record);
        if (key == RESTING || (key == 0 && !resting))
            *frames = *record;
        resting |= key == RESTING;
        gh_record_bytes(record, FRAME_SIZE * parts);
        gh_record payload;
        for (size_t hooks = gh_record_count(record, 8); hooks > 0; hooks--)
            gh_import_hook(record, &payload);
    }
}

static void add_setup(gh_dat_obj *out, uint32_t id)
{
    enum { HAS_PARENTS = 1, HAS_SCALES = 2 };
    gh_arena scratch = {0};
    gh_record record, frames = {0};
    if (gh_import_record(out->importer, &scratch, id, &record)) {
        uint32_t flags = gh_record_u32(&record);
        size_t count = gh_record_count(&record, 4);
        gh_record ids = record;
        gh_record_bytes(&record, count * (flags & HAS_PARENTS ? 8 : 4));
        gh_record scales = record;
        gh_record_bytes(&record, flags & HAS_SCALES ? 12 * count : 0);
        skip_list(&record, 36); /* holding locations */
        skip_list(&record, 36); /* connection points */
        read_placements(&record, count, &frames);
        skip_list(&record, 20);       /* cylinders */
        skip_list(&record, 16);       /* spheres */
        gh_record_bytes(&record, 48); /* sizes and bounds */
        skip_list(&record, 48);       /* lights */
        gh_record_u32(&record);       /* the animation */
        out->mesh->script = gh_record_u32(&record);
        for (size_t i = 0; i < count && gh_import_is_sound(out->importer); i++) {
            vec3s scale = flags & HAS_SCALES ? gh_record_vector(&scales) : glms_vec3_one();
            mat4s transform = frames.dat ? read_frame(&frames, scale) : glms_scale_make(scale);
            gh_import_gfx_obj(out, gh_record_u32(&ids), transform);
        }
    }
    gh_arena_free(&scratch);
}

const gh_dat_mesh *gh_import_mesh(gh_importer *self, uint32_t id, float drop)
{
    static const gh_dat_mesh empty = {.json = "{\"positions\": [], \"triangles\": []}"};
    char path[48];
    snprintf(path, sizeof path, "meshes/0x%08X%s.obj", id, drop != 0 ? "-lowered" : "");
    gh_dat_mesh *mesh = gh_table_find(self->made, path);
    if (mesh)
        return mesh;
    mesh = id ? GH_NEW(&self->arena, gh_dat_mesh, 1) : NULL;
    if (!mesh)
        return &empty;
    *mesh = (gh_dat_mesh){.json = empty.json, .bounds = gh_box_empty()};
    gh_table_add(&self->arena, self->made, path, mesh);
    gh_dat_obj out = {.importer = self, .mesh = mesh, .text = {.arena = &self->arena}, .drop = drop};
    if (id >> 24 == SETUP)
        add_setup(&out, id);
    else if (id >> 24 == GFX_OBJ)
        gh_import_gfx_obj(&out, id, glms_mat4_identity());
    else
        gh_warn(&self->assets, self->dat.path, "0x%08X is not the id of a mesh, so that is left out", id);
    const char *json = out.material ? gh_arena_format(&self->arena, "\"%s\"", path) : NULL;
    if (json && GH_PUSH(&self->arena, self->files, (gh_dat_file){gh_arena_format(&self->arena, "%s", path), out.text}))
        mesh->json = json;
    return mesh;
}
