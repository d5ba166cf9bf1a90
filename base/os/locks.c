#include "base/os/locks.h"

#include "base/os/system.h"

static bool is_still_at(gh_os_file file, const char *path)
{
    gh_os_status held, named;
    return gh_os_file_status(file, &held) && gh_os_status_of(path, &named) && held.number == named.number;
}

gh_os_file gh_os_lock(const char *path, gh_lock_kind kind)
{
    /* The last holder may have replaced or removed the file, and then the wait starts again. */
    for (gh_os_file file; (file = gh_os_open_locked(path, kind)); gh_os_close(file))
        if (is_still_at(file, path))
            return file;
    return 0;
}

static void release(gh_os_file *lock)
{
    int reason = errno;
    if (*lock)
        gh_os_close(*lock);
    *lock = 0;
    errno = reason;
}

/* Windows neither removes nor replaces a file that is locked, so there the lock goes first. If another process takes it
 * in between, the change fails, as it should. */

void gh_os_unlock_and_remove(gh_os_file lock, const char *path)
{
    if (gh_os_is_windows())
        release(&lock);
    gh_os_remove(path);
    release(&lock);
}

bool gh_os_rename_over_lock(const char *from, const char *to, gh_os_file *lock)
{
    enum { ATTEMPTS_ON_WINDOWS = 4 };
    for (int attempt = 1; gh_os_is_windows() && attempt < ATTEMPTS_ON_WINDOWS; attempt++) {
        release(lock);
        if (gh_os_rename(from, to))
            return true;
        *lock = gh_os_lock(to, GH_LOCK_EXCLUSIVE);
    }
    if (gh_os_is_windows())
        release(lock);
    bool done = gh_os_rename(from, to);
    release(lock);
    return done;
}
