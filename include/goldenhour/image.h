/* Images in memory and in files. */
#ifndef GOLDENHOUR_IMAGE_H
#define GOLDENHOUR_IMAGE_H

#include <goldenhour/error.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rows run from the top with no padding. A pixel is red, green, blue and unpremultiplied alpha. */
typedef struct gh_image gh_image;

typedef enum gh_pixel_format {
    GH_PIXELS_8 = 0,    /* uint8_t, as shown on a display */
    GH_PIXELS_16 = 1,   /* uint16_t, as shown on a display */
    GH_PIXELS_FLOAT = 2 /* float, linear light before the tone map */
} gh_pixel_format;

/* The pixels start at zero. Each side may be 1 to 16384. */
GH_API gh_image *gh_image_create(int width, int height, gh_pixel_format format, gh_error *err);

/* Pixels in a program's own memory, such as a framebuffer that it has read back. Zero is the default of each member. */
typedef struct gh_image_desc {
    const void *pixels;
    int width, height;
    gh_pixel_format format;
    int channels;     /* 3 or 4; the default is 4 */
    size_t row_pitch; /* in bytes; the default is no padding */
    bool bottom_up;   /* the first row is the bottom one, as glReadPixels gives it */
    bool bgr;         /* blue comes first */
    bool half;        /* with GH_PIXELS_FLOAT: the floats have 16 bits */
    bool displayed;   /* with GH_PIXELS_FLOAT: they are display values, and become GH_PIXELS_16 */
    long long reserved[4];
} gh_image_desc;

/* A copy of the pixels. */
GH_API gh_image *gh_image_copy(const gh_image_desc *desc, gh_error *err);

/* Reads PNG, TGA, BMP, PPM, JPEG, WebP, Radiance HDR or PFM as stored, with no colour conversion. A 16-bit file gives
 * GH_PIXELS_16, and the last two give GH_PIXELS_FLOAT. An animated PNG gives its default image, which a run refuses to
 * judge or compare in place of the whole file. */
GH_API gh_image *gh_image_load(const char *path, gh_error *err);

/* Writes .png (8 or 16 bits), .tga, .bmp, .jpg, .webp (8 bits) or .hdr (float), by the extension, and makes the folders
 * on the way. A failure leaves any older file whole. */
GH_API bool gh_image_save(const gh_image *image, const char *path, gh_error *err);

/* Fails if saving an image at the path would destroy something: a file that is no image, a golden, or one of `inputs`,
 * which ends with NULL and may be NULL. */
GH_API bool gh_image_may_save(const char *path, const char *const *inputs, gh_error *err);

/* The pixel format to draw in for this file name; false when gh_image_save cannot write such a file. */
GH_API bool gh_image_format_for(const char *path, gh_pixel_format *format, gh_error *err);

GH_API void gh_image_free(gh_image *image);

GH_API int gh_image_width(const gh_image *image);
GH_API int gh_image_height(const gh_image *image);
GH_API gh_pixel_format gh_image_format(const gh_image *image);
GH_API void *gh_image_pixels(gh_image *image);

/* Sets a note, which PNG files keep in a text chunk and other kinds of file drop. A back end records its "API" and
 * "Device" so. A key is 1 to 79 printable ASCII characters, and a value up to 7,000,000 bytes of UTF-8. */
GH_API bool gh_image_set_text(gh_image *image, const char *key, const char *value, gh_error *err);

/* Owned by the image; NULL when it has no such note. */
GH_API const char *gh_image_text(const gh_image *image, const char *key);

#ifdef __cplusplus
}
#endif
#endif
