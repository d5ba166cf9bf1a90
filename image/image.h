/* The inside of a gh_image. */
#ifndef GH_IMAGE_IMAGE_H
#define GH_IMAGE_IMAGE_H

#include "base/buffer.h"

#include <goldenhour/image.h>
#include <stdint.h>

/* The rasteriser's bit budget rests on this: see raster/triangle.h. */
enum { GH_MAX_IMAGE_SIDE = 16384 };

/* libpng reads no chunk of over 8,000,000 bytes. */
enum { GH_LONGEST_IMAGE_TEXT = 7000000 };

typedef struct {
    const char *key, *value;
} gh_image_note;

struct gh_image {
    int width, height;
    gh_pixel_format format;
    void *pixels, *memory; /* the pixels lie within the memory */
    bool animated;         /* it is only the default image of an animated PNG */
    char color_tag[128];   /* what the file said of its colour space, or "" */
    gh_arena arena;        /* for the notes */
    GH_LIST(gh_image_note) notes;
};

/* Like gh_image_create, for a caller that fills every pixel. */
gh_image *gh_image_allocate(int width, int height, gh_pixel_format format, gh_error *err);

static inline size_t gh_image_pixel_count(const gh_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static inline size_t gh_image_pixel_size(const gh_image *image)
{
    return (size_t)4 << image->format;
}

/* The pixels' memory has a spare byte for each row, so that a PNG's rows can be inflated into it. */
static inline size_t gh_image_room(const gh_image *image)
{
    return gh_image_pixel_count(image) * gh_image_pixel_size(image) + (size_t)image->height;
}

static inline void *gh_image_at(const gh_image *image, int x, int y)
{
    return (char *)image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * gh_image_pixel_size(image);
}

/* Sample 4 * pixel + channel of an 8- or 16-bit image, from 0 to 65535. */
static inline unsigned gh_image_sample(const gh_image *image, size_t index)
{
    if (image->format == GH_PIXELS_8)
        return ((const uint8_t *)image->pixels)[index] * 257u;
    return ((const uint16_t *)image->pixels)[index];
}

/* The reverse, to the nearest level. */
static inline void gh_image_set_sample(gh_image *image, size_t index, unsigned sample)
{
    if (image->format == GH_PIXELS_8)
        ((uint8_t *)image->pixels)[index] = (uint8_t)((sample + 128) / 257);
    else
        ((uint16_t *)image->pixels)[index] = (uint16_t)sample;
}

/* Refuses floating-point pixels, and the default image of an animation. `path` names it, and may be NULL. */
bool gh_image_check_still(const gh_image *image, const char *path, gh_error *err);

/* gh_image_load, for a caller that needs all of the file as one 8- or 16-bit picture. */
gh_image *gh_image_load_still(const char *path, gh_error *err);

/* Appends the file that gh_image_save would write at the path. */
bool gh_image_encode(const gh_image *image, const char *path, gh_buffer *out, gh_error *err);

bool gh_image_is_opaque(const gh_image *image);

/* An opaque copy of an 8- or 16-bit image, in 8 or 16 bits, with the same notes. */
gh_image *gh_image_without_alpha(const gh_image *image, gh_pixel_format format, gh_error *err);

/* The widest range of any colour channel of an 8- or 16-bit image, in 8-bit levels. It stops once that is over
 * `enough`. `mask` may be NULL. */
int gh_image_spread(const gh_image *image, const uint8_t *mask, int enough);

#endif
