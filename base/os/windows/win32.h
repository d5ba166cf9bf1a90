/* What the files of the Windows side share. */
#ifndef GH_OS_WIN32_H
#define GH_OS_WIN32_H

#include "base/os/files.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define GH_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Returns `succeeded`. If that is false, it first sets errno from GetLastError. */
bool gh_win32_result(BOOL succeeded);

/* These convert between UTF-8 and UTF-16, into memory from malloc. */
wchar_t *gh_win32_wide(const char *text);
char *gh_win32_narrow(const wchar_t *text);

/* The same for a path, which may be longer than MAX_PATH. */
wchar_t *gh_win32_path(const char *path);

/* CreateFileW. A failure leaves its code for GetLastError too. */
gh_os_file gh_win32_open(const char *path, DWORD access, DWORD sharing, DWORD disposition);

static inline HANDLE gh_handle_of(gh_os_file file)
{
    return (HANDLE)file; /* NOLINT(performance-no-int-to-ptr): a handle is a number */
}

#endif
