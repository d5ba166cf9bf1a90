#include "base/file.h"

#include "base/bulk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_all(gh_arena *arena, int descriptor, const char *path, gh_bytes *out, gh_error *err)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return gh_fail_errno(err, path, "read");
    if (S_ISDIR(status.st_mode))
        return gh_fail_in(err, path, "is a folder; expected a file");
    /* A pipe has no size, and a file may grow, so read until the end in any case. */
    gh_bytes bytes = {0};
    for (size_t room = 0, wanted = (size_t)status.st_size + 1;; wanted = 2 * room) {
        if ((size_t)status.st_size > GH_MAX_FILE_SIZE || bytes.size > GH_MAX_FILE_SIZE)
            return gh_fail_in(err, path, "is larger than the limit of %zu MiB", GH_MAX_FILE_SIZE >> 20);
        if (bytes.size == room) {
            room = wanted > GH_MAX_FILE_SIZE ? GH_MAX_FILE_SIZE + 1 : wanted;
            uint8_t *larger = gh_bulk_alloc(arena, room);
            if (!larger)
                return gh_fail_memory(err);
            bytes.data = bytes.size ? memcpy(larger, bytes.data, bytes.size) : larger;
        }
        ssize_t got = read(descriptor, bytes.data + bytes.size, room - bytes.size);
        if (got == 0)
            break;
        if (got > 0)
            bytes.size += (size_t)got;
        else if (errno != EINTR)
            return gh_fail_errno(err, path, "read");
    }
    *out = bytes;
    return true;
}

bool gh_file_read(gh_arena *arena, const char *path, gh_bytes *out, gh_error *err)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return gh_fail_errno(err, path, "read");
    bool done = read_all(arena, descriptor, path, out, err);
    close(descriptor);
    return done;
}

static bool write_all(int descriptor, const uint8_t *data, size_t size)
{
    for (size_t written = 0; written < size;) {
        ssize_t more = write(descriptor, data + written, size - written);
        if (more >= 0)
            written += (size_t)more;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool write_beside(gh_arena *arena, const char *path, const void *data, size_t size, gh_write_care care,
                         gh_error *err)
{
    char *folder = gh_path_folder(arena, path), *temporary = NULL;
    if (!folder)
        return gh_fail_memory(err);
    if (*folder && !gh_folder_make(folder, err))
        return false;
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; attempt++) {
        temporary = gh_arena_format(arena, "%s.goldenhour-%ld-%d.tmp", folder, (long)getpid(), attempt);
        if (!temporary)
            return gh_fail_memory(err);
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno != EEXIST)
            return gh_fail_errno(err, path, "write");
    }
    bool done = (write_all(descriptor, data, size) && (care == GH_WRITE_QUICK || fsync(descriptor) == 0)) ||
                gh_fail_errno(err, path, "write");
    if (close(descriptor) != 0 && done)
        done = gh_fail_errno(err, path, "write");
    if (done && rename(temporary, path) != 0)
        done = gh_fail_errno(err, path, "write");
    if (!done)
        unlink(temporary);
    return done;
}

static bool write_to_device(const char *path, const void *data, size_t size, gh_error *err)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return gh_fail_errno(err, path, "write");
    bool done = write_all(descriptor, data, size) || gh_fail_errno(err, path, "write");
    close(descriptor);
    return done;
}

bool gh_file_write(const char *path, const void *data, size_t size, gh_write_care care, gh_error *err)
{
    /* Renaming would put a file in the place of a device, a pipe or a link. */
    if (gh_path_exists(path) && !gh_path_is_file(path))
        return write_to_device(path, data, size, err);
    struct stat status;
    char *linked = lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? realpath(path, NULL) : NULL;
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
    return access(path, F_OK) == 0;
}

bool gh_path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool gh_path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool gh_paths_are_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool gh_folder_make(const char *path, gh_error *err)
{
    if (gh_path_is_folder(path))
        return true;
    gh_arena arena = {0};
    char *partial = gh_arena_format(&arena, "%s/", path);
    bool done = partial || gh_fail_memory(err);
    for (char *slash = partial; done && (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        /* Look afterwards, since another process may make it at the same moment. */
        if (mkdir(partial, 0777) != 0) {
            int reason = errno == EEXIST ? ENOTDIR : errno;
            if (!gh_path_is_folder(partial)) {
                errno = reason;
                done = gh_fail_errno(err, partial, "make the folder");
            }
        }
        *slash = '/';
    }
    gh_arena_free(&arena);
    return done;
}

const char *gh_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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
    int folder_length = *named == '/' ? 0 : (int)(gh_path_name(holder) - holder);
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
