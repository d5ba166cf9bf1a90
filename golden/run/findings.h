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
json_t *gh_findings(const char *name, const gh_comparison *comparison, const gh_flip_errors *flip,
                    const gh_limits *limits);

/* The failure of an image that is not of this size. */
json_t *gh_size_failure(const char *name, int width, int height, const gh_image *actual);

static inline const char *gh_plural(double count)
{
    return count == 1 ? "" : "s";
}

/* The parts of gh_findings that a verification has too. */
void gh_add_figures(json_t **result, const gh_comparison *c);
void gh_add_causes(json_t **result, const gh_cause *causes, size_t count);
void gh_tell_regions(json_t **result, const gh_comparison *c);
/* Says which rules of the "gpu" tolerance the failing pixels broke. */
void gh_tell_gpu_rules(json_t **result, const gh_comparison *c);

/* Whether the run has a report, and the report is to show how this pair differs. */
bool gh_report_shows(const gh_run *run, const gh_comparison *comparison, const json_t *result);

/* Writes the pictures that the pair and the report ask for. */
bool gh_draw_pictures(const gh_run *run, const gh_pair *pair, const gh_comparison *comparison,
                      const gh_flip_errors *flip, json_t **result, gh_error *err);

#endif
