/* What an estimate's whole picture does to the errors. */
#ifndef GH_DIAGNOSE_RESIDUAL_H
#define GH_DIAGNOSE_RESIDUAL_H

#include "golden/verify/coverage_changes.h"

/* Sums of errors, in levels, beyond the one that any GPU may have. */
typedef struct {
    double before, after;
} gh_errors;

typedef struct {
    gh_errors failing, others;
    gh_errors own;         /* where the estimate changes something */
    double gain;           /* the fall in all errors, none of which counts for much more than a flipped pixel */
    double fine_gain;      /* the same with errors of one level, which show how an image was rounded */
    size_t mended, broken; /* pixels that are flipped only without the estimate, and only with it */
} gh_residual;

/* In levels, over the failing pixels; 0 if there are none. */
double gh_mean_failure(const gh_comparison *comparison);

/* Whether the failure is near the noise of correct GPUs. */
static inline bool gh_is_faint(const gh_comparison *comparison)
{
    return gh_mean_failure(comparison) < 5;
}

/* `extent` is the share of the estimate's effect to count. */
gh_residual gh_residual_of(const gh_verify_input *input, const gh_verification *verification, const gh_image *predicted,
                           double extent);

/* The share of the failing pixels' error that is left, with what is spoiled elsewhere. */
static inline double gh_left_over(const gh_residual *sum)
{
    return (sum->failing.after + gh_max(sum->others.after - sum->others.before, 0)) / gh_max(sum->failing.before, 1);
}

/* The share that a cause may leave; and one that can only be made roughly. */
#define GH_LEFT_OVER 0.35
#define GH_LEFT_OVER_ROUGHLY 0.55

/* A movement cannot put each edge back to the subpixel. Most of those that a slight one flips are in error anyway, but
 * they are evidence all the same. */
static inline bool gh_moved_into_place(const gh_residual *sum)
{
    return gh_left_over(sum) <= GH_LEFT_OVER_ROUGHLY ||
           (sum->own.after < GH_LEFT_OVER * sum->own.before && sum->own.before > sum->failing.before / 2);
}

#endif
