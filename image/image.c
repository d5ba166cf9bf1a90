#include "image/image.h"

#include "base/bulk.h"
#include "base/maths.h"
#include "base/os/memory.h"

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
        size_t size = gh_image_room(image);
        image->memory = malloc(gh_bulk_room(size));
        gh_prefer_large_pages(image->memory, gh_bulk_room(size));
        image->pixels = gh_bulk_within(image->memory, size);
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
    if (!image)
        return;
    gh_arena_free(&image->arena);
    free(image->memory);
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
    /* A word holds one 16-bit pixel or two 8-bit ones. The last pixel may not fill a word, so it has its own test. */
    uint8_t shared[8];
    uint64_t all = UINT64_MAX, word;
    size_t size = gh_image_pixel_count(image) * gh_image_pixel_size(image);
    for (size_t at = 0; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, (const char *)image->pixels + at, sizeof word);
        all &= word;
    }
    memcpy(shared, &all, sizeof shared);
    return (shared[image->format == GH_PIXELS_8 ? 3 : 6] & shared[7]) == 255 &&
           gh_image_sample(image, 4 * gh_image_pixel_count(image) - 1) == 65535;
}

gh_image *gh_image_without_alpha(const gh_image *image, gh_pixel_format format, gh_error *err)
{
    gh_image *copy = gh_image_allocate(image->width, image->height, format, err);
    if (!copy)
        return NULL;
    memcpy(copy->color_tag, image->color_tag, sizeof copy->color_tag);
    for (size_t i = 0; i < 4 * gh_image_pixel_count(image); i++)
        gh_image_set_sample(copy, i, i % 4 == 3 ? 65535 : gh_image_sample(image, i));
    GH_EACH (note, image->notes) {
        if (!gh_image_set_text(copy, note->key, note->value, err)) {
            gh_image_free(copy);
            return NULL;
        }
    }
    return copy;
}

int gh_image_spread(const gh_image *image, const uint8_t *mask, int enough)
{
    int low[3] = {255, 255, 255}, high[3] = {0}, spread = 0;
    for (size_t i = 0; i < gh_image_pixel_count(image) && spread <= enough; i++) {
        for (size_t c = 0; c < 3 && !(mask && mask[i]); c++) {
            int level = (int)(gh_image_sample(image, 4 * i + c) >> 8);
            low[c] = gh_min_int(low[c], level);
            high[c] = gh_max_int(high[c], level);
            spread = gh_max_int(spread, high[c] - low[c]);
        }
    }
    return spread;
}
