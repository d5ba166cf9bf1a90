#include "base/loose_path.h"

#include "base/file.h"

#include <dirent.h>
#include <string.h>

/* Reads one letter in lower case, and its accent as the low byte of a combining mark plus 1. This covers Latin-1. */
static unsigned next_letter(const char **cursor)
{
    static const char plain[] = "aaaaaa-ceeeeiiii-nooooo--uuuuy--";
    static const uint8_t marks[32] = {0, 1, 2, 3, 8, 10, 0, 0x27, 0, 1, 2, 8, 0, 1, 2, 8,
                                      0, 3, 0, 1, 2, 3,  8, 0,    0, 0, 1, 2, 8, 1, 0, 0};
    const uint8_t *c = (const uint8_t *)*cursor;
    if (c[0] == 0xc3 && (c[1] & 0xc0) == 0x80 && plain[c[1] & 31] != '-') {
        *cursor += 2;
        return (unsigned)plain[c[1] & 31] | (marks[c[1] & 31] + 1u) << 8;
    }
    unsigned letter = c[0] >= 'A' && c[0] <= 'Z' ? c[0] | 0x20u : c[0];
    bool marked = c[0] && c[1] == 0xcc && (c[2] & 0xc0) == 0x80;
    *cursor += marked ? 3 : 1;
    return marked ? letter | ((c[2] & 0x3fu) + 1) << 8 : letter;
}

static bool are_alike(const char *a, const char *b)
{
    while (*a && *b)
        if (next_letter(&a) != next_letter(&b))
            return false;
    return !*a && !*b;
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
        if (are_alike(entry->d_name, name) && alike++ == 0)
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
