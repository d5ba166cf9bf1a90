/* Bytes or text built up piece by piece. After a failed allocation it stays as it is; ask the arena at the end. */
#ifndef GH_BASE_BUFFER_H
#define GH_BASE_BUFFER_H

#include "base/arena.h"

typedef struct {
    gh_arena *arena;
    GH_LIST(char) bytes; /* followed by a NUL once anything is added */
} gh_buffer;

void gh_buffer_add(gh_buffer *buffer, const void *data, size_t size);
void gh_buffer_text(gh_buffer *buffer, const char *text);
GH_PRINTF(2) void gh_buffer_format(gh_buffer *buffer, const char *format, ...);

/* Never NULL. */
const char *gh_buffer_string(const gh_buffer *buffer);

#endif
