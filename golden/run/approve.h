/* The inside of approve: it decides about each shot, and then changes the set in one step. */
#ifndef GH_GOLDEN_APPROVE_H
#define GH_GOLDEN_APPROVE_H

#include "golden/run/approval.h"

/* What is to become of a shot's picture. */
typedef struct {
    const char *device, *producer;
    const gh_entry *kept; /* a picture that serves as it is; or NULL to store the shot's image */
    bool is_a_change;     /* so the other devices' pictures are outdated */
    bool apart;           /* as in gh_entry */
} gh_approval;

/* Stages the image if it is needed. The set does not change until every shot has been through this. */
bool gh_approve_image(gh_survey *survey, const gh_surveyed_shot *shot, gh_approval approval, gh_error *err);

/* The survey's visitor for an engine's images. */
bool gh_approve_capture(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err);

#endif
