/* The rows of the PNGs that screenshots are saved as, in under half of libpng's time. Anything else, and any file with
 * the least thing wrong, is left to libpng, which knows what to say about it. */
#include "raster/png.h"

#include <libdeflate.h>

#include <string.h>

enum { CHUNK_OVERHEAD = 12, SLACK = 16 };

typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef uint32_t words4 __attribute__((vector_size(16)));
typedef int16_t pixel __attribute__((vector_size(16))); /* its first four lanes */

/* Joins the image data, if every chunk up to the end is sound and there is nothing else but optional chunks. */
static bool gather_stream(gh_bytes file, gh_buffer *stream)
{
    bool ended = false;
    for (size_t at = strlen(GH_PNG_SIGNATURE); file.size - at >= CHUNK_OVERHEAD;) {
        size_t size = gh_png_u32(file.data + at);
        const uint8_t *type = file.data + at + 4;
        if (size > file.size - at - CHUNK_OVERHEAD ||
            libdeflate_crc32(0, type, size + 4) != gh_png_u32(type + 4 + size))
            return false;
        if (memcmp(type, "IEND", 4) == 0)
            return stream->bytes.count && !stream->arena->exhausted;
        bool is_data = memcmp(type, "IDAT", 4) == 0, optional = type[0] & 0x20;
        if (is_data ? ended : stream->bytes.count && !optional)
            return false;
        if (is_data)
            gh_buffer_add(stream, type + 4, size);
        ended = !is_data && stream->bytes.count;
        at += size + CHUNK_OVERHEAD;
    }
    return false;
}

static inline pixel load(const uint8_t *from)
{
    uint32_t word;
    memcpy(&word, from, 4);
    bytes16 bytes = (bytes16)(words4){word};
    return (pixel)__builtin_shufflevector(bytes, (bytes16){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

static inline void store(uint8_t *to, pixel value, uint32_t alpha)
{
    typedef uint8_t bytes8 __attribute__((vector_size(8)));
    bytes8 bytes = __builtin_convertvector(value, bytes8);
    uint32_t word;
    memcpy(&word, &bytes, 4);
    word |= alpha;
    memcpy(to, &word, 4);
}

static inline pixel choose(pixel mask, pixel a, pixel b)
{
    return (mask & a) | (~mask & b);
}

/* Paeth's predictor, rearranged so that few steps wait for the pixel on the left. */
static inline pixel paeth(pixel left, pixel up, pixel corner)
{
    pixel threshold = (3 * corner - up) - left, left_is_less = left < up;
    pixel low = choose(left_is_less, left, up), high = choose(left_is_less, up, left);
    return choose(threshold > low, choose(high > threshold, corner, low), high);
}

static inline __attribute__((always_inline)) void unfilter(int filter, const uint8_t *from, size_t channels,
                                                           const uint8_t *above, uint8_t *to, size_t width)
{
    uint32_t alpha = channels == 3 ? 0xff000000 : 0;
    pixel left = {0}, corner = {0};
    for (size_t x = 0; x < width; x++) {
        pixel up = load(above + 4 * x), predicted = {0};
        if (filter != 0)
            predicted = filter == 1   ? left
                        : filter == 2 ? up
                        : filter == 3 ? (left + up) >> 1
                                      : paeth(left, up, corner);
        left = (pixel)((bytes16)load(from + channels * x) + (bytes16)predicted);
        corner = up;
        store(to + 4 * x, left, alpha);
    }
}

static bool unfilter_rows(const uint8_t *rows, size_t channels, const uint8_t *above, gh_image *image)
{
    size_t width = (size_t)image->width;
    for (int y = 0; y < image->height; y++, rows += 1 + channels * width) {
        uint8_t *to = gh_image_at(image, 0, y);
        /* Each call is a loop made for its filter. */
        if (*rows == 0)
            unfilter(0, rows + 1, channels, above, to, width);
        else if (*rows == 1)
            unfilter(1, rows + 1, channels, above, to, width);
        else if (*rows == 2)
            unfilter(2, rows + 1, channels, above, to, width);
        else if (*rows == 3)
            unfilter(3, rows + 1, channels, above, to, width);
        else if (*rows == 4)
            unfilter(4, rows + 1, channels, above, to, width);
        else
            return false;
        above = to;
    }
    return true;
}

bool gh_png_read_rows_quickly(gh_bytes file, size_t channels, gh_image *image)
{
    /* The rows are inflated into the far end of the image's own memory; the pixels never catch up with them. */
    size_t size = (1 + channels * (size_t)image->width) * (size_t)image->height;
    size_t room = 4 * gh_image_pixel_count(image) + gh_image_spare_bytes(image) - SLACK;
    uint8_t *memory = image->pixels;
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
        return false;
    memset(memory + room, 0, SLACK);
    gh_arena arena = {0};
    gh_buffer stream = {.arena = &arena};
    const uint8_t *zeros = GH_NEW(&arena, uint8_t, 4 * (size_t)image->width);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done = inflater && zeros && GH_RESERVE(&arena, stream.bytes, file.size) && gather_stream(file, &stream) &&
                libdeflate_zlib_decompress(inflater, stream.bytes.items, stream.bytes.count, memory + room - size, size,
                                           NULL) == LIBDEFLATE_SUCCESS &&
                unfilter_rows(memory + room - size, channels, zeros, image);
    libdeflate_free_decompressor(inflater);
    gh_arena_free(&arena);
    return done;
}
