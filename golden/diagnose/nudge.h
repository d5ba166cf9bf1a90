/* Moves of less than a pixel. They flip only a pixel here and there, most of them in doubt, so a sketch says little;
 * but the edges that they flip all go one way, which snapping does not. */
#ifndef GH_DIAGNOSIS_NUDGE_H
#define GH_DIAGNOSIS_NUDGE_H

#include "golden/diagnose/account.h"
#include "golden/diagnose/replay.h"

typedef struct {
    bool found; /* it explains the failure */
    bool of_view;
    gh_cause cause;
    gh_account account;
} gh_nudge;

/* For an image that fails. */
gh_nudge gh_find_nudge(gh_replay *replay);

/* For one that is within its bounds. If a move of the view is beyond doubt, the pixels that prove it fail. */
gh_nudge gh_convict_of_nudge(gh_replay *replay, gh_ruling *ruling);

#endif
