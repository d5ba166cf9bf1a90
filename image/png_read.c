#include "image/png.h"

#include "base/text.h"

#include <libdeflate.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    gh_bytes file, rest;
    gh_image *image;
    gh_error *err;
} reader;

static void on_error(png_structp png, png_const_charp message)
{
    const reader *self = png_get_error_ptr(png);
    gh_fail(self->err, "is a damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep to, size_t size)
{
    reader *self = png_get_io_ptr(png);
    if (size > self->rest.size)
        png_error(png, "the file ends too soon");
    memcpy(to, self->rest.data, size);
    self->rest = (gh_bytes){self->rest.data + size, self->rest.size - size};
}

static void describe_color(png_structp png, png_infop info, gh_image *image)
{
    png_charp profile_name;
    png_bytep profile;
    png_uint_32 profile_size;
    png_fixed_point gamma;
    int compression;
    if (png_get_valid(png, info, PNG_INFO_sRGB))
        snprintf(image->color_tag, sizeof image->color_tag, "sRGB");
    else if (png_get_iCCP(png, info, &profile_name, &compression, &profile, &profile_size))
        snprintf(image->color_tag, sizeof image->color_tag, "ICC profile \"%s\" (%08x)", profile_name,
                 libdeflate_crc32(0, profile, profile_size));
    else if (png_get_gAMA_fixed(png, info, &gamma))
        snprintf(image->color_tag, sizeof image->color_tag, "gamma %d.%05d", gamma / 100000, gamma % 100000);

    png_fixed_point xy[8];
    size_t used = strlen(image->color_tag);
    if (!png_get_valid(png, info, PNG_INFO_sRGB | PNG_INFO_iCCP) &&
        png_get_cHRM_fixed(png, info, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6, xy + 7))
        snprintf(image->color_tag + used, sizeof image->color_tag - used, "%sprimaries %d,%d %d,%d %d,%d, white %d,%d",
                 used ? ", " : "", xy[2], xy[3], xy[4], xy[5], xy[6], xy[7], xy[0], xy[1]);
}

/* Text that a note cannot hold is left out. */
static void read_notes(png_structp png, png_infop info, gh_image *image)
{
    png_textp texts;
    for (int i = 0, count = png_get_text(png, info, &texts, NULL); i < count; i++) {
        gh_arena arena = {0};
        const char *value = texts[i].text;
        if (texts[i].compression < PNG_ITXT_COMPRESSION_NONE)
            value = gh_text_from_windows_1252(&arena, (const uint8_t *)value, strlen(value));
        if (value)
            gh_image_set_text(image, texts[i].key, value, NULL);
        gh_arena_free(&arena);
    }
}

/* Whether the file shows anything but its default image. */
static bool is_animated(gh_bytes file)
{
    bool has_control = false, has_one_frame = false, starts_with_default = false;
    for (gh_png_chunk chunk = {0}; gh_png_next_chunk(file, &chunk) && !gh_png_chunk_is(&chunk, "IDAT");) {
        starts_with_default |= gh_png_chunk_is(&chunk, "fcTL");
        if (!gh_png_chunk_is(&chunk, "acTL"))
            continue;
        has_control = true;
        has_one_frame = chunk.data.size >= 4 && gh_png_u32_at(chunk.data.data) == 1;
    }
    return has_control && !(has_one_frame && starts_with_default);
}

static bool decode(png_structp png, png_infop info, reader *self)
{
    png_set_read_fn(png, self, on_read);
    /* Some builds of libpng know these chunks and others do not; apng_read.c reads them. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "acTL\0fcTL\0fdAT", 3);
    png_read_info(png, info);
    bool deep = png_get_bit_depth(png, info) == 16;
    self->image = gh_image_allocate((int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
                                    deep ? GH_PIXELS_16 : GH_PIXELS_8, self->err);
    if (!self->image)
        return false;
    describe_color(png, info, self->image);
    self->image->animated = is_animated(self->file);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    while (passes--)
        for (int y = 0; y < self->image->height; y++)
            png_read_row(png, gh_image_at(self->image, 0, y), NULL);
    png_read_end(png, info);
    read_notes(png, info, self->image);
    return true;
}

/* A function of its own, so that the jump passes over no local that has changed. */
static bool decode_or_jump(png_structp png, png_infop info, reader *self)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return decode(png, info, self);
}

gh_image *gh_png_decode(gh_bytes file, gh_error *err)
{
    reader self = {.file = file, .rest = file, .err = err};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool done = info ? decode_or_jump(png, info, &self) : gh_fail_memory(err);
    png_destroy_read_struct(&png, &info, NULL);
    if (done)
        return self.image;
    gh_image_free(self.image);
    return NULL;
}
