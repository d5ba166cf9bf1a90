#include "base/os/posix/features.h"

#include "base/os/listing.h"
#include "base/os/posix/descriptor.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool describe(int result, const struct stat *status, gh_os_status *out)
{
    if (result != 0)
        return false;
    *out = (gh_os_status){.size = (uint64_t)status->st_size,
                          .volume = (uint64_t)status->st_dev,
                          .number = status->st_ino,
                          .kind = S_ISREG(status->st_mode)   ? GH_OS_FILE
                                  : S_ISDIR(status->st_mode) ? GH_OS_FOLDER
                                                             : GH_OS_DEVICE};
    return true;
}

bool gh_os_status_of(const char *path, gh_os_status *out)
{
    struct stat status;
    return describe(stat(path, &status), &status, out);
}

bool gh_os_file_status(gh_os_file file, gh_os_status *out)
{
    struct stat status;
    return describe(fstat(gh_descriptor_of(file), &status), &status, out);
}

bool gh_os_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

gh_os_file gh_os_open(const char *path, gh_os_access access)
{
    static const int flags[] = {[GH_OS_READ] = O_RDONLY,
                                [GH_OS_READ_AT_ONCE] = O_RDONLY | O_NONBLOCK,
                                [GH_OS_WRITE] = O_WRONLY,
                                [GH_OS_CREATE] = O_WRONLY | O_CREAT | O_EXCL};
    return gh_file_of(open(path, flags[access] | O_CLOEXEC, 0666));
}

bool gh_os_close(gh_os_file file)
{
    return close(gh_descriptor_of(file)) == 0;
}

/* A negative offset means the file's own position. */
static bool read_some(gh_os_file file, off_t offset, void *data, size_t size, size_t *got)
{
    int descriptor = gh_descriptor_of(file);
    ssize_t result;
    do
        result = offset < 0 ? read(descriptor, data, size) : pread(descriptor, data, size, offset);
    while (result < 0 && errno == EINTR);
    *got = result < 0 ? 0 : (size_t)result;
    return result >= 0;
}

bool gh_os_read(gh_os_file file, void *data, size_t size, size_t *got)
{
    return read_some(file, -1, data, size, got);
}

bool gh_os_read_at(gh_os_file file, uint64_t offset, void *data, size_t size, size_t *got)
{
    return read_some(file, (off_t)offset, data, size, got);
}

bool gh_os_write(gh_os_file file, const void *data, size_t size)
{
    for (size_t written = 0; written < size;) {
        ssize_t more = write(gh_descriptor_of(file), (const char *)data + written, size - written);
        if (more >= 0)
            written += (size_t)more;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool gh_os_sync(gh_os_file file)
{
    return fsync(gh_descriptor_of(file)) == 0;
}

bool gh_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool gh_os_remove(const char *path)
{
    return unlink(path) == 0;
}

bool gh_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool gh_os_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

char *gh_os_list(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return NULL;
    gh_listing list = {0};
    const struct dirent *entry;
    int failure;
    do {
        errno = 0;
        entry = readdir(entries);
        failure = entry ? 0 : errno;
    } while (gh_listing_add(&list, entry ? entry->d_name : "") && entry);
    closedir(entries);
    if (list.names && !failure)
        return list.names;
    /* A listing that is cut short would leave images unchecked. */
    free(list.names);
    errno = failure ? failure : ENOMEM;
    return NULL;
}

char *gh_os_real_path(const char *path)
{
    return realpath(path, NULL);
}

char *gh_os_temporary_folder(void)
{
    const char *named = getenv("TMPDIR");
    return strdup(named && *named ? named : "/tmp");
}

bool gh_os_make_unique_folder(char *path)
{
    return mkdtemp(path) != NULL;
}
