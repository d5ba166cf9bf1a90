#include "image/png_stored.h"

#include <libdeflate.h>

enum { LONGEST_BLOCK = 65535 };

/* Gives the end of the last IDAT chunk, or NULL. */
static uint8_t *inflate_all(gh_bytes file, gh_png_chunk chunk, gh_bytes rows)
{
    gh_arena scratch = {0};
    gh_buffer stream = {.arena = &scratch};
    uint8_t *end = NULL;
    bool sound = GH_RESERVE(&scratch, stream.bytes, file.size);
    do {
        sound = sound && gh_png_chunk_is_sound(&chunk);
        gh_buffer_add(&stream, chunk.data.data, chunk.data.size);
        end = chunk.data.data + chunk.data.size + 4;
    } while (gh_png_next_chunk(file, &chunk) && gh_png_chunk_is(&chunk, "IDAT"));
    struct libdeflate_decompressor *inflater = sound ? libdeflate_alloc_decompressor() : NULL;
    bool done = inflater && libdeflate_zlib_decompress(inflater, stream.bytes.items, stream.bytes.count, rows.data,
                                                       rows.size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    gh_arena_free(&scratch);
    return done ? end : NULL;
}

static void add_chunk(gh_arena *arena, gh_png_pieces *pieces, const uint8_t *head, size_t head_size, gh_bytes data)
{
    gh_buffer start = {.arena = arena};
    gh_png_add_u32(&start, (uint32_t)(head_size + data.size));
    gh_buffer_text(&start, "IDAT");
    gh_buffer_add(&start, head, head_size);
    gh_bytes opening = {(uint8_t *)start.bytes.items, start.bytes.count};
    GH_PUSH(arena, *pieces, opening);
    GH_PUSH(arena, *pieces, data);
    GH_PUSH(arena, *pieces, (gh_bytes){opening.data, 4}); /* any four bytes, for the checksum */
}

bool gh_png_add_stored(gh_arena *arena, gh_bytes file, gh_png_chunk first, gh_bytes rows, gh_png_pieces *pieces)
{
    uint8_t *end = inflate_all(file, first, rows), adler[4];
    if (!end)
        return false;
    add_chunk(arena, pieces, (const uint8_t[]){0x78, 0x01}, 2, (gh_bytes){0});
    for (size_t at = 0, size; at < rows.size; at += size) {
        size = rows.size - at < LONGEST_BLOCK ? rows.size - at : LONGEST_BLOCK;
        const uint8_t head[] = {at + size == rows.size, (uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size,
                                (uint8_t)(~size >> 8)};
        add_chunk(arena, pieces, head, sizeof head, (gh_bytes){rows.data + at, size});
    }
    gh_png_put_u32(adler, libdeflate_adler32(1, rows.data, rows.size));
    add_chunk(arena, pieces, adler, sizeof adler, (gh_bytes){0});
    GH_PUSH(arena, *pieces, (gh_bytes){end, (size_t)(file.data + file.size - end)});
    return true;
}
