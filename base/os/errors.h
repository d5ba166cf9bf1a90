/* On every system, a gh_os_ function that fails returns false, NULL or 0, and leaves the reason in errno. */
#ifndef GH_OS_ERRORS_H
#define GH_OS_ERRORS_H

#include <errno.h>

typedef struct {
    char text[128];
} gh_os_reason;

/* strerror, for any thread. */
gh_os_reason gh_os_reason_for(int number);

#endif
