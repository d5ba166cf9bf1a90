#include "base/os/memory.h"

#include <malloc.h>

/* Windows gives large pages only to accounts with a special right. */
void gh_prefer_large_pages(void *memory, size_t size)
{
    (void)memory, (void)size;
}

void *gh_aligned_alloc(size_t alignment, size_t size)
{
    return _aligned_malloc(size, alignment);
}

void gh_aligned_free(void *memory)
{
    _aligned_free(memory);
}
