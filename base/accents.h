/* An accented letter can be one character or, as macOS has it, a letter and a mark. This covers those of Latin-1. */
#ifndef GH_BASE_ACCENTS_H
#define GH_BASE_ACCENTS_H

#include "base/arena.h"

/* The UTF-8 text with each as one character; the text itself if it is so already. NULL for NULL, or when out of memory.
 */
const char *gh_composed(gh_arena *arena, const char *text);

#endif
