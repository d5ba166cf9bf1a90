/* The machine, and the process that we run in. */
#ifndef GH_OS_SYSTEM_H
#define GH_OS_SYSTEM_H

#include <stdbool.h>

/* This is no constant, since one WebAssembly build runs on every system. */
bool gh_os_is_windows(void);

/* How many processors this process may keep busy, by its affinity and its container's quota. At least 1. */
int gh_os_processors(void);

long gh_os_process_number(void);

/* On a clock that never goes back. */
double gh_seconds_now(void);

/* A variable's value, which the caller frees. NULL if it is unset or empty. */
char *gh_os_environment(const char *name);

#endif
