/* A lock is a file held open, with others denied the right to write it. LockFileEx would stop even its holder from
 * reading the file by name, and the handles of those who wait would stop it from being replaced. */
#include "base/os/locks.h"

#include "base/os/windows/win32.h"

enum { POLL_MILLISECONDS = 10, MOST_DENIALS = 20 };

gh_os_file gh_os_open_locked(const char *path, gh_lock_kind kind)
{
    DWORD access = kind == GH_LOCK_SHARED ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE;
    /* Access is also denied for the moment in which the last holder is removing the file. */
    for (int denials = 0; denials < MOST_DENIALS; Sleep(POLL_MILLISECONDS)) {
        gh_os_file file =
            gh_win32_open(path, access, FILE_SHARE_READ, kind == GH_LOCK_CREATED ? OPEN_ALWAYS : OPEN_EXISTING);
        if (file || (errno != EBUSY && errno != EACCES))
            return file;
        denials = errno == EACCES ? denials + 1 : 0;
    }
    return 0;
}
