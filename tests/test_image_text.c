/* The notes that an image carries, and PNG's text chunks. */
#include "tests/support/support.h"

#include "image/png.h"

#include <libdeflate.h>

TEST(notes_survive_a_png_of_either_depth)
{
    for (gh_pixel_format format = GH_PIXELS_8; format <= GH_PIXELS_16; format++) {
        gh_image *image = keep_image(gh_image_create(5, 3, format, NULL));
        assert_true(gh_image_set_text(image, "API", "first", NULL));
        assert_true(gh_image_set_text(image, "API", "Vulkan 1.3", NULL));
        assert_true(gh_image_set_text(image, "Device", "Radeon\xe2\x84\xa2", NULL));
        save(image, "noted.png");
        const gh_image *again = load_image("noted.png");
        assert_string_equal(gh_image_text(again, "API"), "Vulkan 1.3");
        assert_string_equal(gh_image_text(again, "Device"), "Radeon\xe2\x84\xa2");
        assert_null(gh_image_text(again, "Author"));
    }
}

TEST(bad_notes_are_refused)
{
    gh_image *image = plain_image(1, 1, 0);
    gh_error err;
    const char *const keys[] = {"", " API", "API ", "a  b", "tab\t", text_of("%80s", "long")};
    for (size_t i = 0; i < GH_COUNT(keys); i++)
        assert_false(gh_image_set_text(image, keys[i], "x", &err));
    assert_false(gh_image_set_text(image, "API", "\xff", &err));
    assert_contains(err.message, "UTF-8");
    assert_null(gh_image_text(image, "API"));
}

/* Puts a chunk after the pixels, where ImageMagick puts text. */
static const gh_image *with_chunk(const char *type, const char *head, size_t head_size, const char *packed_text)
{
    enum { IEND_SIZE = 12 };
    gh_buffer file = {.arena = test_arena()}, chunk = {.arena = test_arena()};
    assert_true(gh_png_encode(plain_image(2, 2, 0x102030ff), GH_PNG_FAST, &file, NULL));
    gh_buffer_text(&chunk, type);
    gh_buffer_add(&chunk, head, head_size);
    if (packed_text) {
        char packed[128];
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
        gh_buffer_add(&chunk, packed,
                      libdeflate_zlib_compress(compressor, packed_text, strlen(packed_text), packed, sizeof packed));
        libdeflate_free_compressor(compressor);
    }
    uint32_t sum = libdeflate_crc32(0, chunk.bytes.items, chunk.bytes.count);
    file.bytes.count -= IEND_SIZE;
    gh_buffer_add(&file, (uint8_t[]){0, 0, 0, (uint8_t)(chunk.bytes.count - 4)}, 4);
    gh_buffer_add(&file, chunk.bytes.items, chunk.bytes.count);
    gh_buffer_add(&file, (uint8_t[]){(uint8_t)(sum >> 24), (uint8_t)(sum >> 16), (uint8_t)(sum >> 8), (uint8_t)sum}, 4);
    gh_buffer_add(&file, "\0\0\0\0IEND\xae\x42\x60\x82", IEND_SIZE);
    write_bytes("chunk.png", file.bytes.items, file.bytes.count);
    return load_image("chunk.png");
}

TEST(every_kind_of_text_chunk_is_read)
{
    assert_string_equal(gh_image_text(with_chunk("tEXt", "API\0caf\xe9", 8, NULL), "API"), "caf\xc3\xa9");
    assert_string_equal(gh_image_text(with_chunk("zTXt", "API\0\0", 5, "Metal"), "API"), "Metal");
    assert_string_equal(gh_image_text(with_chunk("iTXt", "API\0\1\0en\0\0", 10, "caf\xc3\xa9"), "API"), "caf\xc3\xa9");
}

TEST(a_damaged_text_chunk_costs_only_itself)
{
    assert_null(gh_image_text(with_chunk("zTXt", "API\0\0junk", 9, NULL), "API"));
    assert_null(gh_image_text(with_chunk("iTXt", "API\0\0", 5, NULL), "API"));
}
