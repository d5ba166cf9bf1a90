/* PNG in memory. */
#ifndef GH_RASTER_PNG_H
#define GH_RASTER_PNG_H

#include "image/image.h"
#include "image/png_chunks.h"

typedef enum {
    GH_PNG_FAST,
    GH_PNG_SMALL /* for files that stay in a repository */
} gh_png_effort;

/* Errors name no file: the caller knows it. */
gh_image *gh_png_decode(gh_bytes file, gh_error *err);

/* The step of gh_png_decode for 8-bit RGB and RGBA without interlacing. False leaves the rows to libpng. */
bool gh_png_read_rows_quickly(gh_bytes file, size_t channels, gh_image *image);

/* Gives the image the file's text chunks as notes, leaving out any that is damaged or that a note cannot hold. */
void gh_png_read_text(gh_bytes file, gh_image *image);

/* For 8- and 16-bit images. An opaque one is stored without alpha. */
bool gh_png_encode(const gh_image *image, gh_png_effort effort, gh_buffer *out, gh_error *err);

#endif
