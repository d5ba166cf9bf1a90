/* Whole files in and out, and paths. */
#ifndef GH_BASE_FILE_H
#define GH_BASE_FILE_H

#include "base/buffer.h"
#include "base/os/files.h"
#include "base/os/paths.h"

#include <stdint.h>

#define GH_MAX_FILE_SIZE ((size_t)1 << 30)

typedef struct {
    uint8_t *data;
    size_t size;
} gh_bytes;

/* The bytes are followed by a NUL that `size` does not count. */
bool gh_file_read(gh_arena *arena, const char *path, gh_bytes *out, gh_error *err);

typedef enum {
    GH_WRITE_QUICK,  /* survives the death of the process */
    GH_WRITE_DURABLE /* and a power cut: for what cannot be made again */
} gh_write_care;

/* Makes the folders on the way, writes beside `path`, then renames: a failure leaves the old file as it was. */
bool gh_file_write(const char *path, const void *data, size_t size, gh_write_care care, gh_error *err);

/* The same, unless memory ran out while the buffer was built. */
bool gh_file_write_buffer(const char *path, const gh_buffer *contents, gh_write_care care, gh_error *err);

bool gh_path_exists(const char *path);
bool gh_path_is_folder(const char *path);
bool gh_path_is_file(const char *path); /* an ordinary one, and not a device or a pipe */
bool gh_folder_make(const char *path, gh_error *err);

/* Whether both exist and are one file, by whatever names. */
bool gh_paths_are_same(const char *a, const char *b);

/* From the name's last '.', or the empty end of the path. */
const char *gh_path_extension(const char *path);

/* The name without that; and all before the name, which is empty or ends in a separator. NULL when out of memory. */
char *gh_path_stem(gh_arena *arena, const char *path);
char *gh_path_folder(gh_arena *arena, const char *path);
/* The file that `named` means when `holder` names it. Backslashes count as separators. NULL when out of memory. */
char *gh_path_beside(gh_arena *arena, const char *holder, const char *named);

/* NULL when out of memory. */
char *gh_path_join(gh_arena *arena, const char *folder, const char *name);

#endif
