/* Rain, snow and particles that an engine has scattered its own way: which pixels they may have touched, and whether
 * they have our density, lean and colour. */
#ifndef GH_VERIFY_SCATTER_H
#define GH_VERIFY_SCATTER_H

#include "image/image.h"

/* Of 8 bits, and of one size. */
typedef struct {
    const gh_image *bare;    /* ours, without the layers */
    const gh_image *whole;   /* ours, with them */
    const gh_image *counted; /* ours, with those whose statistics matter; NULL for none */
    const gh_image *actual;
    const uint8_t *mask; /* may be NULL */
} gh_scatter_images;

typedef struct {
    bool measured;
    double density;             /* as a share of ours */
    double lean, expected_lean; /* degrees from upright, positive when the foot is to the right; NaN without streaks */
    double in_place;            /* the share of our pieces that the image has too, where we have them */
    char complaint[160];        /* "" if the figures are right */
} gh_scatter;

/* Returns the mask, with what the layers may have touched added; NULL when out of memory. */
const uint8_t *gh_scatter_study(gh_scatter *out, const gh_scatter_images *images, const char *name, gh_arena *arena);

/* The two steps that make the mask: by colour, and then by shape. The second is false when out of memory. */
void gh_mask_scattered(const gh_scatter_images *images, uint8_t *mask);
bool gh_unmask_other_shapes(const gh_scatter_images *images, uint8_t *mask);

/* A change of more levels than this is a piece's. */
enum { GH_SCATTER_NOISE = 1 };

static inline const uint8_t *gh_pixel_of(const gh_image *image, size_t index)
{
    return (const uint8_t *)image->pixels + 4 * index;
}

static inline size_t gh_index_at(const gh_image *image, int x, int y)
{
    return (size_t)y * (size_t)image->width + (size_t)x;
}

#endif
