/* Reading and writing images, against libpng's own writer and reader and against bytes spelled out here. */
#include "tests/support/support.h"

#include "image/image_load.h"
#include "image/png.h"
#include "image/webp.h"

#include <png.h>
#include <stb_image.h>

enum { WIDTH = 13, HEIGHT = 9 };

typedef struct {
    int type, depth, filter;
    bool interlaced, keyed;
} png_form;

static unsigned raw_sample(png_form form, int x, int y, int channel)
{
    /* Pixel (1, 0) repeats the first, so a colour key always has two to find. */
    return gh_hash3((uint32_t)(x == 1 && y == 0 ? 0 : x), (uint32_t)y, (uint32_t)channel) >> (32 - form.depth);
}

static void write_with_libpng(png_form form, const char *path)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_compression_buffer_size(png, 40); /* many IDAT chunks */
    png_set_IHDR(png, info, WIDTH, HEIGHT, form.depth, form.type, form.interlaced, 0, 0);
    png_set_filter(png, 0, PNG_FILTER_NONE << form.filter);
    png_color palette[256];
    png_byte alphas[256], rows[HEIGHT][WIDTH * 8], *pointers[HEIGHT];
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){(png_byte)i, (png_byte)(255 - i), 7};
        alphas[i] = (png_byte)(3 * i);
    }
    png_uint_16 first[3] = {(png_uint_16)raw_sample(form, 0, 0, 0), (png_uint_16)raw_sample(form, 0, 0, 1),
                            (png_uint_16)raw_sample(form, 0, 0, 2)};
    if (form.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << form.depth);
    if (form.keyed)
        png_set_tRNS(png, info, alphas, form.type == PNG_COLOR_TYPE_PALETTE ? 1 << form.depth : 0,
                     &(png_color_16){0, first[0], first[1], first[2], first[0]});
    for (int y = 0, channels = png_get_channels(png, info); y < HEIGHT; y++) {
        png_byte *to = pointers[y] = rows[y];
        for (int i = 0; i < WIDTH * channels; i++)
            for (int shift = form.depth == 16 ? 8 : 0; shift >= 0; shift -= 8)
                *to++ = (png_byte)(raw_sample(form, i / channels, y, i % channels) >> shift);
    }
    png_set_rows(png, info, pointers);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static unsigned expected_sample(png_form form, int x, int y, int channel)
{
    unsigned index = raw_sample(form, x, y, 0), scale = 65535 / ((1u << form.depth) - 1);
    int colors = form.type & PNG_COLOR_MASK_COLOR ? 3 : 1;
    if (form.type == PNG_COLOR_TYPE_PALETTE)
        return 257 * (const unsigned[]){index, 255 - index, 7, form.keyed ? 3 * index % 256 : 255}[channel];
    if (channel < 3 || form.type & PNG_COLOR_MASK_ALPHA)
        return scale * raw_sample(form, x, y, channel < 3 ? channel % colors : colors);
    for (int c = 0; c < colors; c++)
        if (!form.keyed || raw_sample(form, x, y, c) != raw_sample(form, 0, 0, c))
            return 65535;
    return 0;
}

TEST(every_kind_of_png_decodes_to_its_samples)
{
    static const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (int i = 0; i < 15 * 20; i++) {
        png_form form = {kinds[i / 20][0], kinds[i / 20][1], i % 5, i / 5 % 2, i / 10 % 2 && kinds[i / 20][0] < 4};
        write_with_libpng(form, "a.png");
        gh_image *image = load_image("a.png");
        for (int k = 0; k < 4 * WIDTH * HEIGHT; k++)
            assert_int_equal(gh_image_sample(image, (size_t)k),
                             expected_sample(form, k / 4 % WIDTH, k / 4 / WIDTH, k % 4));
    }
}

TEST(a_png_larger_than_a_stored_block_is_read_whole)
{
    for (gh_pixel_format format = GH_PIXELS_8; format <= GH_PIXELS_16; format++) {
        for (unsigned opaque = 0; opaque <= 65535; opaque += 65535) {
            gh_image *image = keep_image(gh_image_create(16384, 3, format, NULL));
            for (uint32_t i = 0; i < 4 * gh_image_pixel_count(image); i++)
                gh_image_set_sample(image, i, gh_hash(i) >> 16 | (i % 4 == 3 ? opaque : 0));
            save(image, "a.png");
            assert_true(same_image(load_image("a.png"), image));
        }
    }
}

