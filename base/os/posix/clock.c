#include "base/os/posix/features.h"

#include "base/os/system.h"

#include <time.h>

double gh_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
