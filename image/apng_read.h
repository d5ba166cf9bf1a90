/* The frames of an animated PNG, each as a viewer shows it. Any other image file is one frame with no timing. */
#ifndef GH_IMAGE_APNG_READ_H
#define GH_IMAGE_APNG_READ_H

#include "image/png.h"

typedef struct {
    int x, y, width, height;
    unsigned delay_numerator, delay_denominator; /* seconds; both are 0 for a still image */
    int dispose_op, blend_op;
    gh_png_chunk control; /* its data follows this chunk */
} gh_apng_frame;

typedef struct {
    gh_arena arena;
    const char *path;
    const gh_image *default_image;
    gh_bytes file;
    GH_LIST(gh_apng_frame) frames;
    uint32_t plays;     /* 0 is for ever */
    bool hides_default; /* the default image is no frame: only programs that know no animation show it */
    gh_image *canvas;
    size_t next;
} gh_apng;

/* Borrows the path, and what gh_image_load made of it. Close it even if this fails. */
bool gh_apng_open(gh_apng *self, const char *path, const gh_image *default_image, gh_error *err);
void gh_apng_close(gh_apng *self);

/* Call this at most once for each frame. The caller frees the image. */
gh_image *gh_apng_next(gh_apng *self, gh_error *err);

#endif
