#include "tests/fuzz/parsers.h"

#include "base/folder.h"
#include "base/names.h"
#include "base/text.h"
#include "golden/set/manifest.h"
#include "golden/state/dump.h"

#include <goldenhour/goldenhour.h>
#include <stdlib.h>
#include <string.h>

static bool put(const char *path, gh_bytes bytes, gh_error *err)
{
    return gh_file_write(path, bytes.data, bytes.size, GH_WRITE_QUICK, err);
}

bool prepare_parsers(gh_error *err)
{
    static const char *const files[][2] = {
        {"a.ppm", "P6 2 1 255\nabcxyz"},
        {"a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl glass\nf 1 2 3 4\no car\nusemtl "
                  "headlight\nf 3 2 1\n"},
        {"a.mtl", "newmtl glass\nKd 0 0 1\n"},
        {"a.json", "{\"materials\": {\"shared\": {}}, \"include\": []}"},
        {"obj.json", "{\"objects\": [{\"mesh\": \"input.obj\"}]}"},
        {"rest.json", "{\"objects\": [{\"mesh\": \"input.gltf\", \"lights\": \"all\"}]}"},
        {"posed.json", "{\"objects\": [{\"mesh\": \"input.gltf\", \"pose\": {\"seconds\": 0.4}}]}"}};
    for (size_t i = 0; i < GH_COUNT(files); i++)
        if (!gh_file_write(files[i][0], files[i][1], strlen(files[i][1]), GH_WRITE_QUICK, err))
            return false;
    return true;
}

static bool loads(const char *path, gh_error *err)
{
    gh_scene *scene = gh_scene_load(path, err);
    if (scene)
        free(gh_scene_info_json(scene, err));
    gh_scene_free(scene);
    return scene;
}

static bool scene(gh_arena *arena, gh_bytes input, gh_error *err)
{
    (void)arena;
    return put("input.json", input, err) && loads("input.json", err);
}

static bool gltf(gh_arena *arena, gh_bytes input, gh_error *err)
{
    (void)arena;
    return put("input.gltf", input, err) && (loads("posed.json", err) || loads("rest.json", err));
}

/* The two formats share no keyword, so one text serves as both. */
static bool obj(gh_arena *arena, gh_bytes input, gh_error *err)
{
    (void)arena;
    return put("input.obj", input, err) && put("input.mtl", input, err) && loads("obj.json", err);
}

static bool manifest(gh_arena *arena, gh_bytes input, gh_error *err)
{
    gh_manifest entries = {0};
    gh_buffer again = {.arena = arena};
    if (!put("input.jsonl", input, err) || !gh_manifest_read(arena, "input.jsonl", &entries, err))
        return false;
    /* What we write of it must read back. */
    size_t count = entries.count;
    gh_manifest_format(&entries, &again);
    if (!gh_file_write("input.jsonl", again.bytes.items, again.bytes.count, GH_WRITE_QUICK, err) ||
        !gh_manifest_read(arena, "input.jsonl", &entries, err) || entries.count != count)
        abort();
    return true;
}

static bool csv(gh_arena *arena, gh_bytes input, gh_error *err)
{
    gh_dump dump = {.path = "input.csv"};
    char *text;
    if (!put(dump.path, input, err) || !gh_text_read(arena, dump.path, &text, err) ||
        !(gh_dump_is_json(text) ? gh_dump_from_json(arena, text, &dump, err)
                                : gh_dump_from_csv(arena, text, &dump, err)))
        return false;
    double number;
    GH_EACH (row, dump.rows)
        GH_EACH (cell, row->cells)
            gh_cell_number(&dump, row, cell, &number, err);
    return true;
}

/* Whatever is imported must load. */
static bool dat(gh_arena *arena, gh_bytes input, gh_error *err)
{
    (void)arena;
    if (!put("input.dat", input, err) || !gh_import_dat("input.dat", "imported", NULL, NULL, err))
        return false;
    if (!loads("imported/scene.json", err) && err->code != GH_ERROR_MEMORY)
        abort();
    for (const char *const *folder = GH_NAMES("imported/meshes", "imported/textures"); *folder; folder++)
        gh_folder_remove(*folder);
    return true;
}

const parser parsers[] = {{"dat", dat, false},
                          {"scene", scene, true},
                          {"gltf", gltf, true},
                          {"obj", obj, true},
                          {"manifest", manifest, false},
                          {"csv", csv, false},
                          {0}};
