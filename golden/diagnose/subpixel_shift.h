/* Moves of less than a pixel. They flip only a pixel here and there, most of them in error, so a sample set says
 * little; but the edges that they flip all go one way, which snapping does not. */
#ifndef GH_DIAGNOSE_SUBPIXEL_SHIFT_H
#define GH_DIAGNOSE_SUBPIXEL_SHIFT_H

#include "golden/diagnose/replay.h"
#include "golden/diagnose/residual.h"

typedef struct {
    bool found; /* it explains the failure */
    bool of_view;
    gh_cause cause;
    gh_residual residual;
} gh_subpixel_shift;

/* For an image that fails. */
gh_subpixel_shift gh_find_subpixel_shift(gh_replay *replay);

#endif
