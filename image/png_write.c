/* libdeflate compresses a rendered frame over twice as fast as libpng does with zlib, so the few chunks are written
 * here. */
#include "image/png_write.h"

#include "base/bulk.h"

#include <libdeflate.h>
#include <string.h>

/* Stores a row as its difference from the one above: PNG's "Up" filter, which suits skies. Samples are big-endian. */
static uint8_t *pack_row(const gh_image *image, size_t channels, int y, const uint8_t *zeros, uint8_t *restrict to)
{
    enum { FILTER_UP = 2 };
    const uint8_t *row = gh_image_at(image, 0, y), *above = y ? gh_image_at(image, 0, y - 1) : zeros;
    size_t stride = gh_image_pixel_size(image), kept = channels << image->format;
    size_t swap = image->format == GH_PIXELS_16 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    *to++ = FILTER_UP;
    for (size_t at = 0, end = stride * (size_t)image->width; at < end; at += stride)
        for (size_t i = 0; i < kept; i++)
            *to++ = (uint8_t)(row[at + (i ^ swap)] - above[at + (i ^ swap)]);
    return to;
}

static void add_deflated(gh_buffer *out, const void *data, size_t size, gh_png_effort effort)
{
    gh_arena scratch = {0};
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *packed = GH_NEW(&scratch, uint8_t, bound);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(effort == GH_PNG_SMALL ? 9 : 1);
    scratch.exhausted |= !compressor;
    if (packed && compressor)
        gh_buffer_add(out, packed, libdeflate_zlib_compress(compressor, data, size, packed, bound));
    libdeflate_free_compressor(compressor);
    gh_scratch_free(&scratch, out->arena);
}

void gh_png_add_rows(gh_buffer *out, const gh_image *image, size_t channels, gh_png_effort effort)
{
    gh_arena scratch = {0};
    size_t size = (1 + (channels << image->format) * (size_t)image->width) * (size_t)image->height;
    uint8_t *zeros = gh_arena_alloc(&scratch, (size_t)image->width, gh_image_pixel_size(image));
    uint8_t *rows = gh_bulk_alloc(&scratch, size);
    if (zeros && rows) {
        uint8_t *end = rows;
        for (int y = 0; y < image->height; y++)
            end = pack_row(image, channels, y, zeros, end);
        add_deflated(out, rows, size, effort);
    }
    gh_scratch_free(&scratch, out->arena);
}

enum { LONGEST_PLAIN_NOTE = 1024 };

/* A long note goes into a compressed iTXt chunk. */
static void add_long_note(gh_buffer *out, const gh_image_note *note)
{
    size_t start = gh_png_begin_chunk(out, "iTXt");
    gh_buffer_text(out, note->key);
    gh_buffer_add(out, "\0\1\0\0", 5);
    add_deflated(out, note->value, strlen(note->value), GH_PNG_SMALL);
    gh_png_end_chunk(out, start);
}

/* tEXt, which every tool shows, holds only Latin-1; anything but ASCII goes into iTXt. */
static void add_note(gh_buffer *out, const gh_image_note *note)
{
    bool ascii = true;
    for (const char *c = note->value; *c; c++)
        ascii &= (unsigned char)*c < 0x80;
    size_t start = gh_png_begin_chunk(out, ascii ? "tEXt" : "iTXt");
    gh_buffer_text(out, note->key);
    gh_buffer_add(out, "\0\0\0\0", ascii ? 1 : 5);
    gh_buffer_text(out, note->value);
    gh_png_end_chunk(out, start);
}

void gh_png_begin(gh_buffer *out, const gh_image *image, size_t channels)
{
    uint8_t header[13] = {[8] = image->format == GH_PIXELS_8 ? 8 : 16, [9] = channels == 3 ? 2 : 6};
    gh_png_put_u32(header, (uint32_t)image->width);
    gh_png_put_u32(header + 4, (uint32_t)image->height);
    gh_buffer_text(out, GH_PNG_SIGNATURE);
    gh_png_add_chunk(out, "IHDR", header, sizeof header);
    GH_EACH (note, image->notes)
        (strlen(note->value) > LONGEST_PLAIN_NOTE ? add_long_note : add_note)(out, note);
}

bool gh_png_encode(const gh_image *image, gh_png_effort effort, gh_buffer *out, gh_error *err)
{
    size_t channels = gh_image_is_opaque(image) ? 3 : 4;
    gh_png_begin(out, image, channels);
    size_t start = gh_png_begin_chunk(out, "IDAT");
    gh_png_add_rows(out, image, channels, effort);
    if (out->bytes.count - start > INT32_MAX)
        return gh_fail(err, "the image does not compress to the 2 GiB that a PNG's chunk can hold");
    gh_png_end_chunk(out, start);
    gh_png_add_chunk(out, "IEND", "", 0);
    return !out->arena->exhausted || gh_fail_memory(err);
}
