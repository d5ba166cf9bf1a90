#include "base/os/windows/win32.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

wchar_t *gh_win32_wide(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = gh_win32_result(count > 0) ? calloc((size_t)count, sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *gh_win32_narrow(const wchar_t *text)
{
    int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = gh_win32_result(count > 0) ? malloc((size_t)count) : NULL;
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, count, NULL, NULL);
    return narrow;
}

/* A folder's path must leave room for a short name within MAX_PATH. */
enum { LONGEST_PLAIN = MAX_PATH - 12, PREFIX_ROOM = 8 };

static wchar_t *absolute(const wchar_t *given)
{
    DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = gh_win32_result(room > 0) ? calloc(room + PREFIX_ROOM, sizeof *full) : NULL;
    if (!full)
        return NULL;
    size_t length = GetFullPathNameW(given, room, full, NULL);
    if (length < LONGEST_PLAIN || length >= room || full[2] == L'?' || full[2] == L'.')
        return full;
    bool is_share = full[0] == L'\\';
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(full + wcslen(prefix), full + is_share, length + 1 - is_share);
    for (size_t i = 0; prefix[i]; i++)
        full[i] = prefix[i];
    return full;
}

wchar_t *gh_win32_path(const char *path)
{
    /* Past the drive, a colon would name a hidden stream of another file. */
    const char *colon = strrchr(path, ':'), *drive = strncmp(path, "\\\\", 2) == 0 ? path + 4 : path;
    if (!*path || (colon && colon != drive + 1)) {
        SetLastError(*path ? ERROR_INVALID_NAME : ERROR_FILE_NOT_FOUND);
        gh_win32_result(FALSE);
        return NULL;
    }
    wchar_t *given = gh_win32_wide(path), *full = given ? absolute(given) : NULL;
    free(given);
    return full;
}
