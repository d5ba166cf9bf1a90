#include "base/loose_path.h"

#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool are_alike(gh_arena *arena, const char *a, const char *b)
{
    a = gh_case_folded(arena, a);
    b = gh_case_folded(arena, b);
    return a && b && strcmp(a, b) == 0;
}

/* `folder` is empty or ends in a slash. */
static const char *find_in(gh_arena *arena, const char *folder, const char *name)
{
    const char *found = gh_arena_format(arena, "%s%s", folder, name);
    if (!found || gh_path_exists(found))
        return found;
    char *listing = gh_os_list(*folder ? folder : ".");
    if (!listing)
        return NULL;
    const char *from_windows = gh_text_from_windows_1252(arena, (const uint8_t *)name, strlen(name));
    size_t alike = 0;
    for (const char *entry = listing; *entry; entry += strlen(entry) + 1)
        if ((are_alike(arena, entry, name) || are_alike(arena, entry, from_windows)) && alike++ == 0)
            found = gh_arena_format(arena, "%s%s", folder, entry);
    free(listing);
    return alike == 1 ? found : NULL;
}

const char *gh_path_find_loosely(gh_arena *arena, const char *path)
{
    if (gh_path_exists(path))
        return path;
    const char *first = path + gh_path_root_length(path), *separators = gh_path_separators();
    const char *found = gh_arena_text(arena, path, (size_t)(first - path));
    for (const char *rest = first; found && *rest; rest += strspn(rest, separators)) {
        size_t length = strcspn(rest, separators);
        const char *folder = rest == first ? found : gh_arena_format(arena, "%s/", found);
        const char *name = gh_arena_text(arena, rest, length);
        found = folder && name ? find_in(arena, folder, name) : NULL;
        rest += length;
    }
    return found;
}

/* A folder may be there in both spellings, with the file in either. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each part of a path that exists */
static const char *find_spelling(gh_arena *arena, const char *folder, const char *name)
{
    size_t length = strcspn(name, "/");
    const char *part = gh_arena_text(arena, name, length);
    const char *spellings[] = {gh_composed(arena, part), gh_decomposed(arena, part)};
    if (!spellings[0] || !spellings[1])
        return NULL;
    for (int i = 0; i < (strcmp(spellings[0], spellings[1]) == 0 ? 1 : 2); i++) {
        const char *path = gh_path_join(arena, folder, spellings[i]);
        if (!path || !gh_path_exists(path))
            continue;
        const char *found = name[length] ? find_spelling(arena, path, name + length + 1) : path;
        if (found)
            return found;
    }
    return NULL;
}

const char *gh_path_join_existing(gh_arena *arena, const char *folder, const char *name)
{
    const char *path = name ? gh_path_join(arena, folder, name) : NULL;
    const char *found = path && !gh_path_exists(path) ? find_spelling(arena, folder, name) : NULL;
    return found ? found : path;
}
