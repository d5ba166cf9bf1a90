/* Pictures of differences. */
#ifndef GH_GOLDEN_PICTURES_H
#define GH_GOLDEN_PICTURES_H

#include "golden/compare/flip.h"

/* Over the dimmed expected image: failing pixels from red to yellow as they grow, forgiven ones in blue, and masked
 * ones hatched. */
gh_image *gh_picture_of_differences(const gh_comparison *comparison, gh_error *err);

/* From black, through purple and orange, to pale yellow at an error of 1. */
gh_image *gh_picture_of_flip(const gh_comparison *comparison, const gh_flip_errors *flip, gh_error *err);

/* For images that cannot be compared. A pair too wide for one image is cut at the right. */
gh_image *gh_picture_side_by_side(const gh_image *left, const gh_image *right, gh_error *err);

#endif
