/* Moves of the whole picture, found by tracing patches of it. */
#ifndef GH_DIAGNOSE_PATCHES_H
#define GH_DIAGNOSE_PATCHES_H

#include "golden/diagnose/hypotheses/movement.h"

enum { GH_MOST_MOTIONS = GH_VIEW_MOVEMENTS + 1 };

/* Lists the estimates that explain how the patches have moved, and returns how many. */
size_t gh_trace_motion(const gh_verification *verification, gh_arena *arena, gh_estimate out[GH_MOST_MOTIONS]);

/* Corrects one of those by what still lies between its picture and the actual one. */
void gh_trace_further(const gh_verification *verification, const gh_image *predicted, gh_arena *arena,
                      gh_estimate *estimate);

#endif
