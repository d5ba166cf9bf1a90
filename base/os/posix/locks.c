#include "base/os/posix/features.h"

#include "base/os/locks.h"
#include "base/os/posix/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

gh_os_file gh_os_open_locked(const char *path, gh_lock_kind kind)
{
    /* NFS needs a file that is open for writing to lock it exclusively. */
    static const int flags[] = {
        [GH_LOCK_SHARED] = O_RDONLY, [GH_LOCK_EXCLUSIVE] = O_RDWR, [GH_LOCK_CREATED] = O_WRONLY | O_CREAT};
    int descriptor = open(path, flags[kind] | O_CLOEXEC, 0666), status;
    if (descriptor < 0)
        return 0;
    do
        status = flock(descriptor, kind == GH_LOCK_SHARED ? LOCK_SH : LOCK_EX);
    while (status != 0 && errno == EINTR);
    if (status == 0 || kind == GH_LOCK_SHARED)
        return gh_file_of(descriptor);
    int reason = errno;
    close(descriptor);
    errno = reason;
    return 0;
}
