/* Whether a correct GPU could have drawn an image, and where not. docs/oracle.md explains the method. */
#ifndef GH_VERIFY_VERIFY_H
#define GH_VERIFY_VERIFY_H

#include "golden/verify/likeness.h"
#include "golden/verify/own_rain.h"
#include "golden/verify/response.h"
#include "golden/verify/scatter.h"
#include "golden/verify/variant.h"
#include "golden/verify/verifier.h"

/* The images are opaque, of 8 bits and of the frame's size. */
typedef struct {
    gh_renderer *renderer;
    const gh_frame *frame;
    const gh_shot *shot; /* NULL for a frame that came from a file */
    const gh_profile *profile;
    const gh_image *actual;
    const uint8_t *mask; /* may be NULL */
    /* The engine's own approved picture, or NULL; and those that other devices drew. */
    const gh_image *baseline, *const *other_baselines;
    size_t other_baseline_count;
    bool same_device; /* drew the baseline and the image, so they may differ only by rounding */
    /* Unless it is empty, the image and the mask are only this part of the frame's picture. */
    gh_region window;
    size_t tiles_skipped; /* after each one that is verified; their pixels pass */
    /* Unless it is NULL, an area that failed in this one and is still plainly wrong fails again, without bounds. That
     * is good enough for a diagnosis, and not for a verdict. */
    const gh_comparison *earlier;
} gh_verify_input;

/* It must not move. */
typedef struct {
    gh_arena arena;
    gh_frame_variant variant;
    gh_binned_frame *binned; /* conservative, of the variant */
    gh_image *reference;     /* the variant as we draw it */
    unsigned scattered;      /* the layers that it lacks, since the engine scatters them its own way */
    gh_scatter scatter;      /* of those */
    gh_own_rain own_rain;
    gh_response response; /* the baseline's, if there is one */
    bool view_has_moved;  /* it fails by the way that its edges have moved, and by nothing else */
    gh_verify_tolerance tolerance;
    gh_comparison comparison;
    gh_violation *violations; /* by pixel, where it fails */
} gh_verification;

/* Free the verification even if this fails. */
bool gh_verify(gh_verification *verification, const gh_verify_input *input, gh_error *err);
void gh_verification_free(gh_verification *verification);

static inline bool gh_verification_passes(const gh_verification *verification)
{
    return !verification->comparison.marked[GH_MARK_FAILING] && !*verification->scatter.complaint;
}

#endif
