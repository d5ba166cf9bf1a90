/* A result as the public API shows it. */
#ifndef GH_RUN_TYPED_RESULT_H
#define GH_RUN_TYPED_RESULT_H

#include "golden/report/results.h"

/* `json` is the result as a line of text. Running out of memory shows in the arena. */
gh_result gh_typed_result(gh_arena *arena, json_t *result, const char *json);

#endif
