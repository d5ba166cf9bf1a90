/* The allowed range at every pixel. A verdict needs bounds only where an image differs, but a report shows them all. */
#ifndef GH_VERIFY_RANGES_H
#define GH_VERIFY_RANGES_H

#include "golden/verify/verify.h"

/* Fills the comparison's `allowed`, unless it has that already. A failing pixel is always outside its range. A pixel
 * may be outside it and pass, since the verdict forgives a few outliers. */
bool gh_find_ranges(gh_verification *verification, gh_renderer *renderer, gh_error *err);

#endif
