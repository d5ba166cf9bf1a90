/* A PNG's text chunks. They are read apart from the pixels, so that it does not matter which reader takes those. */
#include "image/png.h"

#include <libdeflate.h>
#include <string.h>

enum { MOST_TEXT_CHUNKS = 256 };

/* Moves past a NUL-terminated field; false if it has no end. */
static bool skip_field(gh_bytes *rest)
{
    uint8_t *end = memchr(rest->data, 0, rest->size);
    if (end)
        *rest = (gh_bytes){end + 1, rest->size - (size_t)(end + 1 - rest->data)};
    return end;
}

static bool skip_bytes(gh_bytes *rest, size_t count)
{
    if (rest->size < count)
        return false;
    *rest = (gh_bytes){rest->data + count, rest->size - count};
    return true;
}

static bool inflate(gh_arena *arena, gh_bytes *text)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    gh_bytes packed = *text;
    text->data = GH_NEW(arena, uint8_t, GH_LONGEST_IMAGE_TEXT);
    bool done = inflater && text->data &&
                libdeflate_zlib_decompress(inflater, packed.data, packed.size, text->data, GH_LONGEST_IMAGE_TEXT,
                                           &text->size) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return done;
}

static const char *as_utf8(gh_arena *arena, gh_bytes text, bool latin1)
{
    gh_buffer out = {.arena = arena};
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t pair[2] = {0xc0 | text.data[i] >> 6, 0x80 | (text.data[i] & 0x3f)};
        bool widens = latin1 && text.data[i] >= 0x80;
        gh_buffer_add(&out, widens ? pair : &text.data[i], widens ? 2 : 1);
    }
    return gh_buffer_string(&out);
}

static void read_chunk(const uint8_t *type, gh_bytes rest, gh_image *image)
{
    const char *key = (const char *)rest.data;
    bool international = *type == 'i', packed = *type == 'z', sound = skip_field(&rest);
    if (sound && international) {
        packed = rest.size && *rest.data;
        sound = skip_bytes(&rest, 2) && skip_field(&rest) && skip_field(&rest);
    } else if (sound && packed) {
        sound = skip_bytes(&rest, 1);
    }
    gh_arena arena = {0};
    if (sound && (!packed || inflate(&arena, &rest)) && rest.size <= GH_LONGEST_IMAGE_TEXT) {
        const char *value = as_utf8(&arena, rest, !international);
        if (!arena.exhausted)
            gh_image_set_text(image, key, value, NULL);
    }
    gh_arena_free(&arena);
}

void gh_png_read_text(gh_bytes file, gh_image *image)
{
    gh_png_chunk chunk = {0};
    for (int taken = 0;
         taken < MOST_TEXT_CHUNKS && gh_png_next_chunk(file, &chunk) && !gh_png_chunk_is(&chunk, "IEND");) {
        bool is_text =
            gh_png_chunk_is(&chunk, "tEXt") || gh_png_chunk_is(&chunk, "zTXt") || gh_png_chunk_is(&chunk, "iTXt");
        if (is_text && gh_png_chunk_is_sound(&chunk)) {
            read_chunk(chunk.type, chunk.data, image);
            taken++;
        }
    }
}
