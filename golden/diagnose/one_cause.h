/* The search for the one cause that explains an image's failing pixels. */
#ifndef GH_DIAGNOSE_ONE_CAUSE_H
#define GH_DIAGNOSE_ONE_CAUSE_H

#include "golden/diagnose/assumption.h"
#include "golden/diagnose/diagnosis.h"

typedef struct {
    gh_diagnosis diagnosis; /* it has several causes only if they are an engine's conventions */
    bool confirmed;         /* a hypothesis explains most of the error */
    /* The confirmed fault; or else the one that explains the largest part, since another fault may explain the rest. */
    bool has_lead;
    gh_fault lead;
    double lead_gain;
} gh_explanation;

/* For an image that has failing pixels. With `tries_profiles`, it also looks for a profile by which the image passes.
 */
bool gh_find_one_cause(gh_explanation *out, const gh_verify_input *input, const gh_verification *verification,
                       bool tries_profiles, gh_error *err);

/* Tries only a fault that another image had. `out` is confirmed if a fault like it explains this image too. */
bool gh_find_cause_like(gh_explanation *out, const gh_verify_input *input, const gh_verification *verification,
                        const gh_fault *fault, gh_error *err);

#endif
