/* How every goldenhour function reports a failure. The library never prints and never exits. */
#ifndef GOLDENHOUR_ERROR_H
#define GOLDENHOUR_ERROR_H

typedef enum gh_error_code {
    GH_ERROR_NONE,
    GH_ERROR_INPUT,  /* a file or an argument is wrong */
    GH_ERROR_SYSTEM, /* a file could not be read or written, or a thread not started */
    GH_ERROR_MEMORY
} gh_error_code;

/* Filled in when a function returns false or NULL. Pass NULL to go without the details. */
typedef struct gh_error {
    gh_error_code code;
    int line, column; /* 1-based; 0 when unknown */
    char file[1024];  /* empty when no file is at fault */
    char message[1024];
} gh_error;

#endif
