/* PNG's row filters, which store each byte as its difference from a prediction. */
#ifndef GH_RASTER_PNG_FILTER_H
#define GH_RASTER_PNG_FILTER_H

#include "image/image.h"

/* Both directions may touch this many bytes past the filtered rows. */
enum { GH_PNG_FILTER_SLACK = 16 };

/* With the byte that names its filter. `channels` is 3 or 4. */
static inline size_t gh_png_row_size(const gh_image *image, size_t channels)
{
    return 1 + (channels << image->format) * (size_t)image->width;
}

/* The zeroed memory that gh_png_filter works in. */
size_t gh_png_filter_room(const gh_image *image);

/* Filters some rows of an 8- or 16-bit image by Paeth's predictor. */
void gh_png_filter(const gh_image *image, size_t channels, int top, int count, uint8_t *room, uint8_t *to);

/* Where an 8-bit image's filtered rows can lie in its own memory, such that the pixels never catch up with them. */
uint8_t *gh_png_rows_within(const gh_image *image, size_t channels);

/* Turns those rows into the pixels. False if one names no filter. */
bool gh_png_unfilter(gh_image *image, size_t channels);

#endif
