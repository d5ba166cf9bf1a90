/* RenderSurface records into images. */
#include "ref/import/dat/importer.h"

#include "base/bytes.h"
#include "image/image_load.h"

#include <string.h>

enum {
    RGB = 20,
    ARGB = 21,
    R5G6B5 = 23,
    A4R4G4B4 = 26,
    A8 = 28,
    P8 = 41,
    INDEX16 = 101,
    LAND_RGB = 243,
    LAND_ALPHA = 244
};
enum { JPEG = 500, DXT1 = 0x31545844, DXT3 = 0x33545844, DXT5 = 0x35545844, FIRST_UNCLIPPED = 8 };

#define OPAQUE 0xff000000u

/* Colours here are 0xAARRGGBB. */
static void put(gh_image *image, int x, int y, uint32_t color)
{
    if (x < image->width && y < image->height)
        memcpy(gh_image_at(image, x, y),
               (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, (uint8_t)(color >> 24)}, 4);
}

static uint32_t from_565(uint32_t bits)
{
    uint32_t r = bits >> 11, g = bits >> 5 & 63, b = bits & 31;
    return OPAQUE | (r << 3 | r >> 2) << 16 | (g << 2 | g >> 4) << 8 | b << 3 | b >> 2;
}

/* Bytes to a pixel, or to a block of 4 by 4; 0 for a format that we do not know. */
static size_t unit_size(uint32_t format)
{
    switch (format) {
    case A8:
    case P8:
    case LAND_ALPHA:
        return 1;
    case R5G6B5:
    case A4R4G4B4:
    case INDEX16:
        return 2;
    case RGB:
    case LAND_RGB:
        return 3;
    case ARGB:
        return 4;
    case DXT1:
        return 8;
    case DXT3:
    case DXT5:
        return 16;
    default:
        return 0;
    }
}

static uint32_t direct_color(uint32_t format, const uint8_t *p)
{
    switch (format) {
    case RGB:
        return OPAQUE | (uint32_t)p[2] << 16 | gh_u16_at(p);
    case LAND_RGB:
        return OPAQUE | (uint32_t)(p[0] << 16 | p[1] << 8 | p[2]);
    case ARGB:
        return gh_u32_at(p);
    case R5G6B5:
        return from_565(gh_u16_at(p));
    case A4R4G4B4:
        return 17 * ((uint32_t)(p[1] >> 4) << 24 | (p[1] & 15u) << 16 | (uint32_t)(p[0] >> 4) << 8 | (p[0] & 15u));
    default:
        return (uint32_t)p[0] << 24 | 0xffffff;
    }
}

static uint32_t weighted(uint32_t a, uint32_t b, uint32_t of_a, uint32_t of_b)
{
    uint32_t color = 0, total = of_a + of_b;
    for (int shift = 0; shift < 32; shift += 8)
        color |= ((a >> shift & 255) * of_a + (b >> shift & 255) * of_b + total / 2) / total << shift;
    return color;
}

static uint32_t block_alpha(uint32_t format, const uint8_t *block, int texel)
{
    if (format == DXT3)
        return 17 * (block[texel / 2] >> (texel % 2 * 4) & 15u);
    uint32_t code = (uint32_t)gh_u16_at(block + 2 + 3 * texel / 8) >> (3 * texel % 8) & 7,
             steps = block[0] > block[1] ? 7 : 5;
    if (code < 2)
        return block[code];
    return code > steps ? 255 * (code - 6) : weighted(block[0], block[1], steps + 1 - code, code - 1);
}

static void put_block(gh_image *image, int x, int y, uint32_t format, const uint8_t *block)
{
    const uint8_t *colors = format == DXT1 ? block : block + 8;
    uint32_t a = from_565(gh_u16_at(colors)), b = from_565(gh_u16_at(colors + 2));
    bool four = format != DXT1 || gh_u16_at(colors) > gh_u16_at(colors + 2);
    const uint32_t choices[4] = {a, b, weighted(a, b, four ? 2 : 1, 1), four ? weighted(a, b, 1, 2) : 0};
    for (int texel = 0; texel < 16; texel++) {
        uint32_t color = choices[gh_u32_at(colors + 4) >> 2 * texel & 3];
        put(image, x + texel % 4, y + texel / 4,
            format == DXT1 ? color : (color & ~OPAQUE) | block_alpha(format, block, texel) << 24);
    }
}

