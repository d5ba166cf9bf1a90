/* The loops that run over every cell of a snowfield. */
#ifndef GH_EFFECTS_ACCUMULATION_SNOW_KERNEL_H
#define GH_EFFECTS_ACCUMULATION_SNOW_KERNEL_H

#include "ref/effects/accumulation/snowfield.h"

/* In snow units. */
typedef struct {
    int32_t cliff, repose;
    int32_t settling; /* in 1024ths */
} gh_slide_rules;

/* One pass of a blur, which mixes each cell with those `reach` away along both axes. */
typedef struct {
    int reach;
    float from, to; /* the distances from the eye, in cells, over which the pass comes in */
} gh_blur_pass;

typedef struct gh_snow_kernel {
    void (*fall)(gh_snowfield *field, int32_t gain, int32_t loss);
    void (*settle)(gh_snowfield *field, gh_slide_rules rules);
    void (*expose)(gh_snowfield *field, const gh_shelter *shelter);
    /* The eye is in cells. `spare` is as large as `values`. */
    void (*blur)(const gh_snowfield *field, gh_blur_pass pass, vec2s eye, float *values, float *spare);
} gh_snow_kernel_type;

#endif
