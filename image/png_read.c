#include "image/png.h"

#include "base/text.h"
#include "image/png_stored.h"

#include <libdeflate.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    gh_bytes file;
    gh_arena arena;
    gh_png_pieces pieces; /* what libpng reads in place of the file */
    size_t next;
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
    while (size) {
        if (self->next == self->pieces.count)
            png_error(png, "the file ends too soon");
        gh_bytes *piece = &self->pieces.items[self->next];
        size_t taken = size < piece->size ? size : piece->size;
        if (taken == 0) {
            self->next++;
            continue;
        }
        memcpy(to, piece->data, taken);
        *piece = (gh_bytes){piece->data + taken, piece->size - taken};
        to += taken;
        size -= taken;
    }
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

/* libpng reads the header up to the first IDAT chunk, so it is given an empty IDAT there. Returns the file's own first
 * IDAT, or a zeroed chunk if it has none. */
static gh_png_chunk offer_header(reader *self)
{
    gh_png_chunk chunk = {0};
    while (gh_png_next_chunk(self->file, &chunk)) {
        if (!gh_png_chunk_is(&chunk, "IDAT"))
            continue;
        gh_buffer empty = {.arena = &self->arena};
        gh_png_add_chunk(&empty, "IDAT", "", 0);
        GH_PUSH(&self->arena, self->pieces, (gh_bytes){self->file.data, (size_t)(chunk.type - 4 - self->file.data)});
        GH_PUSH(&self->arena, self->pieces, (gh_bytes){(uint8_t *)empty.bytes.items, empty.bytes.count});
        return chunk;
    }
    GH_PUSH(&self->arena, self->pieces, self->file);
    return (gh_png_chunk){0};
}

/* The inflated rows lie at the end of the image's own memory, where the pixels never catch up with them. An interlaced
 * or damaged file is given as it is, and libpng says what is wrong with it. */
static void offer_rows(png_structp png, png_infop info, reader *self, gh_png_chunk first)
{
    size_t size = (1 + png_get_rowbytes(png, info)) * (size_t)self->image->height;
    gh_bytes rows = {(uint8_t *)self->image->pixels + gh_image_room(self->image) - size, size};
    if (png_get_interlace_type(png, info) || !gh_png_add_stored(&self->arena, self->file, first, rows, &self->pieces)) {
        size_t at = (size_t)(first.type - 4 - self->file.data);
        GH_PUSH(&self->arena, self->pieces, (gh_bytes){self->file.data + at, self->file.size - at});
        return;
    }
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_NO_CHANGE);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
}

/* A screenshot is usually 8-bit RGB, to which libpng would add alpha a byte at a time. */
static void read_rgb_row(png_structp png, uint8_t *to, size_t width)
{
    uint8_t row[3 * GH_MAX_IMAGE_SIDE + 1];
    png_read_row(png, row, NULL);
    row[3 * width] = 0;
    for (size_t x = 0; x < width; x++) {
        memcpy(to + 4 * x, row + 3 * x, 4);
        to[4 * x + 3] = 255;
    }
}

static void read_rows(png_structp png, png_infop info, gh_image *image)
{
    int passes = png_set_interlace_handling(png);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    if (passes > 1 || image->format == GH_PIXELS_16)
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
    png_read_update_info(png, info);
    for (int y = 0; y < passes * image->height; y++) {
        uint8_t *row = gh_image_at(image, 0, y % image->height);
        if (png_get_channels(png, info) == 3)
            read_rgb_row(png, row, (size_t)image->width);
        else
            png_read_row(png, row, NULL);
    }
}

static bool decode(png_structp png, png_infop info, reader *self)
{
    gh_png_chunk first = offer_header(self);
    if (self->arena.exhausted)
        return gh_fail_memory(self->err);
    png_set_read_fn(png, self, on_read);
    /* Some builds of libpng know these chunks and others do not; apng_read.c reads them. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "acTL\0fcTL\0fdAT", 3);
    png_read_info(png, info);
    if (!first.type)
        png_error(png, "the file ends too soon");
    self->image = gh_image_allocate((int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
                                    png_get_bit_depth(png, info) == 16 ? GH_PIXELS_16 : GH_PIXELS_8, self->err);
    if (!self->image)
        return false;
    describe_color(png, info, self->image);
    self->image->animated = is_animated(self->file);
    offer_rows(png, info, self, first);
    if (self->arena.exhausted)
        return gh_fail_memory(self->err);
    read_rows(png, info, self->image);
    png_set_crc_action(png, PNG_CRC_DEFAULT, PNG_CRC_NO_CHANGE);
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
    reader self = {.file = file, .err = err};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool done = info ? decode_or_jump(png, info, &self) : gh_fail_memory(err);
    png_destroy_read_struct(&png, &info, NULL);
    gh_arena_free(&self.arena);
    if (done)
        return self.image;
    gh_image_free(self.image);
    return NULL;
}
