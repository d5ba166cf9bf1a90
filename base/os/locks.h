/* Locks on files, between processes. The system releases a lock when its holder dies. Anyone may still read a locked
 * file. */
#ifndef GH_OS_LOCKS_H
#define GH_OS_LOCKS_H

#include "base/os/files.h"

typedef enum {
    GH_LOCK_SHARED,
    GH_LOCK_EXCLUSIVE,
    GH_LOCK_CREATED /* exclusive, on a file that exists only to be locked */
} gh_lock_kind;

/* Waits for the lock. It fails with ENOENT if there is no such file. Some network file systems have no locks, and there
 * a shared lock succeeds without effect. gh_os_close releases it. */
gh_os_file gh_os_lock(const char *path, gh_lock_kind kind);

/* Releases a GH_LOCK_CREATED lock, and removes its file. */
void gh_os_unlock_and_remove(gh_os_file lock, const char *path);

/* Replaces the file at `to`, on which *lock is an exclusive lock or 0. No holder of a shared lock sees the file change.
 * The lock is released, even by a failure. */
bool gh_os_rename_over_lock(const char *from, const char *to, gh_os_file *lock);

/* Each system's part of gh_os_lock. By the time it returns, the path may name another file. */
gh_os_file gh_os_open_locked(const char *path, gh_lock_kind kind);

#endif
