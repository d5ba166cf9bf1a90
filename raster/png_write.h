/* The steps of writing a PNG, for still and animated files. */
#ifndef GH_RASTER_PNG_WRITE_H
#define GH_RASTER_PNG_WRITE_H

#include "raster/png.h"

void gh_png_put_u32(uint8_t *to, uint32_t value);
void gh_png_add_chunk(gh_buffer *out, const char *type, const void *data, size_t size);

/* The signature, the header and the image's notes. `channels` is 3 or 4. */
void gh_png_begin(gh_buffer *out, const gh_image *image, size_t channels);

/* Of size 0 when out of memory. */
gh_bytes gh_png_compress(gh_arena *arena, const gh_image *image, size_t channels, gh_png_effort effort);

#endif
