/* A gh_os_file is a descriptor plus one, so that the -1 of a failure becomes 0. */
#ifndef GH_OS_POSIX_DESCRIPTOR_H
#define GH_OS_POSIX_DESCRIPTOR_H

#include "base/os/files.h"

static inline gh_os_file gh_file_of(int descriptor)
{
    return descriptor + 1;
}

static inline int gh_descriptor_of(gh_os_file file)
{
    return (int)file - 1;
}

#endif
