#include "base/file.h"

#include "base/bulk.h"
#include "base/os/system.h"

#include <stdlib.h>
#include <string.h>

static bool read_all(gh_arena *arena, gh_os_file file, const char *path, gh_bytes *out, gh_error *err)
{
    gh_os_status status;
    if (!gh_os_file_status(file, &status))
        return gh_fail_errno(err, path, "read");
    if (status.kind == GH_OS_FOLDER)
        return gh_fail_in(err, path, "is a folder; expected a file");
    /* A pipe has no size, and a file may grow, so read until the end in any case. */
    gh_bytes bytes = {0};
    for (size_t room = 0, wanted = (size_t)status.size + 1;; wanted = 2 * room) {
        if (status.size > GH_MAX_FILE_SIZE || bytes.size > GH_MAX_FILE_SIZE)
            return gh_fail_in(err, path, "is larger than the limit of %zu MiB", GH_MAX_FILE_SIZE >> 20);
        if (bytes.size == room) {
            room = wanted > GH_MAX_FILE_SIZE ? GH_MAX_FILE_SIZE + 1 : wanted;
            uint8_t *larger = gh_bulk_alloc(arena, room);
            if (!larger)
                return gh_fail_memory(err);
            bytes.data = bytes.size ? memcpy(larger, bytes.data, bytes.size) : larger;
        }
        size_t got;
        if (!gh_os_read(file, bytes.data + bytes.size, room - bytes.size, &got))
            return gh_fail_errno(err, path, "read");
        if (got == 0)
            break;
        bytes.size += got;
    }
    *out = bytes;
    return true;
}

bool gh_file_read(gh_arena *arena, const char *path, gh_bytes *out, gh_error *err)
{
    gh_os_file file = gh_os_open(path, GH_OS_READ);
    if (!file)
        return gh_fail_errno(err, path, "read");
    bool done = read_all(arena, file, path, out, err);
    gh_os_close(file);
    return done;
}

static bool write_beside(gh_arena *arena, const char *path, const void *data, size_t size, gh_write_care care,
                         gh_error *err)
{
    char *folder = gh_path_folder(arena, path), *temporary = NULL;
    if (!folder)
        return gh_fail_memory(err);
    if (*folder && !gh_folder_make(folder, err))
        return false;
    gh_os_file file = 0;
    for (int attempt = 0; !file; attempt++) {
        temporary = gh_arena_format(arena, "%s.goldenhour-%ld-%d.tmp", folder, gh_os_process_number(), attempt);
        if (!temporary)
            return gh_fail_memory(err);
        file = gh_os_open(temporary, GH_OS_CREATE);
        if (!file && errno != EEXIST)
            return gh_fail_errno(err, path, "write");
    }
    bool done = (gh_os_write(file, data, size) && (care == GH_WRITE_QUICK || gh_os_sync(file))) ||
                gh_fail_errno(err, path, "write");
    if (!gh_os_close(file) && done)
        done = gh_fail_errno(err, path, "write");
    if (done && !gh_os_rename(temporary, path))
        done = gh_fail_errno(err, path, "write");
    if (!done)
        gh_os_remove(temporary);
    return done;
}

static bool write_to_device(const char *path, const void *data, size_t size, gh_error *err)
{
    gh_os_file file = gh_os_open(path, GH_OS_WRITE);
    if (!file)
        return gh_fail_errno(err, path, "write");
    bool done = gh_os_write(file, data, size) || gh_fail_errno(err, path, "write");
    gh_os_close(file);
    return done;
}

bool gh_file_write(const char *path, const void *data, size_t size, gh_write_care care, gh_error *err)
{
    /* Renaming would put a file in the place of a device, a pipe or a link. */
    if (gh_path_exists(path) && !gh_path_is_file(path))
        return write_to_device(path, data, size, err);
    char *linked = gh_os_is_link(path) ? gh_os_real_path(path) : NULL;
    gh_arena arena = {0};
    bool done = write_beside(&arena, linked ? linked : path, data, size, care, err);
    free(linked);
    gh_arena_free(&arena);
    return done;
}

bool gh_file_write_buffer(const char *path, const gh_buffer *contents, gh_write_care care, gh_error *err)
{
    if (contents->arena->exhausted)
        return gh_fail_memory(err);
    return gh_file_write(path, contents->bytes.items, contents->bytes.count, care, err);
}

bool gh_path_exists(const char *path)
{
    return gh_os_status_of(path, &(gh_os_status){0});
}

bool gh_path_is_folder(const char *path)
{
    gh_os_status status;
    return gh_os_status_of(path, &status) && status.kind == GH_OS_FOLDER;
}

bool gh_path_is_file(const char *path)
{
    gh_os_status status;
    return gh_os_status_of(path, &status) && status.kind == GH_OS_FILE;
}

bool gh_paths_are_same(const char *a, const char *b)
{
    gh_os_status first, second;
    return gh_os_status_of(a, &first) && gh_os_status_of(b, &second) && first.volume == second.volume &&
           first.number == second.number;
}

bool gh_folder_make(const char *path, gh_error *err)
{
    if (gh_path_is_folder(path))
        return true;
    gh_arena arena = {0};
    char *partial = gh_arena_format(&arena, "%s/", path);
    bool done = partial || gh_fail_memory(err);
    char *slash = done ? partial + gh_path_root_length(partial) : NULL;
    for (; done && (slash = strpbrk(slash, gh_path_separators())); slash++) {
        char separator = *slash;
        *slash = 0;
        /* Look afterwards, since another process may make it at the same moment. */
        if (!gh_os_make_folder(partial)) {
            int reason = errno == EEXIST ? ENOTDIR : errno;
            if (!gh_path_is_folder(partial)) {
                errno = reason;
                done = gh_fail_errno(err, partial, "make the folder");
            }
        }
        *slash = separator;
    }
    gh_arena_free(&arena);
    return done;
}

const char *gh_path_extension(const char *path)
{
    const char *name = gh_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *gh_path_stem(gh_arena *arena, const char *path)
{
    const char *name = gh_path_name(path);
    return gh_arena_text(arena, name, (size_t)(gh_path_extension(name) - name));
}

char *gh_path_folder(gh_arena *arena, const char *path)
{
    return gh_arena_text(arena, path, (size_t)(gh_path_name(path) - path));
}

char *gh_path_beside(gh_arena *arena, const char *holder, const char *named)
{
    int folder_length = gh_path_root_length(named) ? 0 : (int)(gh_path_name(holder) - holder);
    char *path = gh_arena_format(arena, "%.*s%s", folder_length, holder, named);
    for (char *c = path ? path + folder_length : NULL; c && *c; c++)
        if (*c == '\\')
            *c = '/';
    return path;
}

char *gh_path_join(gh_arena *arena, const char *folder, const char *name)
{
    return gh_arena_format(arena, "%s%s%s", folder, *gh_path_name(folder) ? "/" : "", name);
}
