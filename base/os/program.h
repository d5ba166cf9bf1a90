/* What a command needs, and the library does not. */
#ifndef GH_OS_PROGRAM_H
#define GH_OS_PROGRAM_H

#include <stdbool.h>

/* Calls `body` with the arguments in UTF-8, and with standard streams that take UTF-8 and keep '\n' as it is. */
int gh_os_run_program(int argc, char **argv, int (*body)(int argc, char **argv));

/* Whether standard error is a terminal that follows ANSI escapes. */
bool gh_os_has_terminal(void);

#endif
