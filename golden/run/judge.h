/* Holding an engine's image against the oracle, as a result. */
#ifndef GH_GOLDEN_JUDGE_H
#define GH_GOLDEN_JUDGE_H

#include "golden/diagnose/diagnosis.h"
#include "golden/run/goldens.h"
#include "golden/verify/unchecked.h"

typedef struct {
    const char *name;
    const gh_shot *shot;   /* NULL for a frame that came from a file */
    const gh_frame *frame; /* NULL to build the shot's */
    gh_target target;      /* of either */
    const gh_image *image;
    const char *image_path, *picture_path; /* either may be NULL */
    const gh_goldens *baseline;            /* NULL for none */
    bool one_of_many;  /* the options are for other shots too, so this one need not have their layers */
    bool verdict_only; /* no cause is sought, and no picture written */
} gh_capture_to_judge;

/* Returns the result, not yet recorded. */
json_t *gh_judge(gh_run *run, const gh_capture_to_judge *capture, gh_error *err);

/* gh_run_check, for --against and --run. */
bool gh_check_engine(gh_run *run, const char *const *scenes, size_t count, gh_error *err);

/* The failure of an image that is not from the API and the device that the options require; or NULL. */
json_t *gh_source_refusal(const gh_options *options, const char *name, const gh_image *image, bool *refused);

/* Adds the image's API and Device notes. */
void gh_tell_notes(json_t **result, const gh_image *image);

#define GH_BLANK_CAUSE                                                                                                \
    "the capture is blank, one colour all over; it may have been taken before the first frame, or after the buffers " \
    "were swapped"

/* Whether the image is one colour, and the reference is not. The reference and the mask may be NULL. */
bool gh_is_blank(const gh_image *image, const gh_image *reference, const uint8_t *mask);

/* The pixels that are not opaque, unless the run ignores alpha. The mask may be NULL. */
size_t gh_count_transparent(const gh_run *run, const gh_image *image, const uint8_t *mask);

/* All that is known of one image. */
typedef struct {
    gh_verification verification;
    gh_unchecked unchecked;
    gh_diagnosis diagnosis;
    bool blank;
    size_t transparent, not_finite; /* pixels */
    unsigned absent_layers;         /* those that the options name and the frame lacks */
} gh_judgement;

/* A judgement in words and figures. */
json_t *gh_judgement_findings(const gh_capture_to_judge *capture, const gh_judgement *judgement);

#endif
