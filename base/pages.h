#ifndef GH_BASE_PAGES_H
#define GH_BASE_PAGES_H

#include <stddef.h>

#define GH_LARGE_PAGE ((size_t)2 << 20)

/* Asks for large pages under a fresh allocation, where the system has them. Faulting in a frame's 2,000 small pages
 * otherwise takes as long as decoding it. NULL is fine. */
void gh_prefer_large_pages(void *memory, size_t size);

#endif
