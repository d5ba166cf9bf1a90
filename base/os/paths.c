#include "base/os/paths.h"

#include "base/os/system.h"

#include <string.h>

const char *gh_path_separators(void)
{
    return gh_os_is_windows() ? "/\\" : "/";
}

static bool has_drive(const char *path)
{
    char letter = (char)(*path | 0x20);
    return gh_os_is_windows() && letter >= 'a' && letter <= 'z' && path[1] == ':';
}

size_t gh_path_root_length(const char *path)
{
    const char *separators = gh_path_separators();
    if (has_drive(path))
        return 2 + strspn(path + 2, separators);
    size_t length = strspn(path, separators);
    bool is_share = gh_os_is_windows() && length == 2;
    for (int names = is_share ? 2 : 0; names > 0; names--) {
        length += strcspn(path + length, separators);
        length += strspn(path + length, separators);
    }
    return length;
}

const char *gh_path_name(const char *path)
{
    const char *name = has_drive(path) ? path + 2 : path, *separators = gh_path_separators();
    for (const char *separator; (separator = strpbrk(name, separators));)
        name = separator + 1;
    return name;
}
