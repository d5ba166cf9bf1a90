/* Comparing two images of one size, with no knowledge of what they show. Differences are in 8-bit levels. */
#ifndef GH_GOLDEN_COMPARE_H
#define GH_GOLDEN_COMPARE_H

#include "base/pool.h"
#include "image/image.h"

/* No pixel this near fails the "gpu" tolerance: each of two GPUs may write either level beside the true value. */
enum { GH_GPU_ROUNDING = 2 };

typedef struct {
    bool gpu;           /* forgives what correct GPUs do differently, as gpu/gpu.h describes */
    int max_difference; /* a pixel this near is forgiven; with `gpu`, GH_GPU_ROUNDING is the usual value */
    bool fixed;         /* with `gpu`, max_difference also replaces all that is allowed for rounding over an area */
    bool alpha_only;    /* colour is for another limit to judge */
} gh_tolerance;

#define GH_GPU_TOLERANCE ((gh_tolerance){.gpu = true, .max_difference = GH_GPU_ROUNDING})

/* The ways in which a pixel can fail the "gpu" tolerance. */
typedef enum {
    GH_GPU_OUTLIER, /* one picture has a colour there that the other lacks nearby */
    GH_GPU_BIAS,    /* its area is too bright or too dark on average */
    GH_GPU_SHIFT,   /* much of the picture has moved */
    GH_GPU_RULES
} gh_gpu_rule;

/* A pixel is NEAR within max_difference, and an EDGE where it differs by more and is forgiven all the same. */
typedef enum { GH_MARK_SAME, GH_MARK_NEAR, GH_MARK_EDGE, GH_MARK_FAILING, GH_MARK_MASKED, GH_MARKS } gh_mark;

typedef struct {
    int x, y, width, height;
    size_t pixels;
} gh_region;

enum { GH_MOST_REGIONS = 5 };

/* The values that each pixel of the actual image was allowed, in 8 bits. A pixel fails exactly where some channel is
 * outside its range. The "gpu" tolerance takes the ranges from both pictures, so they hold for this pair alone. */
typedef struct {
    uint8_t *low, *high; /* RGBA; 0 and 255 for what was masked or invisible */
    uint8_t *on_average; /* a byte for each pixel, nonzero where its range is the limit on its area's mean */
} gh_ranges;

/* How much of the picture has moved. */
typedef struct {
    size_t squares, moved; /* the squares that have detail enough to tell, and those of them that have moved */
    int right, down;       /* 1 or -1 where nearly all have moved the same way along that axis, and otherwise 0 */
} gh_shift;

typedef struct {
    gh_arena arena;
    int width, height;
    const uint8_t *expected, *actual; /* RGBA, reduced to 8 bits */
    uint8_t *difference;              /* each pixel's largest, rounded up */
    uint8_t *marks;                   /* each pixel's gh_mark */
    size_t marked[GH_MARKS], differing;
    size_t invisible; /* the pixels outside the mask whose alpha is 0 in both images */
    bool color_differs;
    int max_difference;
    int max_x, max_y;       /* the worst pixel: among the failing ones, if there are any */
    double mean_difference; /* over the pixels that are not masked */
    /* Of the failing pixels: their bounds, and their largest clusters. */
    gh_region bounds, regions[GH_MOST_REGIONS];
    size_t region_count; /* all of them, listed or not */
    gh_ranges allowed;   /* its members are NULL unless keep_ranges asked for them */
    /* From the "gpu" tolerance. */
    size_t failing_by[GH_GPU_RULES];
    gh_shift shift;
} gh_comparison;

/* The comparison borrows the images, which all have one size. */
typedef struct {
    const gh_image *expected, *actual;
    /* The expected shot as other devices drew it. The "gpu" tolerance widens where the devices disagree, and every one
     * of their pictures passes. The figures and the differences remain those against `expected`. */
    const gh_image *const *others;
    size_t other_count;
    const uint8_t *mask; /* NULL, or a byte for each pixel that is nonzero where the pixel is ignored */
    gh_tolerance tolerance;
    bool keep_ranges; /* fills the comparison's `allowed` */
    gh_pool *pool;    /* may be NULL */
    const char *simd; /* as for gh_simd_choose; no result depends on it */
} gh_compare_desc;

/* Free the comparison even if this fails. */
bool gh_compare_images(gh_comparison *out, const gh_compare_desc *desc, gh_error *err);
void gh_comparison_free(gh_comparison *comparison);

static inline size_t gh_comparison_size(const gh_comparison *comparison)
{
    return (size_t)comparison->width * (size_t)comparison->height;
}

static inline size_t gh_comparison_index(const gh_comparison *comparison, int x, int y)
{
    return (size_t)y * (size_t)comparison->width + (size_t)x;
}

typedef struct {
    int c[4];
} gh_pixel;

/* With no colour under alpha 0. */
static inline gh_pixel gh_pixel_at(const uint8_t *rgba, size_t index)
{
    const uint8_t *p = rgba + 4 * index;
    return p[3] ? (gh_pixel){{p[0], p[1], p[2], p[3]}} : (gh_pixel){{0}};
}

/* Works out the counts and regions of a comparison whose differences and marks were made elsewhere. */
void gh_sum_up(gh_comparison *comparison);

/* A fault of the whole image. */
typedef struct {
    const char *kind;
    char detail[240];
} gh_cause;

/* False when no such fault explains the differences. */
bool gh_recognise(const gh_comparison *comparison, gh_cause *cause);

#endif
