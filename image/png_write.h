/* The steps of writing a PNG, for still and animated files. */
#ifndef GH_IMAGE_PNG_WRITE_H
#define GH_IMAGE_PNG_WRITE_H

#include "image/png.h"

/* The signature, the header and the image's notes. `channels` is 3 or 4. */
void gh_png_begin(gh_buffer *out, const gh_image *image, size_t channels);

/* The rows, filtered and compressed. Running out of memory shows in the buffer's arena. */
void gh_png_add_rows(gh_buffer *out, const gh_image *image, size_t channels, gh_png_effort effort);

#endif
