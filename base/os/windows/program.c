#include "base/os/program.h"

#include "base/os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>

static void free_arguments(char **words)
{
    for (size_t i = 0; words && words[i]; i++)
        free(words[i]);
    free(words);
}

/* main's own are in the user's code page, which lacks most letters. */
static char **arguments_in_utf8(int *count)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **words = wide ? calloc((size_t)*count + 1, sizeof *words) : NULL;
    for (int i = 0; words && i < *count; i++) {
        words[i] = gh_win32_narrow(wide[i]);
        if (!words[i]) {
            free_arguments(words);
            words = NULL;
        }
    }
    LocalFree(wide);
    return words;
}

int gh_os_run_program(int argc, char **argv, int (*body)(int argc, char **argv))
{
    argv = arguments_in_utf8(&argc);
    if (!argv)
        return 2;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* Without a buffer, a console would get the bytes of one letter in several writes. */
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    /* An engine inherits this, so that its crash ends it and does not wait behind a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);

    /* The console belongs to the shell, so its settings are put back. */
    UINT code_page = GetConsoleOutputCP();
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    bool has_console = GetConsoleMode(console, &mode);
    SetConsoleOutputCP(CP_UTF8);
    if (has_console)
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    int status = body(argc, argv);
    fflush(NULL);
    if (has_console)
        SetConsoleMode(console, mode);
    SetConsoleOutputCP(code_page);
    free_arguments(argv);
    return status;
}

bool gh_os_has_terminal(void)
{
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}
