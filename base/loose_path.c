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
