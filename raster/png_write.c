/* libdeflate compresses a frame in under half the time of libpng's zlib, so the few chunks are written here. */
#include "raster/png_write.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { FILTER_UP = 2, FILTER_PAETH = 4, LONGEST_CHUNK = 1 << 30 };

void gh_png_put_u32(uint8_t *to, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        to[i] = (uint8_t)(value >> (24 - 8 * i));
}

void gh_png_add_chunk(gh_buffer *out, const char *type, const void *data, size_t size)
{
    uint8_t word[4];
    gh_png_put_u32(word, (uint32_t)size);
    gh_buffer_add(out, word, 4);
    gh_buffer_add(out, type, 4);
    gh_buffer_add(out, data, size);
    gh_png_put_u32(word, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    gh_buffer_add(out, word, 4);
}

/* tEXt, which every tool shows, holds only Latin-1; anything but ASCII goes into iTXt. */
static void add_note(gh_buffer *out, const gh_image_note *note)
{
    bool ascii = true;
    for (const char *c = note->value; *c; c++)
        ascii &= (unsigned char)*c < 0x80;
    gh_buffer chunk = {.arena = out->arena};
    gh_buffer_text(&chunk, note->key);
    gh_buffer_add(&chunk, "\0\0\0\0", ascii ? 1 : 5);
    gh_buffer_text(&chunk, note->value);
    gh_png_add_chunk(out, ascii ? "tEXt" : "iTXt", gh_buffer_string(&chunk), chunk.bytes.count);
}

/* Writes one byte past the row when it drops alpha. */
static void pack_row(const gh_image *image, int y, size_t channels, uint8_t *to)
{
    size_t width = (size_t)image->width;
    if (image->format == GH_PIXELS_8) {
        const uint8_t *from = gh_image_at(image, 0, y);
        for (size_t x = 0; x < width; x++)
            memcpy(to + channels * x, from + 4 * x, 4);
        return;
    }
    const uint16_t *from = gh_image_at(image, 0, y);
    for (size_t x = 0; x < width; x++) {
        for (size_t c = 0; c < channels; c++) {
            *to++ = (uint8_t)(from[4 * x + c] >> 8);
            *to++ = (uint8_t)from[4 * x + c];
        }
    }
}

static void filter_up(const uint8_t *row, const uint8_t *above, size_t size, uint8_t *to)
{
    typedef uint8_t bytes __attribute__((vector_size(16)));
    size_t i = 0;
    for (bytes here, up; i + sizeof here <= size; i += sizeof here) {
        memcpy(&here, row + i, sizeof here);
        memcpy(&up, above + i, sizeof up);
        here -= up;
        memcpy(to + i, &here, sizeof here);
    }
    for (; i < size; i++)
        to[i] = (uint8_t)(row[i] - above[i]);
}

static void filter_paeth(const uint8_t *row, const uint8_t *above, size_t size, size_t pixel_size, uint8_t *to)
{
    for (size_t i = 0; i < size; i++) {
        int left = i < pixel_size ? 0 : row[i - pixel_size], corner = i < pixel_size ? 0 : above[i - pixel_size];
        int up = above[i], to_left = abs(up - corner), to_up = abs(left - corner);
        int to_corner = abs(left + up - 2 * corner), up_or_corner = to_up <= to_corner ? up : corner;
        to[i] = (uint8_t)(row[i] - (to_left <= to_up && to_left <= to_corner ? left : up_or_corner));
    }
}

static gh_bytes filtered_rows(gh_arena *arena, const gh_image *image, size_t channels, gh_png_effort effort)
{
    size_t pixel_size = channels << image->format, row_size = pixel_size * (size_t)image->width;
    gh_bytes rows = {GH_NEW(arena, uint8_t, (row_size + 1) * (size_t)image->height),
                     (row_size + 1) * (size_t)image->height};
    uint8_t *packed[2] = {GH_NEW(arena, uint8_t, row_size + 1), GH_NEW(arena, uint8_t, row_size + 1)};
    for (int y = 0; y < image->height && !arena->exhausted; y++) {
        uint8_t *row = packed[y % 2], *above = packed[1 - y % 2], *to = rows.data + (size_t)y * (row_size + 1);
        pack_row(image, y, channels, row);
        *to = effort == GH_PNG_FAST ? FILTER_UP : FILTER_PAETH;
        if (effort == GH_PNG_FAST)
            filter_up(row, above, row_size, to + 1);
        else
            filter_paeth(row, above, row_size, pixel_size, to + 1);
    }
    return rows;
}

static gh_bytes compressed(gh_arena *arena, gh_bytes rows, gh_png_effort effort)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(effort == GH_PNG_FAST ? 1 : 9);
    if (!compressor)
        return (gh_bytes){0};
    size_t bound = libdeflate_zlib_compress_bound(compressor, rows.size);
    gh_bytes stream = {GH_NEW(arena, uint8_t, bound), 0};
    if (!arena->exhausted)
        stream.size = libdeflate_zlib_compress(compressor, rows.data, rows.size, stream.data, bound);
    libdeflate_free_compressor(compressor);
    return stream;
}

gh_bytes gh_png_compress(gh_arena *arena, const gh_image *image, size_t channels, gh_png_effort effort)
{
    return compressed(arena, filtered_rows(arena, image, channels, effort), effort);
}

void gh_png_begin(gh_buffer *out, const gh_image *image, size_t channels)
{
    uint8_t header[13] = {[8] = image->format == GH_PIXELS_8 ? 8 : 16, [9] = channels == 3 ? 2 : 6};
    gh_png_put_u32(header, (uint32_t)image->width);
    gh_png_put_u32(header + 4, (uint32_t)image->height);
    gh_buffer_text(out, GH_PNG_SIGNATURE);
    gh_png_add_chunk(out, "IHDR", header, sizeof header);
    GH_EACH (note, image->notes)
        add_note(out, note);
}

bool gh_png_encode(const gh_image *image, gh_png_effort effort, gh_buffer *out, gh_error *err)
{
    size_t channels = gh_image_is_opaque(image) ? 3 : 4;
    gh_png_begin(out, image, channels);

    gh_arena scratch = {0};
    gh_bytes stream = gh_png_compress(&scratch, image, channels, effort);
    for (size_t at = 0; at < stream.size; at += LONGEST_CHUNK)
        gh_png_add_chunk(out, "IDAT", stream.data + at,
                         stream.size - at < LONGEST_CHUNK ? stream.size - at : LONGEST_CHUNK);
    gh_arena_free(&scratch);

    gh_png_add_chunk(out, "IEND", "", 0);
    return (stream.size && !out->arena->exhausted) || gh_fail_memory(err);
}
