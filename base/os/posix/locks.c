#include "base/os/posix/features.h"

#include "base/os/locks.h"
#include "base/os/posix/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>

static bool is_still_at(gh_os_file file, const char *path)
{
    gh_os_status held, named;
    return gh_os_file_status(file, &held) && gh_os_status_of(path, &named) && held.number == named.number;
}

static void close_keeping_errno(gh_os_file file)
{
    int reason = errno;
    gh_os_close(file);
    errno = reason;
}

gh_os_file gh_os_lock(const char *path, gh_lock_kind kind)
{
    /* NFS needs a file that is open for writing to lock it exclusively. */
    static const int flags[] = {
        [GH_LOCK_SHARED] = O_RDONLY, [GH_LOCK_EXCLUSIVE] = O_RDWR, [GH_LOCK_CREATED] = O_WRONLY | O_CREAT};
    /* The last holder may have replaced or removed the file, and then the wait starts again. */
    for (gh_os_file file; (file = gh_file_of(open(path, flags[kind] | O_CLOEXEC, 0666))); gh_os_close(file)) {
        int status;
        do
            status = flock(gh_descriptor_of(file), kind == GH_LOCK_SHARED ? LOCK_SH : LOCK_EX);
        while (status != 0 && errno == EINTR);
        if (status != 0 && kind != GH_LOCK_SHARED) {
            close_keeping_errno(file);
            return 0;
        }
        if (is_still_at(file, path))
            return file;
    }
    return 0;
}

void gh_os_unlock_and_remove(gh_os_file lock, const char *path)
{
    gh_os_remove(path);
    gh_os_close(lock);
}

bool gh_os_rename_over_lock(const char *from, const char *to, gh_os_file *lock)
{
    bool done = gh_os_rename(from, to);
    if (*lock)
        close_keeping_errno(*lock);
    *lock = 0;
    return done;
}
