#include "golden/set/store.h"

#include "base/folder.h"
#include "base/loose_path.h"
#include "base/text.h"
#include "image/png.h"

#include <stdio.h>
#include <string.h>

static char *final_path(const gh_store *store, gh_arena *arena, const char *file)
{
    const char *path = gh_path_join_existing(arena, store->folder, gh_arena_format(arena, "%s.png", file));
    return path ? gh_arena_text(arena, path, strlen(path)) : NULL;
}

static const char *staged_path(const gh_store *store, gh_arena *arena, const char *file)
{
    return gh_arena_format(arena, "%s/%s", store->staging, gh_digest_text(file).hex);
}

/* Cuts a path down to its folder, in place. */
static const char *folder_of(char *path)
{
    path[gh_path_name(path) - path] = 0;
    return path;
}

const char *gh_store_image_path(const gh_store *store, gh_arena *arena, const char *file)
{
    const char *staged = store->pending ? staged_path(store, arena, file) : NULL;
    return staged && gh_path_exists(staged) ? staged : final_path(store, arena, file);
}

/* With `moving` false it only prepares, so that nothing is left that a full disk could refuse. */
static bool place_staged_images(const gh_store *store, const gh_manifest *manifest, bool moving, gh_error *err)
{
    bool done = true;
    for (size_t i = 0; i < manifest->count && done; i++) {
        gh_arena scratch = {0};
        const char *from = staged_path(store, &scratch, manifest->items[i].file);
        char *to = final_path(store, &scratch, manifest->items[i].file);
        if (!from || !to)
            done = gh_fail_memory(err);
        else if (gh_path_exists(from) && moving)
            done = gh_os_rename(from, to) || gh_fail_errno(err, to, "write");
        else if (gh_path_exists(from))
            done = gh_path_is_folder(to) ? gh_fail_in(err, to, "is a folder; expected an image")
                                         : gh_folder_make(folder_of(to), err);
        gh_arena_free(&scratch);
    }
    return done;
}

/* On a file system that ignores case, the path of a golden that is gone may be that of one which stays. */
static bool is_in_use(const gh_store *store, const char *file, const char *path, gh_arena *scratch)
{
    const char *folded = gh_case_folded(scratch, file);
    GH_EACH (entry, store->manifest) {
        const char *other = entry->hash_only ? NULL : gh_case_folded(scratch, entry->file);
        const char *twin =
            folded && other && strcmp(folded, other) == 0 ? final_path(store, scratch, entry->file) : NULL;
        if (twin && gh_paths_are_same(path, twin))
            return true;
    }
    return false;
}

/* Also removes the folders that this empties. */
static bool remove_image(const gh_store *store, const char *file, gh_arena *scratch, gh_error *err)
{
    char *path = final_path(store, scratch, file);
    bool in_use = path && is_in_use(store, file, path, scratch);
    if (!path || scratch->exhausted)
        return gh_fail_memory(err);
    if (!in_use && !gh_os_remove(path) && errno != ENOENT)
        return gh_fail_errno(err, path, "remove");
    for (const char *slash = file; (slash = strchr(slash, '/')); slash++) {
        *strrchr(path, '/') = 0;
        gh_os_remove_folder(path);
    }
    return true;
}

static bool remove_dropped_images(const gh_store *store, const gh_manifest *old, gh_error *err)
{
    GH_EACH (entry, *old) {
        const gh_entry *now = gh_entry_of_device(gh_manifest_find(&store->manifest, entry->name), entry->device);
        gh_arena scratch = {0};
        bool done = entry->hash_only || (now && !now->hash_only) || remove_image(store, entry->file, &scratch, err);
        gh_arena_free(&scratch);
        if (!done)
            return false;
    }
    return true;
}

/* The old manifest goes last, since it says which images are ours to remove. */
static bool finish_commit(gh_store *store, const gh_manifest *old, gh_error *err)
{
    if (!place_staged_images(store, &store->manifest, true, err) || !remove_dropped_images(store, old, err))
        return false;
    if (!gh_os_rename_over_lock(store->staged_manifest_path, store->manifest_path, &store->manifest_lock))
        return gh_fail_errno(err, store->manifest_path, "write");
    store->pending = false;
    gh_os_sync_folder(store->folder);
    return true;
}

