/* Causes from comparing today's frame with the one that a baseline was approved with. They hold under any shading and
 * any post-processing, since the engine has told us what it changed. */
#ifndef GH_DIAGNOSE_APPROVED_FRAME_H
#define GH_DIAGNOSE_APPROVED_FRAME_H

#include "golden/diagnose/diagnosis.h"

typedef struct {
    bool has_record;        /* false for a baseline that was stored with none; the rest is then empty */
    size_t change_count;    /* whether they explain anything or not */
    gh_diagnosis diagnosis; /* the changes that explain failing pixels, the largest first */
} gh_frame_comparison;

/* For a verification that has a baseline, and fails. */
bool gh_compare_with_approved_frame(gh_frame_comparison *out, const gh_verify_input *input,
                                    const gh_verification *verification, gh_error *err);

#endif
