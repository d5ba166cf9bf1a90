/* Holds an image against what correct GPUs could draw, pixel by pixel and area by area. */
#ifndef GH_VERIFY_VERIFIER_H
#define GH_VERIFY_VERIFIER_H

#include "golden/verify/tolerance.h"
#include "ref/shade/renderer.h"

/* An area that is more levels than this from the reference is plainly wrong, unless its limits are wide. */
enum { GH_PLAIN_LEVELS = 3 };

/* Why a pixel fails. */
typedef struct {
    int32_t item; /* that shows most there, or GH_NO_OWNER */
    uint8_t channel, low, high;
    bool on_average; /* the range is that of its area's mean bounds, and alone it might have passed */
} gh_violation;

typedef struct {
    gh_renderer *renderer;
    const gh_binned_frame *binned; /* conservative */
    gh_verify_tolerance tolerance;
    const uint8_t *mask;          /* may be NULL */
    const gh_comparison *earlier; /* as in a gh_verify_input */
    size_t tiles_skipped;         /* after each one that is verified */
} gh_verifier;

/* Fills in a comparison that has its size and its opaque images. `violations` has room for every pixel, and is set for
 * those that fail. */
bool gh_verify_tiles(const gh_verifier *verifier, gh_comparison *comparison, gh_violation *violations, gh_error *err);

#endif
