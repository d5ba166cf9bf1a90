#include "golden/export/sources.h"

#include "base/folder.h"
#include "base/text.h"

#include <goldenhour/frame.h>
#include <string.h>

#define INDEX "frame.json"

/* Without a slash at the end. */
static const char *folder_of(gh_arena *arena, const char *path)
{
    size_t length = (size_t)(gh_path_name(path) - path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length ? gh_arena_text(arena, path, length) : ".";
}

/* A folder such as "." or ".." is replaced by its real path, which ends in its name. */
static const char *named_folder_of(gh_arena *arena, const char *path)
{
    const char *folder = path ? folder_of(arena, path) : NULL;
    if (!folder || strspn(gh_path_name(folder), ".") < strlen(gh_path_name(folder)))
        return folder;
    const char *real = gh_path_from(arena, "/", folder);
    return real ? gh_arena_format(arena, "/%s", real) : folder;
}

static const char *last_part(gh_arena *arena, const char *path)
{
    return path ? gh_composed(arena, gh_path_name(path)) : NULL;
}

gh_shot_source gh_shot_source_at(gh_arena *arena, const char *file)
{
    gh_shot_source source = {.path = file, .file = file};
    if (!gh_is_export(file)) {
        source.group = gh_composed(arena, gh_path_stem(arena, file));
        return source;
    }
    const char *own;
    if (strcmp(gh_path_name(file), INDEX) == 0) {
        source.path = folder_of(arena, file);
        own = named_folder_of(arena, file);
    } else {
        own = gh_arena_format(arena, "%.*s", (int)(strlen(file) - strlen("." INDEX)), file);
    }
    source.shot = last_part(arena, own);
    source.group = last_part(arena, named_folder_of(arena, own));
    return source;
}

static bool list_exports(gh_arena *arena, const char *folder, gh_shot_sources *out, gh_error *err)
{
    gh_path_list files;
    if (!gh_folder_list(arena, folder, &files, err))
        return false;
    size_t before = out->count;
    GH_EACH (file, files) {
        const char *path = gh_path_join(arena, folder, *file);
        if (!path)
            return gh_fail_memory(err);
        if (gh_is_export(path))
            GH_PUSH(arena, *out, gh_shot_source_at(arena, path));
    }
    return out->count > before ||
           gh_fail_in(err, folder, "is a folder with no export in it; expected scene files, or exports");
}

bool gh_list_shot_sources(gh_arena *arena, const char *const *paths, size_t count, gh_shot_sources *out, gh_error *err)
{
    *out = (gh_shot_sources){0};
    for (size_t i = 0; i < count; i++) {
        if (!gh_path_is_folder(paths[i]))
            GH_PUSH(arena, *out, gh_shot_source_at(arena, paths[i]));
        else if (!list_exports(arena, paths[i], out, err))
            return false;
    }
    return !arena->exhausted || gh_fail_memory(err);
}
