#include "base/overwrite.h"

#include "base/folder.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* A file is of a kind if it begins with `start`, and has `mark` in its text. Every release has written these. */
static const struct {
    const char *name, *start, *mark;
} kinds[] = {[GH_FILE_IMAGE] = {.name = "an image"},
             [GH_FILE_PLOT] = {"a gallery's plot", "<svg", ""},
             [GH_FILE_JUNIT] = {"a JUnit file of goldenhour's", "<?xml", "<testsuites name=\"goldenhour\""},
             [GH_FILE_SUMMARY] = {"a summary of goldenhour's", "### goldenhour ", ""},
             [GH_FILE_RESULTS] = {"goldenhour's results", "{", "\"counts\": {\"error\""},
             [GH_FILE_REPORT_PAGE] = {"a report of goldenhour's", "<!DOCTYPE", "<title>goldenhour report</title>"},
             [GH_FILE_GALLERY_PAGE] = {"a gallery of goldenhour's", "<!DOCTYPE", "</span>goldenhour</span>"},
             [GH_FILE_GALLERY_MARKDOWN] = {"a gallery of goldenhour's", "# ", "<summary>Numbers and commands"},
             [GH_FILE_SHOT_LIST] = {"a list of shots", "{\"scene\"", ""},
             [GH_FILE_EXPORT_INDEX] = {"an export of goldenhour's", "{", "\"gltf\": \"frame.glb\","},
             [GH_FILE_EXPORT_MODEL] = {"an export of goldenhour's", "glTF", "goldenhour "},
             [GH_FILE_IMPORTED_SCENE] = {"an imported scene", "{", "\"east\": {\"position\": [96, 96, 2]"}};

static bool starts_with(gh_bytes file, const char *start)
{
    return strncmp((const char *)file.data, start, strlen(start)) == 0;
}

static bool is_image(gh_bytes file)
{
    static const char *const signatures[] = {"\x89PNG", "\xff\xd8", "BM", "#?R", "P5", "P6", "Pf", "PF"};
    for (size_t i = 0; i < GH_COUNT(signatures); i++)
        if (starts_with(file, signatures[i]))
            return true;
    if (file.size >= 12 && memcmp(file.data + 8, "WEBP", 4) == 0)
        return true;
    /* TGA has no signature. Its second byte is a flag, and its third one of a few types. */
    return file.size >= 18 && file.data[1] <= 1 && (file.data[2] & ~8) >= 1 && (file.data[2] & ~8) <= 3;
}

static bool is_of_kind(gh_bytes file, gh_file_kind kind)
{
    if (kind == GH_FILE_IMAGE)
        return is_image(file);
    /* A GLB's JSON follows 20 bytes of header, which hold NULs. */
    size_t header = kind == GH_FILE_EXPORT_MODEL && file.size > 20 ? 20 : 0;
    const char *text = (const char *)file.data + header;
    if (kind == GH_FILE_GALLERY_PAGE && strstr(text, kinds[GH_FILE_REPORT_PAGE].mark))
        return false;
    return starts_with(file, kinds[kind].start) && strstr(text, kinds[kind].mark);
}

static bool lists(gh_arena *arena, const char *manifest, const char *file)
{
    const char *entry = gh_arena_format(arena, "{\"name\": \"%.*s\"", (int)(gh_path_extension(file) - file), file);
    manifest = gh_composed(arena, manifest);
    entry = gh_composed(arena, entry);
    return manifest && entry && strstr(manifest, entry);
}

/* Whether the manifest of a folder above the image lists it. A device's pictures are one folder down, in "@DEVICE". */
static bool is_golden(gh_arena *arena, const char *path)
{
    for (const char *name = gh_path_name(path);;) {
        const char *manifest = gh_arena_format(arena, "%.*smanifest.jsonl", (int)(name - path), path);
        const char *below = *name == '@' ? strchr(name, '/') : NULL;
        gh_bytes file;
        const char *text = manifest && gh_file_read(arena, manifest, &file, NULL) ? (const char *)file.data : NULL;
        if (text && (lists(arena, text, name) || (below && lists(arena, text, below + 1))))
            return true;
        if (name == path)
            return false;
        do
            name--;
        while (name > path && name[-1] != '/');
    }
}

static bool check(gh_arena *arena, const char *path, gh_file_kind kind, const char *const *inputs, gh_error *err)
{
    for (; inputs && *inputs; inputs++) {
        const char *way =
            kind == GH_FILE_IMAGE && gh_path_is_folder(*inputs) ? gh_path_from(arena, *inputs, path) : NULL;
        if (gh_paths_are_same(path, *inputs) || (way && strncmp(way, "../", 3) != 0 && !gh_path_root_length(way)))
            return gh_fail_in(err, path, "is one of this command's inputs; choose another output");
    }
    if (kind == GH_FILE_ANY)
        return true;
    gh_bytes file;
    if (!gh_file_read(arena, path, &file, err))
        return false;
    if (file.size && !is_of_kind(file, kind))
        return gh_fail_in(err, path, "exists, and is not %s; choose another output, or remove it", kinds[kind].name);
    char *real = kind == GH_FILE_IMAGE ? gh_os_real_path(path) : NULL;
    bool is_taken = real && strcmp(gh_path_extension(real), ".png") == 0 && is_golden(arena, real);
    free(real);
    if (is_taken)
        return gh_fail_in(err, path, "is a golden, which only approve may change; choose another output");
    return !arena->exhausted || gh_fail_memory(err);
}

bool gh_may_write(const char *path, gh_file_kind kind, const char *const *inputs, gh_error *err)
{
    if (!path)
        return gh_fail_memory(err);
    if (!gh_path_is_file(path))
        return true;
    gh_arena arena = {0};
    bool allowed = check(&arena, path, kind, inputs, err);
    gh_arena_free(&arena);
    return allowed;
}
