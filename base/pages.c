#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it is how to get madvise */
#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

enum { LARGE_PAGE = 2 << 20 };

void gh_prefer_large_pages(void *memory, size_t size)
{
    size_t before = (LARGE_PAGE - (uintptr_t)memory % LARGE_PAGE) % LARGE_PAGE;
    if (!memory || size < before + LARGE_PAGE)
        return;
#ifdef MADV_HUGEPAGE
    madvise((char *)memory + before, (size - before) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
}
