#include "base/os/files.h"

#include "base/os/system.h"

void gh_os_sync_folder(const char *path)
{
    /* Windows cannot sync a folder. */
    gh_os_file folder = gh_os_is_windows() ? 0 : gh_os_open(path, GH_OS_READ);
    if (!folder)
        return;
    gh_os_sync(folder);
    gh_os_close(folder);
}