TEST(stb_reads_back_the_pngs_that_we_write)
{
    for (int i = 0; i < 8; i++) {
        write_with_libpng((png_form){.type = i % 2 ? 6 : 2, .depth = i / 2 % 2 ? 16 : 8}, "a.png");
        gh_image *image = load_image("a.png");
        gh_buffer file = {.arena = test_arena()};
        assert_true(gh_png_encode(image, i / 4 ? GH_PNG_SMALL : GH_PNG_FAST, &file, NULL));
        int width, height, channels;
        const uint16_t *theirs = keep(
            stbi_load_16_from_memory((uint8_t *)file.bytes.items, (int)file.bytes.count, &width, &height, &channels, 4),
            stbi_image_free);
        assert_int_equal(channels, i % 2 ? 4 : 3);
        for (size_t k = 0; k < 4 * gh_image_pixel_count(image); k++)
            assert_int_equal(theirs[k], gh_image_sample(image, k));
    }
}

static const char *refusal_of(const void *data, size_t size)
{
    gh_error err = {0};
    write_bytes("bad.img", data, size);
    gh_image *image = gh_image_load("bad.img", &err);
    gh_image_free(image);
    return image ? "(accepted)" : text_of("%s: %s", err.file, err.message);
}

TEST(other_formats_round_trip_and_are_refused_when_cut_short)
{
    static const char *const names[] = {"a.png", "a.tga", "a.BMP", "a.jpg"};
    gh_image *image = busy_image(40, 24, 1);
    for (size_t i = 0; i < GH_COUNT(names); i++) {
        save(image, names[i]);
        gh_image *read = load_image(names[i]);
        if (i < 3)
            assert_true(same_image(read, image));
        for (int k = 0; k < 40 * 24; k++)
            assert_near(channel_at(read, k % 40, k / 40, 1), channel_at(image, k % 40, k / 40, 1), 16);
        gh_bytes file;
        assert_true(gh_file_read(test_arena(), names[i], &file, NULL));
        for (size_t size = 0; size < file.size; size += 7)
            assert_contains(refusal_of(file.data, size), "bad.img: ");
    }
}

TEST(any_damaged_byte_of_a_png_is_noticed)
{
    save(busy_image(9, 7, 1), "a.png");
    gh_bytes file;
    assert_true(gh_file_read(test_arena(), "a.png", &file, NULL));
    for (size_t at = 0; at < file.size; at++) {
        file.data[at] ^= 0x10;
        assert_contains(refusal_of(file.data, file.size), "bad.img: ");
        file.data[at] ^= 0x10;
    }
}

#define BYTES(text) text, sizeof(text) - 1

TEST(ppm_is_read_as_text_or_binary_at_any_depth)
{
    static const struct {
        const char *data;
        size_t size;
        unsigned first, last;
    } files[] = {{BYTES("P6 2 1 255\n\x0a\x20\x00\x01\x02\xff"), 10 * 257, 65535},
                 {BYTES("P6\r\n2 1\r\n255\r\n\x0b\x20\x00\x01\x02\x03"), 11 * 257, 3 * 257},
                 {BYTES("P3\n# made by hand\n2 1\n15\n5 0 0 # red\n0 0 15\n"), 85 * 257, 65535},
                 {BYTES("P5 2 1 65535\n\x12\x34\xab\xcd"), 0x1234, 0xabcd},
                 {BYTES("P2 2 1 1000 1000 200"), 65535, 13107}};
    for (size_t i = 0; i < GH_COUNT(files); i++) {
        write_bytes("a.ppm", files[i].data, files[i].size);
        gh_image *image = load_image("a.ppm");
        assert_int_equal(gh_image_sample(image, 0), files[i].first);
        assert_int_equal(gh_image_sample(image, 6), files[i].last);
    }
    assert_contains(refusal_of(BYTES("P6 2 1 255\n\x01\x02")), "ends too soon");
    assert_contains(refusal_of(BYTES("P2 2 1 9 10 1")), "out of range");
    assert_contains(refusal_of(BYTES("P6 99999 1 255\n...")), "each side must be 1 to 16384");
}

TEST(a_bmp_may_be_stored_from_the_top)
{
    write_bytes("a.bmp",
                BYTES("BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x01\0\0\0\xfe\xff\xff\xff\x01\0\x18\0\0\0\0\0\x08\0\0\0"
                      "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\0\xff\0\0\0"));
    assert_color(load_image("a.bmp"), 0, 0, 1, 0, 0);
    assert_color(load_image("a.bmp"), 0, 1, 0, 0, 1);
}

TEST(what_is_not_an_image_is_named_for_what_it_is)
{
    assert_contains(refusal_of(BYTES("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")),
                    "Git LFS pointer");
    assert_contains(refusal_of(BYTES("\x89PNG\n\x1a\n\0\0\0\rIHDR")), "text mode");
    assert_contains(refusal_of(BYTES("")), "is empty");
    assert_contains(refusal_of(BYTES("<html>404</html>")), "is not a PNG");
}

