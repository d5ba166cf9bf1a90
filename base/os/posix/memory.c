#include "base/os/posix/features.h"

#include "base/os/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

void gh_prefer_large_pages(void *memory, size_t size)
{
    size_t before = (GH_LARGE_PAGE - (uintptr_t)memory % GH_LARGE_PAGE) % GH_LARGE_PAGE;
    if (!memory || size < before + GH_LARGE_PAGE)
        return;
#ifdef __linux__
    madvise((char *)memory + before, (size - before) / GH_LARGE_PAGE * GH_LARGE_PAGE, MADV_HUGEPAGE);
#endif
}

void *gh_aligned_alloc(size_t alignment, size_t size)
{
    void *memory;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}

void gh_aligned_free(void *memory)
{
    free(memory);
}
