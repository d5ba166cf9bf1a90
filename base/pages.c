#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it is how to get madvise */
#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

void gh_prefer_large_pages(void *memory, size_t size)
{
    size_t before = (GH_LARGE_PAGE - (uintptr_t)memory % GH_LARGE_PAGE) % GH_LARGE_PAGE;
    if (!memory || size < before + GH_LARGE_PAGE)
        return;
#ifdef MADV_HUGEPAGE
    madvise((char *)memory + before, (size - before) / GH_LARGE_PAGE * GH_LARGE_PAGE, MADV_HUGEPAGE);
#endif
}
