/* The inside of a gh_image. */
#ifndef GH_RASTER_IMAGE_H
#define GH_RASTER_IMAGE_H

#include "base/arena.h"

#include <goldenhour/image.h>
#include <stdint.h>

/* The rasteriser's bit budget rests on this: see raster/triangle.h. */
enum { GH_MAX_IMAGE_SIDE = 16384 };

enum { GH_LONGEST_IMAGE_TEXT = 65535 };

typedef struct {
    const char *key, *value;
} gh_image_note;

struct gh_image {
    int width, height;
    gh_pixel_format format;
    void *pixels, *memory; /* the pixels lie within the memory */
    int threads;           /* how many its maker was allowed, and so may compress it; 0 is one */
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

/* Room after the pixels, so that a PNG's rows can be inflated in place: four rows are undone together, and each has a
 * byte more in the file. */
static inline size_t gh_image_spare_bytes(const gh_image *image)
{
    return 16 * (size_t)image->width + (size_t)image->height + 32;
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

bool gh_image_is_opaque(const gh_image *image);

#endif
