/* Taking a fault for granted, to see what else is wrong. The frame is given the fault too, so the reference shares it
 * with the image. A fault that a frame cannot hold is taken out of the image instead. */
#ifndef GH_DIAGNOSE_ASSUMPTION_H
#define GH_DIAGNOSE_ASSUMPTION_H

#include "golden/diagnose/replay.h"

/* An estimate, with all that is needed to make its fault again once the search is over. */
typedef struct {
    gh_estimate estimate; /* its subject points nowhere, but says whether `subject` counts */
    gh_subject subject;
    gh_candidates candidates;
} gh_fault;

/* It must not move. */
typedef struct {
    gh_verify_input input;
    gh_verification verification;

    gh_arena arena;
    gh_profile no_profile, moved_profile;
    gh_verify_input plain;
    gh_replay replay;
    gh_attempt attempt;
    gh_image *actual;
} gh_assumption;

gh_fault gh_fault_of(const gh_estimate *estimate, const gh_candidates *candidates);

/* Verifies the image again. `verification` is that of `input`, and both must outlive the assumption. Close it even if
 * this fails. */
bool gh_assume(gh_assumption *out, const gh_verify_input *input, const gh_verification *verification,
               const gh_fault *fault, gh_error *err);

/* The same for another image in place of the actual one. The assumption takes the image, which may be NULL on failure.
 */
bool gh_assume_image(gh_assumption *out, const gh_verify_input *input, gh_image *actual, gh_error *err);

void gh_assumption_close(gh_assumption *assumption);

#endif
