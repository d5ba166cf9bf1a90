/* Files and folders. Paths are UTF-8. Links are followed, and bytes are never translated. */
#ifndef GH_OS_FILES_H
#define GH_OS_FILES_H

#include "base/os/errors.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { GH_OS_FILE, GH_OS_FOLDER, GH_OS_DEVICE /* or a pipe */ } gh_os_kind;

typedef struct {
    uint64_t size;
    uint64_t volume, number; /* together they identify the file, whatever its name */
    gh_os_kind kind;
} gh_os_status;

bool gh_os_status_of(const char *path, gh_os_status *out);
bool gh_os_is_link(const char *path);

/* 0 is no file. The programs that this one starts never inherit a file. */
typedef intptr_t gh_os_file;

typedef enum {
    GH_OS_READ,
    GH_OS_READ_AT_ONCE, /* does not wait for a pipe's writer */
    GH_OS_WRITE,        /* to a device or a pipe that exists */
    GH_OS_CREATE        /* fails with EEXIST if the path is taken */
} gh_os_access;

gh_os_file gh_os_open(const char *path, gh_os_access access);
bool gh_os_close(gh_os_file file);
bool gh_os_file_status(gh_os_file file, gh_os_status *out);

/* These may read less than `size`. *got is 0 only at the end of the file. */
bool gh_os_read(gh_os_file file, void *data, size_t size, size_t *got);
bool gh_os_read_at(gh_os_file file, uint64_t offset, void *data, size_t size, size_t *got);

/* Writes all of it. */
bool gh_os_write(gh_os_file file, const void *data, size_t size);

/* These wait until a file's bytes, or a folder's names, would survive a power cut. */
bool gh_os_sync(gh_os_file file);
void gh_os_sync_folder(const char *path);

/* Replaces any file at `to` in one step. */
bool gh_os_rename(const char *from, const char *to);
bool gh_os_remove(const char *path);

/* One level only. A folder must be empty to be removed. */
bool gh_os_make_folder(const char *path);
bool gh_os_remove_folder(const char *path);

/* The caller frees what the rest return. */

/* The names in a folder, in any order and without "." and "..". Each ends in a NUL, and an empty one ends the list. */
char *gh_os_list(const char *folder);

/* The absolute path of something that exists, with no links in it, and with '/' as its separator. */
char *gh_os_real_path(const char *path);

/* The folder for temporary files. TMPDIR names it on every system, if that is set. */
char *gh_os_temporary_folder(void);

/* Makes a private folder, after replacing the "XXXXXX" at the end of the path with a new name. */
bool gh_os_make_unique_folder(char *path);

#endif
