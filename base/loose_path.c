#include "base/loose_path.h"

#include "base/accents.h"
#include "base/file.h"

#include <dirent.h>
#include <string.h>

/* In lower case, for ASCII and the letters of Latin-1. */
static int folded_at(const char *text, size_t at)
{
    uint8_t byte = (uint8_t)text[at];
    bool latin = at && (uint8_t)text[at - 1] == 0xc3 && byte < 0x9f && byte != 0x97;
    return latin || (byte >= 'A' && byte <= 'Z') ? byte | 0x20 : byte;
}

static bool are_alike(gh_arena *arena, const char *a, const char *b)
{
    if (!(a = gh_composed(arena, a)) || !(b = gh_composed(arena, b)))
        return false;
    for (size_t at = 0; folded_at(a, at) == folded_at(b, at); at++)
        if (!a[at])
            return true;
    return false;
}

/* `folder` is empty or ends in a slash. */
static const char *find_in(gh_arena *arena, const char *folder, const char *name)
{
    const char *found = gh_arena_format(arena, "%s%s", folder, name);
    if (!found || gh_path_exists(found))
        return found;
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return NULL;
    size_t alike = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (are_alike(arena, entry->d_name, name) && alike++ == 0)
            found = gh_arena_format(arena, "%s%s", folder, entry->d_name);
    closedir(listing);
    return alike == 1 ? found : NULL;
}

const char *gh_path_find_loosely(gh_arena *arena, const char *path)
{
    if (gh_path_exists(path))
        return path;
    const char *found = "";
    for (const char *rest = path + strspn(path, "/"); found && *rest; rest += strspn(rest, "/")) {
        size_t length = strcspn(rest, "/");
        const char *folder = rest == path ? "" : gh_arena_format(arena, "%s/", found);
        const char *name = gh_arena_text(arena, rest, length);
        found = folder && name ? find_in(arena, folder, name) : NULL;
        rest += length;
    }
    return found;
}
