/* Windows gives a program one line, and not a list of arguments. Node.js on Windows needs this too. */
#ifndef GH_OS_COMMAND_LINE_H
#define GH_OS_COMMAND_LINE_H

#include <stdbool.h>

/* The line that a C program reads back as these words, which end with NULL. The caller frees it. */
char *gh_windows_quoted(const char *const *words);

/* Finds the program as a command prompt would: here or on the PATH, with any of .com, .exe, .bat and .cmd. For a batch
 * file, the program is cmd.exe. The caller frees both texts, even after a failure. */
bool gh_windows_command(const char *const *words, char **program, char **line);

#endif
