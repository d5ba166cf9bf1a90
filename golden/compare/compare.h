/* Comparing two images of one size, with no knowledge of what they show. Differences are in 8-bit levels. */
#ifndef GH_GOLDEN_COMPARE_H
#define GH_GOLDEN_COMPARE_H

#include "base/pool.h"
#include "image/image.h"

/* What the "gpu" tolerance forgives. docs/comparing.md gives the reasons. */
enum { GH_GPU_ROUNDING = 3, GH_GPU_BIAS = 2, GH_GPU_EDGE_PERCENT = 3 };

typedef struct {
    bool gpu;           /* forgives moved edges, and limits the bias of what else it forgives */
    int max_difference; /* a pixel this near is forgiven */
    int max_bias;
    bool alpha_only; /* colour is for another limit to judge */
} gh_tolerance;

typedef enum { GH_MARK_SAME, GH_MARK_NEAR, GH_MARK_EDGE, GH_MARK_FAILING, GH_MARK_MASKED, GH_MARKS } gh_mark;

typedef struct {
    int x, y, width, height;
    size_t pixels;
} gh_region;

enum { GH_MOST_REGIONS = 5 };

typedef struct {
    gh_arena arena;
    int width, height;
    const uint8_t *expected, *actual; /* RGBA, reduced to 8 bits */
    uint8_t *difference;              /* each pixel's largest, rounded up */
    uint8_t *marks;                   /* each pixel's gh_mark */
    size_t marked[GH_MARKS], differing;
    bool color_differs, too_many_edges;
    int max_difference;
    int max_x, max_y;       /* the worst pixel: among the failing ones, if there are any */
    double mean_difference; /* over the pixels that are not masked */
    /* Of the failing pixels: their bounds, and their largest clusters. */
    gh_region bounds, regions[GH_MOST_REGIONS];
    size_t region_count; /* all of them, listed or not */
} gh_comparison;

/* `mask` is NULL, or has a byte for each pixel that is nonzero where it is ignored. The comparison borrows the images.
 * The pool may be NULL. Free it even if this fails. */
bool gh_compare_images(gh_comparison *out, const gh_image *expected, const gh_image *actual, const uint8_t *mask,
                       gh_tolerance tolerance, gh_pool *pool, gh_error *err);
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

/* Works out the figures and regions of one whose differences and marks were made elsewhere. */
void gh_sum_up(gh_comparison *comparison);

/* A fault of the whole image. */
typedef struct {
    const char *kind;
    char detail[240];
} gh_cause;

/* False when no such fault explains the differences. */
bool gh_recognise(const gh_comparison *comparison, gh_cause *cause);

#endif