static gh_image *decode_jpeg(gh_record *record, gh_bytes file)
{
    gh_error cause = {.message = "is not a JPEG"};
    gh_image *image =
        file.size > 2 && file.data[0] == 0xff && file.data[1] == 0xd8 ? gh_image_decode(file, &cause) : NULL;
    if (cause.code == GH_ERROR_MEMORY)
        gh_dat_fail_memory(record->dat);
    else if (!image)
        gh_record_fail(record, "%.200s", cause.message);
    return image;
}

typedef struct {
    const uint8_t *colors; /* NULL for a format without one */
    size_t count;
    bool clips;
} palette;

static void fill(gh_image *image, uint32_t format, const uint8_t *data, const palette *colors)
{
    size_t unit = unit_size(format);
    int step = unit >= 8 ? 4 : 1;
    for (int y = 0; y < image->height; y += step) {
        for (int x = 0; x < image->width; x += step, data += unit) {
            size_t index = unit == 2 ? gh_u16_at(data) : *data;
            bool clear = index >= colors->count || (colors->clips && index < FIRST_UNCLIPPED);
            if (step > 1)
                put_block(image, x, y, format, data);
            else
                put(image, x, y,
                    !colors->colors ? direct_color(format, data)
                    : clear         ? 0
                                    : gh_u32_at(colors->colors + 4 * index));
        }
    }
}

static gh_image *decode_raw(gh_importer *self, gh_record *record, const uint32_t size[2], uint32_t format,
                            gh_bytes data, const palette *colors)
{
    size_t step = unit_size(format) >= 8 ? 4 : 1;
    if (!size[0] || !size[1] || size[0] > GH_MAX_IMAGE_SIDE || size[1] > GH_MAX_IMAGE_SIDE)
        gh_record_fail(record, "is %u by %u pixels; the limit is 1 to %d a side", size[0], size[1], GH_MAX_IMAGE_SIDE);
    else if ((size[0] + step - 1) / step * ((size[1] + step - 1) / step) * unit_size(format) > data.size)
        gh_record_fail(record, "has too few bytes for %u by %u pixels", size[0], size[1]);
    gh_image *image = self->dat.failed ? NULL : gh_image_allocate((int)size[0], (int)size[1], GH_PIXELS_8, NULL);
    if (image)
        fill(image, format, data.data, colors);
    else
        gh_dat_fail_memory(&self->dat);
    return image;
}

gh_image *gh_import_pixels(gh_importer *self, gh_record *record, uint32_t palette_id, bool clips)
{
    gh_record_u32(record); /* its category */
    uint32_t size[2] = {gh_record_u32(record)};
    size[1] = gh_record_u32(record);
    uint32_t format = gh_record_u32(record);
    gh_bytes data = {.size = gh_record_count(record, 1)};
    data.data = record->bytes.data + record->at;
    if (!gh_record_bytes(record, data.size))
        return NULL;
    gh_arena scratch = {0};
    gh_record listed;
    palette colors = {.clips = clips};
    bool indexed = format == P8 || format == INDEX16;
    if (indexed && gh_import_record(self, &scratch, palette_id ? palette_id : gh_record_u32(record), &listed)) {
        colors.count = gh_record_count(&listed, 4);
        colors.colors = gh_record_bytes(&listed, 4 * colors.count);
    }
    gh_image *image = NULL;
    if (format == JPEG)
        image = decode_jpeg(record, data);
    else if (!unit_size(format))
        gh_warn(&self->assets, self->dat.path, "the texture 0x%08X has the unknown format %u, so it is left out",
                record->id, format);
    else if (!indexed || colors.colors)
        image = decode_raw(self, record, size, format, data, &colors);
    gh_arena_free(&scratch);
    if (!image || gh_import_may_make(self, 4 * gh_image_pixel_count(image)))
        return image;
    gh_image_free(image);
    return NULL;
}
