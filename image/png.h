/* PNG in memory. */
#ifndef GH_IMAGE_PNG_H
#define GH_IMAGE_PNG_H

#include "image/image.h"
#include "image/png_chunks.h"

typedef enum {
    GH_PNG_FAST,
    GH_PNG_SMALL /* for files that stay in a repository */
} gh_png_effort;

/* Of an animated PNG, the default image. Errors name no file: the caller knows it. */
gh_image *gh_png_decode(gh_bytes file, gh_error *err);

/* For 8- and 16-bit images. An opaque one is stored without alpha. */
bool gh_png_encode(const gh_image *image, gh_png_effort effort, gh_buffer *out, gh_error *err);

#endif
