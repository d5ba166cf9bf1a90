/* Faults of a whole image, each as a way to predict the actual image from the expected one. */
#ifndef GH_GOLDEN_HYPOTHESIS_H
#define GH_GOLDEN_HYPOTHESIS_H

#include "golden/compare/compare.h"

typedef enum { GH_ALPHA_STRAIGHT, GH_ALPHA_ACTUAL_PREMULTIPLIED, GH_ALPHA_EXPECTED_PREMULTIPLIED } gh_alpha_form;

/* Zero changes nothing. */
typedef struct {
    bool flip_x, flip_y;
    int dx, dy;
    const char *channels;  /* such as "BGRA": which expected channel each actual one holds */
    const uint8_t *curves; /* 256 entries for each colour channel */
    gh_alpha_form alpha_form;
} gh_image_hypothesis;

typedef struct {
    int x, y;
} gh_spot;

enum { GH_MOST_SPOTS = 1024 };

/* Tries hypotheses on a sample of the pixels, and keeps the best. */
typedef struct {
    const gh_comparison *comparison;
    /* The differing pixels and the equal ones are sampled apart, since either may be rare. */
    struct {
        gh_spot spots[GH_MOST_SPOTS];
        size_t count;
        double weight;
    } samples[2];
    double unexplained; /* the total error with no hypothesis */
    double best_error;
    gh_image_hypothesis best;
    uint8_t best_curves[3 * 256];
    gh_cause cause; /* its kind is NULL until something fits */
} gh_trial;

enum { GH_SAMPLE_DIFFERING, GH_SAMPLE_EQUAL };

void gh_trial_begin(gh_trial *trial, const gh_comparison *comparison);

/* A later hypothesis must fit clearly better than an earlier one, so try the simplest first. */
GH_PRINTF(4)
void gh_trial_try(gh_trial *trial, gh_image_hypothesis hypothesis, const char *kind, const char *format, ...);

/* Holds the best hypothesis against the whole image, and not just the sample. */
bool gh_trial_confirm(const gh_trial *trial);

#endif
