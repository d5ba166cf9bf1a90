/* Tells image files apart by their contents and hands them to a decoder. */
#include "image/image_load.h"

#include "base/names.h"
#include "image/png.h"
#include "image/pnm.h"
#include "image/webp.h"

#include <stb_image.h>
#include <stdio.h>
#include <string.h>

static bool has_at(gh_bytes file, size_t offset, const char *mark)
{
    return file.size >= offset + strlen(mark) && memcmp(file.data + offset, mark, strlen(mark)) == 0;
}

static bool starts_with(gh_bytes file, const char *prefix)
{
    return has_at(file, 0, prefix);
}

/* Formats that we cannot read. stb_image would take GIF and PSD, but only one frame or layer of them. */
static const struct {
    const char *name, *extension;
    size_t offset;
    const char *mark;
} unreadable[] = {{"ASTC", ".astc", 0, "\x13\xab\xa1\x5c"},
                  {"AVIF", ".avif", 4, "ftypavi"},
                  {"Basis", ".basis", 0, "sB\x13"},
                  {"DDS", ".dds", 0, "DDS "},
                  {"GIF", ".gif", 0, "GIF8"},
                  {"HEIF", ".heic", 4, "ftyphe"},
                  {"HEIF", ".heif", 4, "ftypmif1"},
                  {"JPEG 2000", ".jp2", 4, "jP  \r\n"},
                  {"JPEG XL", ".jxl", 0, "\xff\x0a"},
                  {"JPEG XL", ".jxl", 4, "JXL \r\n"},
                  {"JPEG XR", ".jxr", 0, "II\xbc"},
                  {"KTX", ".ktx", 0, "\xabKTX 1"},
                  {"KTX2", ".ktx2", 0, "\xabKTX 2"},
                  {"OpenEXR", ".exr", 0, "v/1\x01"},
                  {"PAM", ".pam", 0, "P7\n"},
                  {"PBM", ".pbm", 0, "P1\n"},
                  {"PBM", ".pbm", 0, "P4\n"},
                  {"Photoshop", ".psd", 0, "8BPS"},
                  {"QOI", ".qoi", 0, "qoif"},
                  {"TIFF", ".tif", 0, "II*"},
                  {"TIFF", ".tiff", 0, "MM"}};

static const char *unreadable_format_of(gh_bytes file)
{
    for (size_t i = 0; i < GH_COUNT(unreadable); i++)
        if (has_at(file, unreadable[i].offset, unreadable[i].mark))
            return unreadable[i].name;
    return NULL;
}

bool gh_is_image_name(const char *path)
{
    const char *extension = gh_path_extension(path);
    for (size_t i = 0; i < GH_COUNT(unreadable); i++)
        if (gh_name_equal(extension, unreadable[i].extension))
            return true;
    return gh_name_index(extension, GH_NAMES(".png", ".apng", ".tga", ".bmp", ".ppm", ".pgm", ".pnm", ".pfm", ".jpg",
                                             ".jpeg", ".hdr", ".webp")) >= 0;
}

/* stb_image fills a short file up with zeros and says nothing, so its reads are watched. */
typedef struct {
    gh_bytes file;
    size_t at;
    int buffer_size; /* that of its first read; it asks for this much without needing it all */
    bool overran, is_hdr;
} stb_source;

static int stb_read(void *context, char *to, int wanted)
{
    stb_source *source = context;
    size_t left = source->file.size - source->at, given = (size_t)wanted < left ? (size_t)wanted : left;
    if (!source->buffer_size)
        source->buffer_size = wanted;
    source->overran |= given < (size_t)wanted && (given == 0 || wanted != source->buffer_size);
    memcpy(to, source->file.data + source->at, given);
    source->at += given;
    /* Its HDR decoder takes zeros for empty runs, and would never finish a row of them. */
    if (source->overran && source->is_hdr) {
        memset(to, 1, (size_t)wanted);
        return wanted;
    }
    return (int)given;
}

static void stb_skip(void *context, int count)
{
    stb_source *source = context;
    size_t left = source->file.size - source->at;
    source->at += count >= 0 && (size_t)count < left ? (size_t)count : left;
}

