/* Holding an engine's image against the oracle, as a result. */
#ifndef GH_GOLDEN_JUDGE_H
#define GH_GOLDEN_JUDGE_H

#include "golden/diagnose/diagnosis.h"
#include "golden/run/run.h"

typedef struct {
    const char *name;
    const gh_shot *shot;   /* NULL for a frame that came from a file */
    const gh_frame *frame; /* NULL to build the shot's */
    gh_target target;      /* of either */
    const gh_image *image;
    const char *image_path, *picture_path; /* either may be NULL */
    const char *baseline_path;             /* NULL for none */
} gh_capture_to_judge;

/* Returns the result, not yet recorded. */
json_t *gh_judge(gh_run *run, const gh_capture_to_judge *capture, gh_error *err);

/* gh_run_check, for --against and --run. */
bool gh_check_engine(gh_run *run, const char *const *scenes, size_t count, gh_error *err);

/* A verification in words and figures. */
json_t *gh_verification_findings(const char *name, const gh_verification *verification, const gh_diagnosis *diagnosis);

#endif
