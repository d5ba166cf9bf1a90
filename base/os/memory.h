/* Memory that malloc cannot give. */
#ifndef GH_OS_MEMORY_H
#define GH_OS_MEMORY_H

#include <stddef.h>

#define GH_LARGE_PAGE ((size_t)2 << 20)

/* Asks for large pages under a fresh allocation, where the system has them. Faulting in a frame's 2,000 small pages
 * otherwise takes as long as decoding it. NULL is fine. */
void gh_prefer_large_pages(void *memory, size_t size);

/* Windows has no aligned_alloc, and its own kind of block cannot be given to free. */
void *gh_aligned_alloc(size_t alignment, size_t size);
void gh_aligned_free(void *memory);

#endif
