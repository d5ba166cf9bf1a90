/* Our own filters and compressor, against stb_image and libdeflate. */
#include "tests/support/support.h"

#include "base/hash.h"
#include "image/deflate.h"
#include "image/png.h"

#include <libdeflate.h>
#include <stb_image.h>

/* Flat stretches, gentle ones, and noise: runs of every length, and both short and long codes. */
static void scribble(uint8_t *to, size_t size, uint32_t *seed)
{
    for (size_t at = 0; at < size;) {
        double spread = (const double[]){0, 3, 256}[(int)(3 * gh_random(seed))];
        uint8_t level = (uint8_t)(256 * gh_random(seed));
        for (size_t left = (size_t)(700 * gh_random(seed)); left-- && at < size;)
            to[at++] = (uint8_t)(level + (int)(spread * gh_random(seed)));
    }
}

static gh_bytes bytes_of(const gh_buffer *buffer)
{
    return (gh_bytes){(uint8_t *)buffer->bytes.items, buffer->bytes.count};
}

static gh_bytes encoded(const gh_image *image)
{
    gh_buffer file = {.arena = test_arena()};
    assert_true(gh_png_encode(image, GH_PNG_FAST, &file, NULL));
    return bytes_of(&file);
}

static void assert_stb_agrees(gh_bytes file, size_t channels, int width, int height)
{
    gh_image *ours = plain_image(width, height, 0);
    assert_true(gh_png_read_rows_quickly(file, channels, ours));
    uint8_t *theirs = keep(stbi_load_from_memory(file.data, (int)file.size, &width, &height, NULL, 4), stbi_image_free);
    assert_non_null(theirs);
    assert_memory_equal(ours->pixels, theirs, 4 * gh_image_pixel_count(ours));
}

TEST(any_mixture_of_filters_is_undone_at_any_size)
{
    uint32_t seed = 1;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    for (int i = 0; i < 200; i++) {
        int width = i % 10 == 9 ? 300 : 1 + i % 10, height = 1 + i / 10 % 10;
        size_t channels = 3 + (size_t)i / 100, row = 1 + channels * (size_t)width, size = row * (size_t)height;
        uint8_t rows[13000], packed[14000], header[13] = {[8] = 8, [9] = channels == 3 ? 2 : 6};
        for (size_t at = 0; at < size; at++)
            rows[at] = (uint8_t)((at % row ? 256 : 5) * gh_random(&seed));
        gh_png_put_u32(header, (uint32_t)width);
        gh_png_put_u32(header + 4, (uint32_t)height);
        gh_buffer file = {.arena = test_arena()};
        gh_buffer_text(&file, GH_PNG_SIGNATURE);
        gh_png_add_chunk(&file, "IHDR", header, sizeof header);
        gh_png_add_chunk(&file, "IDAT", packed,
                         libdeflate_zlib_compress(compressor, rows, size, packed, sizeof packed));
        gh_png_add_chunk(&file, "IEND", "", 0);
        assert_stb_agrees(bytes_of(&file), channels, width, height);
    }
    libdeflate_free_compressor(compressor);
}

TEST(a_file_of_many_strips_is_the_same_on_any_number_of_threads)
{
    uint32_t seed = 2;
    gh_image *image = plain_image(611, 607, 0);
    scribble(image->pixels, 4 * gh_image_pixel_count(image), &seed);
    gh_bytes alone = encoded(image);
    image->threads = 3;
    gh_bytes shared = encoded(image);
    assert_int_equal(shared.size, alone.size);
    assert_memory_equal(shared.data, alone.data, alone.size);
    assert_stb_agrees(alone, 4, image->width, image->height);
    gh_image *read = plain_image(image->width, image->height, 0);
    assert_true(gh_png_read_rows_quickly(alone, 4, read));
    assert_true(same_image(read, image));
}

TEST(our_reader_takes_no_stream_that_libdeflate_refuses)
{
    uint32_t seed = 3;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    for (int i = 0; i < 600; i++) {
        size_t size = 2 + (size_t)(3000 * gh_random(&seed)),
               first = 1 + (size_t)((double)(size - 1) * gh_random(&seed));
        uint8_t *plain = GH_NEW(test_arena(), uint8_t, size), packed[8000] = GH_ZLIB_HEADER, *end = packed + 2;
        scribble(plain, size, &seed);
        end += gh_deflate_piece((gh_bytes){plain, first}, false, end);
        end += gh_deflate_piece((gh_bytes){plain + first, size - first}, true, end);
        gh_png_put_u32(end, gh_adler32_join(libdeflate_adler32(1, plain, first),
                                            libdeflate_adler32(1, plain + first, size - first), size - first));
        gh_bytes stream = {.size = (size_t)(end + 4 - packed)};
        bool sound = i % 3 == 0;
        if (i % 3 == 1)
            packed[(size_t)((double)stream.size * gh_random(&seed))] ^= (uint8_t)(1 << i % 8);
        else if (!sound)
            stream.size = (size_t)((double)stream.size * gh_random(&seed));
        stream.data = memcpy(GH_NEW(test_arena(), uint8_t, stream.size + 16), packed, stream.size);

        uint8_t *ours = GH_NEW(test_arena(), uint8_t, size + 16), *theirs = GH_NEW(test_arena(), uint8_t, size);
        bool taken = gh_inflate_own(stream, (gh_bytes){ours, size});
        assert_true(taken || !sound);
        if (!taken)
            continue;
        assert_int_equal(libdeflate_zlib_decompress(inflater, stream.data, stream.size, theirs, size, NULL),
                         LIBDEFLATE_SUCCESS);
        assert_memory_equal(theirs, plain, size);
        assert_memory_equal(ours, plain, size);
    }
    libdeflate_free_decompressor(inflater);
}
