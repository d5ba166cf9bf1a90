/* A golden set on disk, which changes all at once or not at all.
 *
 * New images go to a hidden staging folder, and the new manifest last. Before that manifest exists, the old set is
 * untouched; once it does, it is the set, wherever its images still are. Moving them into place is then only tidying
 * up, which the next writer finishes if this one is killed.
 *
 * Locks are on files, since NFS keeps a lock on a folder to one machine. A writer locks ".lock", which keeps other
 * writers out, and then the manifest, which readers lock too. So a reader needs to create nothing. */
#ifndef GH_GOLDEN_STORE_H
#define GH_GOLDEN_STORE_H

#include "base/os/locks.h"
#include "golden/set/manifest.h"

typedef struct {
    gh_arena arena;
    const char *folder, *staging, *manifest_path, *staged_manifest_path, *lock_path;
    gh_os_file writers_lock, manifest_lock;
    bool writing, pending; /* pending: there is a staged manifest */
    gh_manifest manifest;
} gh_store;

/* Waits for the lock. A reader changes nothing, and finds a missing folder empty. Close it even if this fails; a zeroed
 * one may be closed too. */
bool gh_store_open(gh_store *store, const char *folder, bool writing, gh_error *err);

/* Discards whatever was staged and not committed. */
void gh_store_close(gh_store *store);

/* Where a golden's image is or would be. Here and below, `file` is an entry's. NULL when out of memory. */
const char *gh_store_image_path(const gh_store *store, gh_arena *arena, const char *file);

bool gh_store_stage(gh_store *store, const char *file, const gh_image *image, gh_error *err);

/* Makes `manifest` the set's, with the staged images. Images that only the old one listed are removed. */
bool gh_store_commit(gh_store *store, gh_manifest manifest, gh_error *err);

#endif
