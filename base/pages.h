#ifndef GH_BASE_PAGES_H
#define GH_BASE_PAGES_H

#include <stddef.h>

/* Asks for large pages under a fresh allocation, where the system has them. Faulting in a frame's 2,000 small pages
 * otherwise takes as long as decoding it. NULL is fine. */
void gh_prefer_large_pages(void *memory, size_t size);

#endif