TEST(a_format_that_we_cannot_read_is_named)
{
    static const struct {
        const char *data;
        size_t size;
        const char *name;
    } files[] = {{BYTES("GIF89a\1\0\1\0\0\0\0"), "GIF"},
                 {BYTES("v/1\1\2\0\0\0"), "OpenEXR"},
                 {BYTES("II*\0\x08\0\0\0"), "TIFF"},
                 {BYTES("MM\0*\0\0\0\x08"), "TIFF"},
                 {BYTES("DDS |\0\0\0"), "DDS"},
                 {BYTES("\xabKTX 20\xbb\r\n\x1a\n"), "KTX2"},
                 {BYTES("\0\0\0\034ftypavif"), "AVIF"},
                 {BYTES("qoif\0\0\0\1"), "QOI"},
                 {BYTES("\0\0\0\x0cJXL \r\n\x87\n"), "JPEG XL"}};
    for (size_t i = 0; i < GH_COUNT(files); i++)
        assert_contains(refusal_of(files[i].data, files[i].size),
                        text_of("bad.img: is in the %s format", files[i].name));
}

TEST(webp_keeps_every_sample_or_says_that_it_is_not_built_in)
{
    gh_image *image = busy_image(33, 17, 4);
    ((uint8_t *)image->pixels)[3] = 0;
    gh_error err = {0};
    assert_int_equal(gh_image_save(image, "a.webp", &err), gh_has_webp());
    if (gh_has_webp())
        assert_memory_equal(load_image("a.webp")->pixels, image->pixels, 4 * gh_image_pixel_count(image));
    else
        assert_contains(err.message, "without libwebp");
}

TEST(hdr_gives_each_byte_times_its_power_of_two)
{
    write_bytes("a.hdr", BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x08\x84\xff\1\0\xff"));
    gh_image *image = load_image("a.hdr");
    assert_int_equal(image->format, GH_PIXELS_FLOAT);
    assert_memory_equal(image->pixels, ((const float[]){8, 4, 0.5f, 1, 0xffp119f, 0x1p119f, 0, 1}), 32);
    assert_false(gh_image_save(image, "a.png", NULL) || gh_path_exists("a.png"));
}

TEST(hdr_round_trips_and_is_refused_when_cut_short)
{
    gh_image *image = keep_image(gh_image_create(20, 3, GH_PIXELS_FLOAT, NULL));
    for (int i = 0; i < 60; i++)
        memcpy(gh_image_at(image, i % 20, i / 20), (const float[]){(float)(i << 9), 256, (float)(i / 9 << 8), 1}, 16);
    save(image, "a.hdr");
    assert_true(same_image(load_image("a.hdr"), image));
    gh_bytes file;
    assert_true(gh_file_read(test_arena(), "a.hdr", &file, NULL));
    for (size_t size = 0; size < file.size; size++)
        assert_contains(refusal_of(file.data, size), "bad.img: ");
}

TEST(pfm_is_read_from_the_bottom_in_either_byte_order)
{
    write_bytes("grey.pfm", BYTES("Pf\n1 2\n-1.0\n\0\0\x80\x3f\0\0\x20\x41"));
    assert_memory_equal(load_image("grey.pfm")->pixels, ((const float[]){10, 10, 10, 1, 1, 1, 1, 1}), 32);
    write_bytes("color.pfm", BYTES("PF\n1 1\n1\n\x3f\x80\0\0\x41\x20\0\0\xc0\0\0\0"));
    assert_memory_equal(load_image("color.pfm")->pixels, ((const float[]){1, 10, -2, 1}), 16);
    /* An export writes both kinds, so it must be allowed to replace them. */
    assert_true(gh_image_may_save("grey.pfm", NULL, NULL) && gh_image_may_save("color.pfm", NULL, NULL));
    assert_contains(refusal_of(BYTES("Pf\n1 1\n-1.0\n\0\0\x80")), "ends too soon");
}

TEST(an_embedded_image_is_not_read_past_its_end)
{
    static const char *const files[] = {"Pf 1 1 -1\nabcd", "P5 1 1 255\na", "P2 1 1 255 # note\n7"};
    for (size_t i = 0; i < GH_COUNT(files); i++) {
        size_t size = strlen(files[i]);
        uint8_t *data = (uint8_t *)gh_arena_text(test_arena(), files[i], size);
        assert_non_null(keep_image(gh_image_decode((gh_bytes){data, size}, NULL)));
        while (size--)
            assert_null(gh_image_decode((gh_bytes){data, size}, NULL));
    }
}
