/* Tells image files apart by their contents and hands them to a decoder. */
#include "raster/png.h"

#include <stb_image.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(gh_bytes file, const char *prefix)
{
    return file.size >= strlen(prefix) && memcmp(file.data, prefix, strlen(prefix)) == 0;
}

static gh_image *decode_with_stb(gh_bytes file, gh_error *err)
{
    int width, height, channels;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels)) {
        gh_fail(err, "is not a PNG, TGA, BMP, PPM or JPEG image");
        return NULL;
    }
    gh_image *image = gh_image_allocate(width, height, GH_PIXELS_8, err);
    if (!image)
        return NULL;
    stbi_uc *pixels = stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    if (!pixels) {
        gh_fail(err, "is a damaged image: %s", stbi_failure_reason());
        gh_image_free(image);
        return NULL;
    }
    memcpy(image->pixels, pixels, 4 * gh_image_pixel_count(image));
    stbi_image_free(pixels);
    return image;
}

static gh_image *decode(gh_bytes file, gh_error *err)
{
    if (starts_with(file, GH_PNG_SIGNATURE))
        return gh_png_decode(file, err);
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
    gh_image *image = gh_file_read(&arena, path, &file, err) ? decode(file, err) : NULL;
    gh_arena_free(&arena);
    if (!image && err)
        snprintf(err->file, sizeof err->file, "%s", path);
    return image;
}
