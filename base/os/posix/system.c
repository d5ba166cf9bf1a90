#include "base/os/posix/features.h"

#include "base/os/cgroup.h"
#include "base/os/system.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool gh_os_is_windows(void)
{
    return false;
}

int gh_os_processors(void)
{
    int count = (int)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
    count = gh_within_cgroup_quota("", count);
#endif
    return count > 1 ? count : 1;
}

long gh_os_process_number(void)
{
    return getpid();
}

char *gh_os_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? strdup(value) : NULL;
}
