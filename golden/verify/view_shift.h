#ifndef GH_VERIFY_VIEW_SHIFT_H
#define GH_VERIFY_VIEW_SHIFT_H

#include "golden/verify/coverage_changes.h"

/* For an image that is within its bounds. If its coverage changes prove that the view has moved, their pixels fail. */
bool gh_check_view_shift(gh_verification *verification, const gh_verify_input *input, gh_coverage_changes *changes,
                         gh_error *err);

#endif
