/* A dat's sky into a folder with a scene in it. */
#include "ref/import/dat/importer.h"

#include "base/float_mode.h"
#include "base/overwrite.h"

#include "base/number.h"
#include <string.h>

#include <goldenhour/import.h>

enum { MOST_MADE = 256 << 20, MOST_FILES = 10000, SURFACE = 0x08 };

bool gh_import_is_sound(gh_importer *self)
{
    if (self->arena.exhausted)
        gh_dat_fail_memory(&self->dat);
    return !self->dat.failed;
}

bool gh_import_record(gh_importer *self, gh_arena *arena, uint32_t id, gh_record *out)
{
    if (gh_dat_record(&self->dat, arena, id, out))
        return id >> 24 == SURFACE || gh_record_bytes(out, 4);
    gh_warn(&self->assets, self->dat.path, "has no record 0x%08X, so that is left out", id);
    return false;
}

bool gh_import_may_make(gh_importer *self, size_t bytes)
{
    if ((self->bytes_made += bytes) > MOST_MADE || self->files.count >= MOST_FILES)
        gh_dat_fail(&self->dat, "its sky is past the limit of %d MiB in %d files", MOST_MADE >> 20, MOST_FILES);
    return gh_import_is_sound(self);
}

void gh_write_number(gh_buffer *out, const char *before, double value)
{
    gh_number_text number = {""};
    double read = NAN;
    float wanted = (float)gh_clamp(value, -1e30, 1e30) + 0.0f;
    for (int digits = 6; digits <= 9 && (float)read != wanted; digits++) {
        number = gh_number_spelled(wanted, digits);
        gh_parse_number(number.text, &read);
    }
    gh_buffer_format(out, "%s%s", before, number.text);
}

void gh_write_vector(gh_buffer *out, const char *before, vec3s value)
{
    gh_buffer_text(out, before);
    for (int c = 0; c < 3; c++)
        gh_write_number(out, c ? ", " : "[", value.raw[c]);
    gh_buffer_text(out, "]");
}

static void make_scene(gh_importer *self)
{
    gh_buffer scene = {.arena = &self->arena};
    gh_buffer_text(
        &scene,
        "{\n  \"format\": 1,\n  \"cameras\": {\n"
        "    \"east\": {\"position\": [96, 96, 2], \"look_at\": [196, 96, 42], \"fov\": 70},\n"
        "    \"west\": {\"position\": [96, 96, 2], \"look_at\": [-4, 96, 42], \"fov\": 70},\n"
        "    \"up\": {\"position\": [96, 96, 2], \"look_at\": [96, 96, 102], \"fov\": 120}\n  },\n"
        "  \"objects\": [{\"name\": \"ground\", \"mesh\": {\"box\": [5000, 5000, 1]}, \"position\": [0, 0, -1], "
        "\"material\": {\"color\": \"#66784c\"}}],\n");
    gh_import_region(self, &scene);
    gh_buffer_format(&scene, ",\n  \"materials\": {%s\n  }\n}\n", gh_buffer_string(&self->materials));
    GH_PUSH(&self->arena, self->files, (gh_dat_file){"scene.json", scene});
}

/* The scene comes last, so that it never names a file that is not there. */
static bool write_files(gh_importer *self, const char *folder, gh_error *err)
{
    const char *const inputs[] = {self->dat.path, NULL};
    GH_EACH (file, self->files) {
        const char *extension = gh_path_extension(file->path);
        gh_file_kind kind = strcmp(extension, ".json") == 0  ? GH_FILE_IMPORTED_SCENE
                            : strcmp(extension, ".png") == 0 ? GH_FILE_IMAGE
                                                             : GH_FILE_ANY;
        if (!gh_may_write(gh_path_join(&self->arena, folder, file->path), kind, inputs, err))
            return false;
    }
    GH_EACH (file, self->files)
        if (!gh_file_write_buffer(gh_path_join(&self->arena, folder, file->path), &file->contents, GH_WRITE_QUICK, err))
            return false;
    return true;
}

bool gh_import_dat(const char *path, const char *folder, gh_warning_handler *on_warning, void *user, gh_error *err)
{
    if (!*folder)
        return gh_fail(err, "the folder's name is empty; \".\" is this one");
    fenv_t callers = gh_float_mode_enter();
    gh_importer self = {.made = json_object()};
    self.assets = gh_assets_open(&self.arena, &self.warnings);
    self.materials.arena = &self.arena;
    bool opened = gh_dat_open(&self.dat, path, err);
    if (opened)
        make_scene(&self);
    bool done = opened && gh_import_is_sound(&self) && write_files(&self, folder, err);
    gh_float_mode_leave(&callers);
    for (size_t i = 0; done && on_warning && i < self.warnings.count; i++)
        on_warning(self.warnings.items[i], user);
    gh_dat_close(&self.dat);
    gh_assets_close(&self.assets);
    json_decref(self.made);
    gh_arena_free(&self.arena);
    return done;
}
