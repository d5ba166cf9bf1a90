/* The chunks that a PNG file is made of: a length, a type of four letters, data and a checksum. */
#ifndef GH_IMAGE_PNG_CHUNKS_H
#define GH_IMAGE_PNG_CHUNKS_H

#include "base/file.h"

#include <string.h>

#define GH_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

typedef struct {
    const uint8_t *type;
    gh_bytes data;
} gh_png_chunk;

/* Moves on from `chunk`, or to the first if that is zeroed. False where the file has no whole one left. */
bool gh_png_next_chunk(gh_bytes file, gh_png_chunk *chunk);
bool gh_png_chunk_is_sound(const gh_png_chunk *chunk);

static inline bool gh_png_chunk_is(const gh_png_chunk *chunk, const char *type)
{
    return memcmp(chunk->type, type, 4) == 0;
}

/* A chunk's data is what is added to `out` between these two. The first gives the `start` for the second. */
size_t gh_png_begin_chunk(gh_buffer *out, const char *type);
void gh_png_end_chunk(gh_buffer *out, size_t start);

void gh_png_add_chunk(gh_buffer *out, const char *type, const void *data, size_t size);

uint32_t gh_png_u32_at(const uint8_t *at);
void gh_png_put_u32(uint8_t *to, uint32_t value);
void gh_png_add_u32(gh_buffer *out, uint32_t value);

#endif
