/* The constants of the "gpu" tolerance. Levels are 8-bit, and a pixel's contrast is the range of its 3x3.
 *
 * "Measured" means over the correct pairs that docs/comparing.md lists, and gives what the worst of them needs. */
#ifndef GH_GOLDEN_GPU_LIMITS_H
#define GH_GOLDEN_GPU_LIMITS_H

/* ---- The picture's size ---- */

/* A shadow map's texel or a bloom covers a share of the screen, not a count of pixels, and so does the patch that
 * changes when one of its samples lands elsewhere. Measured: one such patch is 15x50 pixels at
 * 1080p, and passes unaided at 480x270. So nearby contrast counts in proportion to the root of the picture's area, from
 * this side up. */
#define GH_GPU_USUAL_SIDE 300.0
/* "Nearby" is one cell each way, and one more for each this many usual sides: two from 720p, to span such a patch. */
#define GH_GPU_SIDES_PER_CELL 3.0f

/* ---- Bias: a square's weighted mean difference, in any channel ---- */

/* With four samples, one that changes sides moves its pixel by a quarter of the contrast. A pixel's deviation is taken
 * as that, plus one level of rounding. */
#define GH_GPU_NOISE_PER_CONTRAST 0.25f
/* The mean may be this many of its own deviations from 0. */
#define GH_GPU_DEVIATIONS 3.0f
/* Filtering does not quite cancel, since a tone curve, an alpha test or a wider line may follow it. A mean may be off
 * by this share of the contrast: what the 4-bit filter weights that Vulkan allows could do. */
#define GH_GPU_BIAS_PER_CONTRAST (1.0f / 16)
/* Divided by the square's side, this is added to the rounding: 3 levels at 8x8, and 0.2 at 128x128. Measured: a bloom
 * around a glint has a bias of 2.7 levels over 8x8, and 0.5 over 64x64. */
#define GH_GPU_LOCAL_BIAS 24.0f
/* Likewise for each level of nearby contrast, which a shadow filter or a blur spreads into smooth areas. Measured: a
 * shadow's edge that moves by a texel needs 0.9 of the limit that results. */
#define GH_GPU_BIAS_PER_NEARBY 0.625f

/* A GPU may cut off each 8-bit blend where another rounds it, so n stacked layers can be off by n/2 levels. They also
 * scatter the difference, with a variance of n/6, which makes the mean squared step between neighbours' differences
 * n/3. That is the roughness, and a tint has none. The ratio would be 1.5 for independent roundings, but neighbours
 * round alike. Measured, on llvmpipe's SSE2 path under stacked light pools: 5 levels at a roughness of 1.1 and up. */
#define GH_GPU_BIAS_PER_ROUGHNESS 5.0f
enum {
    /* A larger step counts as this one, so that a few edges cannot pass for rounding. */
    GH_GPU_ROUGHEST = 3,
    /* Only pixels with at most this contrast show it. Those light pools need 12; film grain has far more. */
    GH_GPU_SMOOTH = 16
};

/* ---- Outliers: pixels outside the range of the other picture's 3x3 ---- */

enum {
    /* Rounding alone makes no outlier, however deep the stack. This is just above the most bias that it may cause. */
    GH_GPU_PIXEL_ROUNDING = 8,
    /* The range grows by a quarter of the contrast each way, which is one sample of four. */
    GH_GPU_OVERSHOOT_SHIFT = 2,
    /* A lone outlier may be this much farther out, so that in a flat area a pixel fails beyond 40 levels. Measured:
     * 13 levels between two hardware GPUs. A raindrop that only one driver hits needs 0.8 of its limit. */
    GH_GPU_LONE = 32
};
/* Geometry thinner than a pixel comes and goes whole, and is taken to be about as bold as what is nearby. Measured:
 * with this factor, the worst lone outlier needs 0.9 of its limit. */
#define GH_GPU_LONE_PER_NEARBY 1.5f

/* Outliers are summed in units of the nearby contrast plus this many levels, so that a flat area has a unit too. It is
 * twice the rounding of a pixel. */
#define GH_GPU_UNSEEN_CONTRAST 16.0f
/* Slivers are one pixel thick, so 2x2s of outliers are rare. Measured, over 8x8: 0.5 units, and up to 1.2
 * for a shadow's edge from 720p up. A car lost among far traffic has 3.3. */
#define GH_GPU_SOLID 1.5f

/* A cell is part of a seam when its outliers are biased one way by this many units: a line of four pixels, each out by
 * a fifth of the contrast. */
#define GH_GPU_SEAM_CELL 0.75f
enum {
    /* A line across the largest square has 32 such cells. Measured: 13, where two coincident lines fight for depth. */
    GH_GPU_SEAM_CELLS = 24,
    /* Noise goes both ways and a seam does not, so a cell that is biased the other way cancels this many. */
    GH_GPU_SEAM_CANCELS = 3
};

/* ---- The limits that depend on a square's side, from 8 to 128 pixels ---- */

typedef struct {
    float stacked_bias; /* the most that roughness may allow */
    float outliers;     /* in the units above */
} gh_gpu_square_limits;

/* The light pools have a bias of 5.3 levels up to a side of 32, then 3.9, then 2.6; a fault of 8 levels must still
 * fail. One sliver that crosses a square has as many units as the square's side. Measured: 0.8 of the first limit, 0.6
 * of the next two, and 0.35 of the last two. */
static inline gh_gpu_square_limits gh_gpu_limits_at(int level)
{
    static const float stacked_bias[] = {7.5f, 7.5f, 7.5f, 6.5f, 5.5f}, outliers[] = {14, 24, 42, 80, 150};
    return (gh_gpu_square_limits){.stacked_bias = stacked_bias[level], .outliers = outliers[level]};
}

/* ---- Shift: the movement of each 16x16 square ---- */

/* The sum of squared gradients that a square needs along an axis. Noise of 2 levels then moves its estimate by
 * 2 / sqrt(500), under a tenth of a pixel. */
#define GH_GPU_LEAST_DETAIL 500.0
/* Snapping moves an edge by 1/16 px at most, and one sample of four by 1/4 px, which at a sharp edge is estimated as
 * 1/3. A misplaced pixel centre moves it by 1/2. */
#define GH_GPU_MOVED_PIXELS 0.45f
/* The share of those squares that must have moved. Measured: 0.07 between correct pictures; after a shift of
 * one pixel, usually over 0.9. */
#define GH_GPU_MOVED_SHARE (1.0 / 3)
/* A level or upright edge that runs through pixel centres lands a whole pixel over under another fill rule. Both sides
 * of a box may, so the moved squares must lie in more rows, or columns, than that; or else more of them must be
 * oblique than a box has corners. A square is oblique from a slope of 1 in 10; GH_GPU_OBLIQUE is that slope squared. */
enum { GH_GPU_MOVED_LINES = 4, GH_GPU_MOVED_OBLIQUE = 6 };
#define GH_GPU_OBLIQUE 0.01

/* ---- Several devices ---- */

/* If two values are drawn evenly from a range, the range's ends lie on average as far beyond them as they are apart,
 * and half as far for three. The devices' range grows by half its width each way. */
enum { GH_GPU_DEVICE_SHIFT = 1 };

#endif
