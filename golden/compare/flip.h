/* LDR-FLIP (Andersson et al., 2020): how different two images look when flipped in place. It sees no alpha. */
#ifndef GH_GOLDEN_FLIP_H
#define GH_GOLDEN_FLIP_H

#include "base/pool.h"
#include "golden/compare/compare.h"

/* A 0.7 m wide screen of 3840 pixels, seen from 0.7 m. */
#define GH_FLIP_DEFAULT_PPD 67.020643
#define GH_FLIP_LEAST_PPD 5.0
#define GH_FLIP_MOST_PPD 500.0

typedef struct {
    float *errors; /* one for each pixel, from 0 to 1, in the comparison's arena */
    double mean, max;
} gh_flip_errors;

/* Pixels that the comparison ignores count as equal, and masked ones are left out of the mean. */
bool gh_flip_measure(gh_comparison *comparison, double pixels_per_degree, gh_pool *pool, int simd, gh_flip_errors *out,
                     gh_error *err);

#endif