/* Waits for a lock on the file. *out is 0 if there is no such file. */
static bool lock_file(const char *path, gh_lock_kind kind, gh_os_file *out, gh_error *err)
{
    *out = gh_os_lock(path, kind);
    return *out || errno == ENOENT || gh_fail_errno(err, path, "lock the golden set");
}

static bool take_locks(gh_store *store, bool writing, gh_error *err)
{
    if (!gh_path_is_folder(store->folder))
        return gh_fail_in(err, store->folder, "is not a folder; expected a golden set");
    if (!writing)
        return lock_file(store->manifest_path, GH_LOCK_SHARED, &store->manifest_lock, err);
    return lock_file(store->lock_path, GH_LOCK_CREATED, &store->writers_lock, err) &&
           lock_file(store->manifest_path, GH_LOCK_EXCLUSIVE, &store->manifest_lock, err);
}

static bool finish_interrupted(gh_store *store, gh_error *err)
{
    gh_manifest old = {0};
    if (gh_path_exists(store->manifest_path) && !gh_manifest_read(&store->arena, store->manifest_path, &old, err))
        return false;
    return finish_commit(store, &old, err) &&
           lock_file(store->manifest_path, GH_LOCK_EXCLUSIVE, &store->manifest_lock, err);
}

bool gh_store_open(gh_store *store, const char *folder, bool writing, gh_error *err)
{
    *store = (gh_store){.folder = folder};
    store->lock_path = gh_path_join(&store->arena, folder, ".lock");
    store->staging = gh_path_join(&store->arena, folder, ".staging");
    store->manifest_path = gh_path_join(&store->arena, folder, GH_MANIFEST_FILE);
    store->staged_manifest_path = gh_path_join(&store->arena, folder, ".staging/" GH_MANIFEST_FILE);
    if (store->arena.exhausted)
        return gh_fail_memory(err);
    if (!writing && !gh_path_exists(folder))
        return true;
    if ((writing && !gh_folder_make(folder, err)) || !take_locks(store, writing, err))
        return false;
    store->pending = gh_path_exists(store->staged_manifest_path);
    const char *path = store->pending ? store->staged_manifest_path : store->manifest_path;
    if (gh_path_exists(path) && !gh_manifest_read(&store->arena, path, &store->manifest, err))
        return false;
    store->writing = writing;
    if (writing && store->pending && !finish_interrupted(store, err))
        return false;
    if (writing)
        gh_folder_remove(store->staging);
    return true;
}

void gh_store_close(gh_store *store)
{
    if (store->writing && !store->pending)
        gh_folder_remove(store->staging);
    if (store->manifest_lock)
        gh_os_close(store->manifest_lock);
    if (store->writers_lock)
        gh_os_unlock_and_remove(store->writers_lock, store->lock_path);
    gh_arena_free(&store->arena);
}

bool gh_store_stage(gh_store *store, const char *file, const gh_image *image, gh_error *err)
{
    gh_arena scratch = {0};
    gh_buffer png = {.arena = &scratch};
    const char *path = staged_path(store, &scratch, file), *known_as = final_path(store, &scratch, file);
    bool done = gh_png_encode(image, GH_PNG_SMALL, &png, err) &&
                gh_file_write(path, png.bytes.items, png.bytes.count, GH_WRITE_DURABLE, err);
    if (!done && err && known_as)
        snprintf(err->file, sizeof err->file, "%s", known_as);
    gh_arena_free(&scratch);
    return done;
}

bool gh_store_commit(gh_store *store, gh_manifest manifest, gh_error *err)
{
    gh_buffer text = {.arena = &store->arena};
    gh_manifest_format(&manifest, &text);
    if (store->arena.exhausted)
        return gh_fail_memory(err);
    if (!place_staged_images(store, &manifest, false, err) ||
        !gh_file_write(store->staged_manifest_path, text.bytes.items, text.bytes.count, GH_WRITE_DURABLE, err))
        return false;
    gh_manifest old = store->manifest;
    store->manifest = manifest;
    store->pending = true;
    return finish_commit(store, &old, err);
}
