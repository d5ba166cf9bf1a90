/* The calls that take a name, and open nothing. */
#include "base/os/listing.h"
#include "base/os/paths.h"
#include "base/os/system.h"
#include "base/os/windows/win32.h"

#include <stdio.h>

static bool call_with_path(BOOL(WINAPI *call)(const wchar_t *), const char *path)
{
    wchar_t *wide = gh_win32_path(path);
    bool done = wide && gh_win32_result(call(wide));
    free(wide);
    return done;
}

static BOOL WINAPI is_link(const wchar_t *path)
{
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

static BOOL WINAPI make_folder(const wchar_t *path)
{
    return CreateDirectoryW(path, NULL);
}

bool gh_os_is_link(const char *path)
{
    return call_with_path(is_link, path);
}

bool gh_os_remove(const char *path)
{
    return call_with_path(DeleteFileW, path);
}

bool gh_os_make_folder(const char *path)
{
    return call_with_path(make_folder, path);
}

bool gh_os_remove_folder(const char *path)
{
    return call_with_path(RemoveDirectoryW, path);
}

static HANDLE find_first(const char *folder, WIN32_FIND_DATAW *entry)
{
    size_t room = strlen(folder) + sizeof "\\*";
    char *pattern = malloc(room);
    if (pattern)
        snprintf(pattern, room, "%s%s*", folder, *gh_path_name(folder) ? "\\" : "");
    wchar_t *wide = pattern ? gh_win32_path(pattern) : NULL;
    HANDLE search = wide ? FindFirstFileW(wide, entry) : NULL;
    bool found = wide && gh_win32_result(search != INVALID_HANDLE_VALUE);
    free(pattern);
    free(wide);
    return found ? search : NULL;
}

char *gh_os_list(const char *folder)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(folder, &entry);
    if (!search)
        return NULL;
    gh_listing list = {0};
    bool done;
    do {
        char *name = gh_win32_narrow(entry.cFileName);
        done = name && gh_listing_add(&list, name);
        free(name);
    } while (done && FindNextFileW(search, &entry));
    done = done && gh_win32_result(GetLastError() == ERROR_NO_MORE_FILES) && gh_listing_add(&list, "");
    FindClose(search);
    if (!done)
        free(list.names);
    return done ? list.names : NULL;
}

/* The system's own spelling, with each letter in the case that is stored. */
static wchar_t *final_path(gh_os_file file)
{
    DWORD room = GetFinalPathNameByHandleW(gh_handle_of(file), NULL, 0, 0);
    wchar_t *path = gh_win32_result(room > 0) ? calloc(room + 1, sizeof *path) : NULL;
    if (path)
        GetFinalPathNameByHandleW(gh_handle_of(file), path, room + 1, 0);
    return path;
}

char *gh_os_real_path(const char *path)
{
    gh_os_file file = gh_win32_open(path, 0, GH_SHARE_ALL, OPEN_EXISTING);
    if (!file)
        return NULL;
    wchar_t *wide = final_path(file);
    gh_os_close(file);
    /* Some virtual drives cannot say. */
    wide = wide ? wide : gh_win32_path(path);
    char *real = wide ? gh_win32_narrow(wide) : NULL;
    free(wide);
    if (!real)
        return NULL;
    for (char *backslash = real; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    if (strncmp(real, "//?/UNC/", 8) == 0)
        memmove(real + 2, real + 8, strlen(real + 8) + 1);
    else if (strncmp(real, "//?/", 4) == 0)
        memmove(real, real + 4, strlen(real + 4) + 1);
    return real;
}

char *gh_os_temporary_folder(void)
{
    char *named = gh_os_environment("TMPDIR");
    if (named)
        return named;
    wchar_t usual[MAX_PATH + 2];
    return gh_win32_result(GetTempPathW(MAX_PATH + 2, usual) > 0) ? gh_win32_narrow(usual) : NULL;
}

/* The name need not be hard to guess, since each user has a temporary folder of their own. */
bool gh_os_make_unique_folder(char *path)
{
    char *name = path + strlen(path) - strlen("XXXXXX");
    for (DWORD number = GetTickCount() + (GetCurrentProcessId() << 10);; number++) {
        snprintf(name, sizeof "XXXXXX", "%06lx", number & 0xffffff);
        if (gh_os_make_folder(path))
            return true;
        if (errno != EEXIST)
            return false;
    }
}
