#include "base/os/locks.h"
#include "base/os/node/imports.h"
#include "base/os/posix/descriptor.h"

static bool describe(const char *path, gh_os_file file, gh_os_status *out)
{
    int kind = gh_node_status(path, gh_descriptor_of(file), out);
    if (kind >= 0)
        out->kind = (gh_os_kind)kind;
    return gh_node_succeeded(kind);
}

bool gh_os_status_of(const char *path, gh_os_status *out)
{
    return describe(path, 0, out);
}

bool gh_os_file_status(gh_os_file file, gh_os_status *out)
{
    return describe(NULL, file, out);
}

bool gh_os_is_link(const char *path)
{
    return gh_node_is_link(path) > 0;
}

static gh_os_file opened(int descriptor)
{
    return gh_node_succeeded(descriptor) ? gh_file_of(descriptor) : 0;
}

gh_os_file gh_os_open(const char *path, gh_os_access access)
{
    return opened(gh_node_open(path, access));
}

bool gh_os_close(gh_os_file file)
{
    return gh_node_succeeded(gh_node_close(gh_descriptor_of(file)));
}

static bool counted(int result, size_t *count)
{
    *count = result < 0 ? 0 : (size_t)result;
    return gh_node_succeeded(result);
}

bool gh_os_read(gh_os_file file, void *data, size_t size, size_t *got)
{
    return counted(gh_node_read(gh_descriptor_of(file), -1, data, size), got);
}

bool gh_os_read_at(gh_os_file file, uint64_t offset, void *data, size_t size, size_t *got)
{
    return counted(gh_node_read(gh_descriptor_of(file), (double)offset, data, size), got);
}

bool gh_os_write(gh_os_file file, const void *data, size_t size)
{
    for (size_t written = 0, more; written < size; written += more)
        if (!counted(gh_node_write(gh_descriptor_of(file), (const char *)data + written, size - written), &more))
            return false;
    return true;
}

bool gh_os_sync(gh_os_file file)
{
    return gh_node_succeeded(gh_node_sync(gh_descriptor_of(file)));
}

bool gh_os_rename(const char *from, const char *to)
{
    return gh_node_succeeded(gh_node_rename(from, to));
}

bool gh_os_remove(const char *path)
{
    return gh_node_succeeded(gh_node_remove(path));
}

bool gh_os_make_folder(const char *path)
{
    return gh_node_succeeded(gh_node_make_folder(path));
}

bool gh_os_remove_folder(const char *path)
{
    return gh_node_succeeded(gh_node_remove_folder(path));
}

bool gh_os_make_unique_folder(char *path)
{
    return gh_node_succeeded(gh_node_make_unique_folder(path));
}

char *gh_os_list(const char *folder)
{
    return gh_node_text(gh_node_list(folder));
}

char *gh_os_real_path(const char *path)
{
    return gh_node_text(gh_node_real_path(path));
}

char *gh_os_temporary_folder(void)
{
    return gh_node_text(gh_node_temporary_folder());
}

gh_os_file gh_os_open_locked(const char *path, gh_lock_kind kind)
{
    return opened(gh_node_open_locked(path, kind == GH_LOCK_SHARED, kind == GH_LOCK_CREATED));
}
