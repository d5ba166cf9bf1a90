/* A report is read later and on another machine, so it names nothing in check's temporary folder. */
#ifndef GH_GOLDEN_REPORT_TEMPORARY_PATHS_H
#define GH_GOLDEN_REPORT_TEMPORARY_PATHS_H

#include "golden/report/results.h"

/* A copy that borrows from the results and from the arena. The fields and commands that need that folder are gone, and
 * other text, such as an engine's output, names its files from within it. */
gh_results gh_without_temporary_paths(const gh_results *results, gh_arena *arena);

#endif
