#include "image/png_chunks.h"

#include <libdeflate.h>

enum { WORD = 4, OVERHEAD = 3 * WORD };

uint32_t gh_png_u32_at(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

bool gh_png_next_chunk(gh_bytes file, gh_png_chunk *chunk)
{
    size_t at =
        chunk->type ? (size_t)(chunk->data.data - file.data) + chunk->data.size + WORD : strlen(GH_PNG_SIGNATURE);
    if (at + OVERHEAD > file.size || gh_png_u32_at(file.data + at) > file.size - at - OVERHEAD)
        return false;
    uint8_t *type = file.data + at + WORD;
    *chunk = (gh_png_chunk){type, {type + WORD, gh_png_u32_at(file.data + at)}};
    return true;
}

bool gh_png_chunk_is_sound(const gh_png_chunk *chunk)
{
    return libdeflate_crc32(0, chunk->type, WORD + chunk->data.size) ==
           gh_png_u32_at(chunk->data.data + chunk->data.size);
}

void gh_png_put_u32(uint8_t *to, uint32_t value)
{
    for (int i = 0; i < WORD; i++)
        to[i] = (uint8_t)(value >> (24 - 8 * i));
}

void gh_png_add_u32(gh_buffer *out, uint32_t value)
{
    uint8_t word[WORD];
    gh_png_put_u32(word, value);
    gh_buffer_add(out, word, WORD);
}

size_t gh_png_begin_chunk(gh_buffer *out, const char *type)
{
    size_t start = out->bytes.count;
    gh_png_add_u32(out, 0);
    gh_buffer_add(out, type, WORD);
    return start;
}

void gh_png_end_chunk(gh_buffer *out, size_t start)
{
    if (out->arena->exhausted)
        return;
    uint8_t *length = (uint8_t *)out->bytes.items + start;
    size_t checked = out->bytes.count - start - WORD;
    gh_png_put_u32(length, (uint32_t)(checked - WORD));
    gh_png_add_u32(out, libdeflate_crc32(0, length + WORD, checked));
}

void gh_png_add_chunk(gh_buffer *out, const char *type, const void *data, size_t size)
{
    size_t start = gh_png_begin_chunk(out, type);
    gh_buffer_add(out, data, size);
    gh_png_end_chunk(out, start);
}
