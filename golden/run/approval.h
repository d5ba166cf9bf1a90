/* What check and approve must agree on: which goldens a shot may replace, and the command that does it. */
#ifndef GH_GOLDEN_APPROVAL_H
#define GH_GOLDEN_APPROVAL_H

#include "golden/run/goldens.h"

/* Why approving this shot would destroy goldens that are not its own, or NULL. */
const char *gh_approval_conflict(const gh_survey *survey, const gh_surveyed_shot *shot, bool from_engine,
                                 gh_arena *arena);

/* Fails on an engine's image that must not become a golden, such as a blank one. */
bool gh_check_capture(gh_run *run, const gh_surveyed_shot *shot, const gh_goldens *goldens, gh_error *err);

/* Adds the command that approves a shot, or says why there is none. The goldens are NULL for our own picture, and for a
 * screenshot that is gone. */
void gh_suggest_approval(gh_survey *survey, const gh_surveyed_shot *shot, const gh_goldens *goldens, json_t **result);

/* Records a stale result for each device that has outdated pictures, with the way to renew them. */
bool gh_record_outdated_devices(gh_survey *survey, const char *const *scenes, size_t count, gh_error *err);

#endif
