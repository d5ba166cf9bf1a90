#include "base/os/windows/win32.h"

#include <stdio.h>
#include <string.h>

static int errno_for(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_DELETE_PENDING:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return -(int)code;
    }
}

/* A code with no counterpart in errno is kept there as a negative number, so that its own message can be given. */
bool gh_win32_result(BOOL succeeded)
{
    if (!succeeded)
        errno = errno_for(GetLastError());
    return succeeded;
}

gh_os_reason gh_os_reason_for(int number)
{
    gh_os_reason reason;
    if (number >= 0 && strerror_s(reason.text, sizeof reason.text, number) == 0)
        return reason;
    DWORD length = FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, (DWORD)-number,
                                  MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US), reason.text, sizeof reason.text, NULL);
    if (!length)
        snprintf(reason.text, sizeof reason.text, "error %d of Windows", -number);
    reason.text[strcspn(reason.text, ".\r\n")] = 0;
    return reason;
}
