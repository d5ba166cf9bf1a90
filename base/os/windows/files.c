#include "base/os/windows/win32.h"

#include <stdlib.h>

/* ReadFile and WriteFile count in 32 bits, and network drives refuse very large requests. */
enum { LARGEST_TRANSFER = 16 << 20 };

gh_os_file gh_win32_open(const char *path, DWORD access, DWORD sharing, DWORD disposition)
{
    wchar_t *wide = gh_win32_path(path);
    if (!wide)
        return 0;
    /* This flag lets a folder be opened too. */
    DWORD flags = disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
    HANDLE handle = CreateFileW(wide, access, sharing, NULL, disposition, flags, NULL);
    DWORD code = GetLastError();
    free(wide);
    SetLastError(code);
    return gh_win32_result(handle != INVALID_HANDLE_VALUE) ? (gh_os_file)handle : 0;
}

gh_os_file gh_os_open(const char *path, gh_os_access access)
{
    DWORD rights = access == GH_OS_READ || access == GH_OS_READ_AT_ONCE ? GENERIC_READ : GENERIC_WRITE;
    return gh_win32_open(path, rights, GH_SHARE_ALL, access == GH_OS_CREATE ? CREATE_NEW : OPEN_EXISTING);
}

bool gh_os_close(gh_os_file file)
{
    return gh_win32_result(CloseHandle(gh_handle_of(file)));
}

bool gh_os_file_status(gh_os_file file, gh_os_status *out)
{
    if (GetFileType(gh_handle_of(file)) != FILE_TYPE_DISK) {
        *out = (gh_os_status){.kind = GH_OS_DEVICE};
        return true;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!gh_win32_result(GetFileInformationByHandle(gh_handle_of(file), &facts)))
        return false;
    *out = (gh_os_status){.size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                          .volume = facts.dwVolumeSerialNumber,
                          .number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                          .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? GH_OS_FOLDER : GH_OS_FILE};
    return true;
}

bool gh_os_status_of(const char *path, gh_os_status *out)
{
    gh_os_file file = gh_win32_open(path, 0, GH_SHARE_ALL, OPEN_EXISTING);
    if (!file)
        return false;
    bool done = gh_os_file_status(file, out);
    gh_os_close(file);
    return done;
}

static DWORD part_of(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

static bool read_some(gh_os_file file, OVERLAPPED *place, void *data, size_t size, size_t *got)
{
    DWORD count = 0;
    bool done = ReadFile(gh_handle_of(file), data, part_of(size), &count, place) ||
                GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE;
    *got = count;
    return gh_win32_result(done);
}

bool gh_os_read(gh_os_file file, void *data, size_t size, size_t *got)
{
    return read_some(file, NULL, data, size, got);
}

bool gh_os_read_at(gh_os_file file, uint64_t offset, void *data, size_t size, size_t *got)
{
    return read_some(file, &(OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)}, data, size,
                     got);
}

bool gh_os_write(gh_os_file file, const void *data, size_t size)
{
    DWORD more = 0;
    for (size_t written = 0; written < size; written += more)
        if (!WriteFile(gh_handle_of(file), (const char *)data + written, part_of(size - written), &more, NULL))
            return gh_win32_result(FALSE);
    return true;
}

bool gh_os_sync(gh_os_file file)
{
    return gh_win32_result(FlushFileBuffers(gh_handle_of(file)));
}

/* Virus scanners, indexers and readers hold files for a moment, and Windows replaces no file that is open. */
static bool move_patiently(const wchar_t *from, const wchar_t *to)
{
    enum { LONGEST_WAIT = 1024 }; /* in milliseconds */
    for (DWORD wait = 1;; wait *= 2) {
        if (gh_win32_result(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
            return true;
        if ((errno != EACCES && errno != EBUSY) || wait > LONGEST_WAIT)
            return false;
        Sleep(wait);
    }
}

bool gh_os_rename(const char *from, const char *to)
{
    wchar_t *wide_from = gh_win32_path(from), *wide_to = wide_from ? gh_win32_path(to) : NULL;
    bool done = wide_to && move_patiently(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return done;
}
