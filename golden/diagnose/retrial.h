/* Verifying a failed image again, by other profiles. A profile must also pass the place where the image fails most, so
 * a large image has an excerpt of that place, which refutes most wrong profiles for a small part of the cost. */
#ifndef GH_DIAGNOSE_RETRIAL_H
#define GH_DIAGNOSE_RETRIAL_H

#include "golden/verify/verify.h"

typedef struct {
    const gh_verify_input *input;
    const gh_verification *first;
    gh_error *err;
    bool failed; /* sticks: later profiles do not pass */
    gh_arena arena;
    gh_image *excerpt_image; /* NULL if there is no excerpt */
    gh_verify_input excerpt;
    size_t failing_in_excerpt;
} gh_retrial;

typedef struct {
    bool passes;
    size_t failing; /* pixels; an estimate if a part of the image refuted the profile */
    gh_scatter scatter;
    unsigned scattered;
} gh_outcome;

/* The window of about that size in which the failing pixels differ most. A lack of memory shows in the arena. */
gh_region gh_worst_place(const gh_verification *verification, int width, int height, gh_arena *arena);

/* `first` is the verification of `input`. A failure shows in the retrial. */
void gh_retrial_open(gh_retrial *out, const gh_verify_input *input, const gh_verification *first, gh_error *err);

/* False if anything has failed. */
bool gh_retrial_close(gh_retrial *retrial);

/* Whether much of the excerpt still fails by the profile. False if there is none. */
bool gh_excerpt_refutes(gh_retrial *retrial, const gh_profile *profile);

/* If the image passes, this also measures the profile's leniency, unless that is NULL. */
gh_outcome gh_verify_again(gh_retrial *retrial, const gh_profile *profile, uint64_t *leniency);

#endif
