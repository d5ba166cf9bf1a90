/* Whether an image was captured too late, after passes over the whole picture that a frame knows nothing of. */
#ifndef GH_DIAGNOSE_CAPTURE_POINT_H
#define GH_DIAGNOSE_CAPTURE_POINT_H

#include "golden/diagnose/fit.h"

typedef struct {
    const char *effect; /* NULL if none explains much */
    double score;
    bool is_vignette;
} gh_post_process;

gh_post_process gh_find_post_process(gh_fitter *fitter);

#endif
