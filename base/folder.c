#include "base/folder.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

typedef struct visit {
    const char *path, *prefix;
    const struct visit *parent;
} visit;

static bool is_being_read(const visit *folder, const char *path)
{
    for (; folder; folder = folder->parent)
        if (gh_paths_are_same(folder->path, path))
            return true;
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): the system limits the length of a path */
static bool walk(gh_arena *arena, const visit *folder, gh_path_list *files, gh_error *err)
{
    char *names = gh_os_list(folder->path);
    if (!names)
        return gh_fail_errno(err, folder->path, "read the folder");
    bool done = true;
    for (const char *name = names; done && *name; name += strlen(name) + 1) {
        if (strncmp(name, "._", 2) == 0)
            continue;
        gh_arena scratch = {0};
        visit child = {.path = gh_path_join(&scratch, folder->path, name),
                       .prefix = gh_path_join(arena, folder->prefix, name),
                       .parent = folder};
        if (!child.path || !child.prefix)
            done = gh_fail_memory(err);
        else if (!gh_path_is_folder(child.path))
            done = GH_PUSH(arena, *files, child.prefix) || gh_fail_memory(err);
        else if (name[0] != '.' && !is_being_read(folder, child.path))
            done = walk(arena, &child, files, err);
        gh_arena_free(&scratch);
    }
    free(names);
    return done;
}

void gh_path_list_add(gh_arena *arena, gh_path_list *list, const char *path)
{
    const char *copy = path ? gh_arena_text(arena, path, strlen(path)) : NULL;
    if (!copy || !GH_RESERVE(arena, *list, 2))
        return;
    list->items[list->count++] = copy;
    list->items[list->count] = NULL;
}

int gh_compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool gh_folder_list(gh_arena *arena, const char *folder, gh_path_list *files, gh_error *err)
{
    *files = (gh_path_list){0};
    if (!walk(arena, &(visit){.path = folder, .prefix = ""}, files, err))
        return false;
    GH_SORT(*files, gh_compare_paths);
    return true;
}

void gh_folder_remove(const char *folder)
{
    char *names = gh_os_list(folder);
    if (!names)
        return;
    gh_arena arena = {0};
    for (const char *name = names; *name; name += strlen(name) + 1) {
        const char *path = gh_path_join(&arena, folder, name);
        if (path)
            gh_os_remove(path);
    }
    gh_arena_free(&arena);
    free(names);
    gh_os_remove_folder(folder);
}

char *gh_path_from(gh_arena *arena, const char *folder, const char *file)
{
    char *real_folder = gh_os_real_path(folder), *to = gh_os_real_path(file);
    const char *from = real_folder ? gh_path_join(arena, real_folder, "") : NULL;
    gh_buffer path = {.arena = arena};
    if (from && to) {
        size_t shared = 0;
        for (size_t i = 0; from[i] && from[i] == to[i]; i++)
            shared = from[i] == '/' ? i + 1 : shared;
        /* No relative path leads to another drive. */
        if (shared < gh_path_root_length(to))
            shared = 0;
        for (const char *c = from + shared; shared && *c; c++)
            gh_buffer_text(&path, *c == '/' ? "../" : "");
        gh_buffer_text(&path, to + shared);
    }
    free(real_folder);
    free(to);
    return arena->exhausted ? NULL : path.bytes.items;
}
