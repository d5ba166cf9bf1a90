#include "raster/image.h"

#include <stdlib.h>
#include <string.h>

gh_image *gh_image_allocate(int width, int height, gh_pixel_format format, gh_error *err)
{
    if (width < 1 || height < 1 || width > GH_MAX_IMAGE_SIDE || height > GH_MAX_IMAGE_SIDE) {
        gh_fail(err, "the image is %dx%d; each side must be 1 to %d", width, height, GH_MAX_IMAGE_SIDE);
        return NULL;
    }
    if ((unsigned)format > GH_PIXELS_FLOAT) {
        gh_fail(err, "there is no pixel format %d", (int)format);
        return NULL;
    }
    gh_image *image = malloc(sizeof *image);
    if (image) {
        *image = (gh_image){.width = width, .height = height, .format = format};
        image->pixels = malloc(gh_image_pixel_count(image) * gh_image_pixel_size(image));
        if (image->pixels)
            return image;
    }
    free(image);
    gh_fail_memory(err);
    return NULL;
}

gh_image *gh_image_create(int width, int height, gh_pixel_format format, gh_error *err)
{
    gh_image *image = gh_image_allocate(width, height, format, err);
    if (image)
        memset(image->pixels, 0, gh_image_pixel_count(image) * gh_image_pixel_size(image));
    return image;
}

void gh_image_free(gh_image *image)
{
    if (image)
        free(image->pixels);
    free(image);
}

int gh_image_width(const gh_image *image)
{
    return image->width;
}

int gh_image_height(const gh_image *image)
{
    return image->height;
}

gh_pixel_format gh_image_format(const gh_image *image)
{
    return image->format;
}

void *gh_image_pixels(gh_image *image)
{
    return image->pixels;
}

bool gh_image_is_opaque(const gh_image *image)
{
    for (size_t i = 0, count = gh_image_pixel_count(image); i < count; i++)
        if (gh_image_sample(image, 4 * i + 3) != 65535)
            return false;
    return true;
}
