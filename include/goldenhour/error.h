/* How every goldenhour function reports a failure. The library never prints and never exits. */
#ifndef GOLDENHOUR_ERROR_H
#define GOLDENHOUR_ERROR_H

#include <goldenhour/api.h>

typedef enum gh_error_code {
    GH_ERROR_NONE = 0,
    GH_ERROR_INPUT = 1,  /* a file or an argument is wrong */
    GH_ERROR_SYSTEM = 2, /* a file could not be read or written, or a thread not started */
    GH_ERROR_MEMORY = 3
} gh_error_code;

/* Filled in when a function returns false or NULL. Pass NULL to go without the details. The caller owns it, so its
 * size never changes. */
typedef struct gh_error {
    gh_error_code code;
    int line, column; /* 1-based; 0 when unknown */
    char file[1024];  /* empty when no file is at fault */
    char message[1024];
    long long reserved[8]; /* for later members; zero */
} gh_error;

#endif