static int stb_at_end(void *context)
{
    const stb_source *source = context;
    return source->at == source->file.size;
}

static gh_image *decode_with_stb(gh_bytes file, gh_error *err)
{
    stb_source source = {.file = file, .is_hdr = starts_with(file, "#?")};
    int width, height, channels;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels)) {
        gh_fail(err, source.is_hdr ? "is a damaged Radiance HDR image, or one that is not RGBE from the top left"
                                   : "is not a PNG, TGA, BMP, PPM, JPEG, WebP, Radiance HDR or PFM image");
        return NULL;
    }
    /* A BMP that is stored from the top has a negative height. */
    gh_image *image = gh_image_allocate(width, height < 0 && height >= -GH_MAX_IMAGE_SIDE ? -height : height,
                                        source.is_hdr ? GH_PIXELS_FLOAT : GH_PIXELS_8, err);
    if (!image)
        return NULL;
    const stbi_io_callbacks io = {stb_read, stb_skip, stb_at_end};
    /* An HDR sample is a byte times a power of two, which is exact on every machine. */
    void *pixels = source.is_hdr ? (void *)stbi_loadf_from_callbacks(&io, &source, &width, &height, &channels, 4)
                                 : stbi_load_from_callbacks(&io, &source, &width, &height, &channels, 4);
    bool whole = pixels && !source.overran && width == image->width && height == image->height;
    if (whole)
        memcpy(image->pixels, pixels, gh_image_pixel_count(image) * gh_image_pixel_size(image));
    stbi_image_free(pixels);
    if (whole)
        return image;
    const char *reason = source.overran ? "the file ends too soon" : stbi_failure_reason();
    if (reason && strcmp(reason, "outofmem") == 0)
        gh_fail_memory(err);
    else
        gh_fail(err, "is a damaged image: %s", reason ? reason : "it cannot be decoded");
    gh_image_free(image);
    return NULL;
}

gh_image *gh_image_decode(gh_bytes file, gh_error *err)
{
    if (starts_with(file, GH_PNG_SIGNATURE))
        return gh_png_decode(file, err);
    if (gh_is_pnm(file))
        return gh_pnm_decode(file, err);
    if (has_at(file, 8, "WEBP"))
        return gh_webp_decode(file, err);
    const char *format = unreadable_format_of(file);
    if (format)
        gh_fail(err, "is in the %s format, which goldenhour cannot read; save it as PNG", format);
    else if (file.size == 0)
        gh_fail(err, "is empty; expected an image");
    else if (starts_with(file, "version https://git-lfs"))
        gh_fail(err, "is a Git LFS pointer, not the image; fetch it with \"git lfs pull\"");
    else if (file.size >= 8 && (memcmp(file.data + 1, "PNG", 3) == 0 || memcmp(file.data + 4, "\r\n\x1a\n", 4) == 0))
        gh_fail(err, "is a damaged PNG: its signature is wrong, as after a transfer in text mode");
    else
        return decode_with_stb(file, err);
    return NULL;
}

gh_image *gh_image_load(const char *path, gh_error *err)
{
    gh_arena arena = {0};
    gh_bytes file;
    gh_image *image = gh_file_read(&arena, path, &file, err) ? gh_image_decode(file, err) : NULL;
    gh_arena_free(&arena);
    if (!image && err)
        snprintf(err->file, sizeof err->file, "%s", path);
    return image;
}

bool gh_image_check_still(const gh_image *image, const char *path, gh_error *err)
{
    if (image->format == GH_PIXELS_FLOAT)
        return gh_fail_in(err, path, "holds floating-point pixels; expected 8 or 16 bits, after the tone map");
    return !image->animated || gh_fail_in(err, path, "is an animated PNG; expected a still image");
}

gh_image *gh_image_load_still(const char *path, gh_error *err)
{
    gh_image *image = gh_image_load(path, err);
    if (!image || gh_image_check_still(image, path, err))
        return image;
    gh_image_free(image);
    return NULL;
}
