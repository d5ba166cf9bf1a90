/* A comparison held against the limits, and put into words and figures. */
#ifndef GH_GOLDEN_FINDINGS_H
#define GH_GOLDEN_FINDINGS_H

#include "golden/compare/flip.h"
#include "golden/run/run.h"

gh_tolerance gh_tolerance_of(const gh_limits *limits);

static inline bool gh_needs_flip(const gh_limits *limits)
{
    return limits->flip || limits->max_flip >= 0;
}

/* `flip` is NULL when it was not measured. */
json_t *gh_findings(const char *name, const gh_comparison *comparison, const gh_flip *flip, const gh_limits *limits);

#endif
