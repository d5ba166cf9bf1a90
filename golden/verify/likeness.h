/* Drawing a variant as the GPU of some image would, where the image shows which of several allowed ways it took. */
#ifndef GH_VERIFY_LIKENESS_H
#define GH_VERIFY_LIKENESS_H

#include "golden/verify/variant.h"
#include "ref/shade/binned_frame.h"

/* Draws the variant as it now is, by way of a binned frame. Unless `like` is NULL, the variant first takes on that
 * image's pattern of samples, degree of anisotropy, blend space and cube filter. */
gh_image *gh_variant_draw(gh_frame_variant *variant, gh_renderer *renderer, gh_binned_frame *binned,
                          const gh_image *like, gh_error *err);

/* One tile in so many is enough to choose between two ways of drawing. */
size_t gh_tile_step(const gh_binned_frame *binned);

#endif
