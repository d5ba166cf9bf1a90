/* Tells image files apart by their contents and hands them to a decoder. */
#include "image/image_load.h"

#include "image/png.h"
#include "image/pnm.h"

#include <stb_image.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(gh_bytes file, const char *prefix)
{
    return file.size >= strlen(prefix) && memcmp(file.data, prefix, strlen(prefix)) == 0;
}

/* stb_image fills a short file up with zeros and says nothing, so its reads are watched. */
typedef struct {
    gh_bytes file;
    size_t at;
    int buffer_size; /* that of its first read; it asks for this much without needing it all */
    bool overran;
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
    /* It would read these too, but only a part of them: one frame, one layer, a clipped range. */
    bool other_kind = starts_with(file, "GIF8") || starts_with(file, "8BPS") || starts_with(file, "#?");
    int width, height, channels;
    if (other_kind || !stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels)) {
        gh_fail(err, "is not a PNG, TGA, BMP, PPM or JPEG image");
        return NULL;
    }
    /* A BMP that is stored from the top has a negative height. */
    gh_image *image =
        gh_image_allocate(width, height < 0 && height >= -GH_MAX_IMAGE_SIDE ? -height : height, GH_PIXELS_8, err);
    if (!image)
        return NULL;
    stb_source source = {.file = file};
    stbi_uc *pixels = stbi_load_from_callbacks(&(stbi_io_callbacks){stb_read, stb_skip, stb_at_end}, &source, &width,
                                               &height, &channels, 4);
    bool whole = pixels && !source.overran && width == image->width && height == image->height;
    if (whole)
        memcpy(image->pixels, pixels, 4 * gh_image_pixel_count(image));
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
    if (file.size == 0)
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
