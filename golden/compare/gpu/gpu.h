/* The "gpu" tolerance: what two correct GPUs do differently, as far as their pictures alone can tell.
 *
 * GPUs snap vertices, place samples and filter textures a little differently. Each of those mixes a pixel with its
 * neighbours, so the differences are large only where contrast is, and they cancel over an area. A bug brings a colour
 * that its surroundings lack, or a bias, or a shift of the whole picture. Those are the three rules.
 *
 * kernel/measure.c sums each cell of 4x4 pixels, squares.c holds squares of cells against the limits, shift.c looks for
 * movement, and mark.c turns the verdicts into each pixel's range. limits.h has every constant. */
#ifndef GH_GOLDEN_GPU_H
#define GH_GOLDEN_GPU_H

#include "base/maths.h"
#include "golden/compare/compare.h"

/* Each level has nodes twice as wide as the last, and the cells are level 0. */
enum { GH_GPU_CELL = 4, GH_GPU_LEVELS = 5, GH_GPU_TILE = 64 };

/* Sums over the pixels of a node. A pixel's weight is 1 over the variance that its contrast predicts. */
typedef struct {
    float difference[4];               /* of each channel, weighted and signed */
    float contrast, nearby, roughness; /* weighted */
    float weight, pixels;
    float outliers,
        solid_outliers; /* how far the pixels are outside their ranges; and how far whole 2x2s of them are */
    int16_t seams[2];   /* the cells that a dark line may cross, and those that a bright one may */
} gh_gpu_sums;

/* Zero is a pass, and the larger value of each member is the stricter. */
typedef struct {
    uint8_t crowded; /* 1 if it broke a limit on outliers */
    uint8_t biased;  /* 255 less the limit on bias, if it broke that */
} gh_gpu_verdict;

/* A square is 2x2 nodes, so squares overlap by half. */
typedef struct {
    int columns, rows;
    gh_gpu_sums *sums;
    /* For each node: of the squares whose upper half it is in, and of those whose lower half. Rows of squares are
     * judged side by side, and so never write the same one. */
    gh_gpu_verdict (*verdicts)[2];
} gh_gpu_level;

typedef struct {
    uint8_t nearby;       /* the most contrast that both pictures have in this cell or in those around it */
    uint8_t outlier;      /* the farthest that a pixel is outside its range */
    int16_t net_outliers; /* how far its brighter outliers are outside, less how far its darker ones are */
} gh_gpu_cell;

/* The movement of a square, in pixels, along each axis that its detail can show. */
typedef struct {
    bool known[2];
    bool oblique; /* its detail is not just level or upright lines */
    float pixels[2];
} gh_gpu_motion;

enum { GH_GPU_MOTION_SIDE = 16 };

typedef struct {
    gh_comparison *comparison;
    const gh_compare_desc *desc;
    const uint8_t *const *others; /* the desc's, in 8 bits */
    int simd;                     /* from gh_simd_choose */
    gh_gpu_level levels[GH_GPU_LEVELS];
    gh_gpu_cell *cells;
    uint8_t *contrasts[2]; /* the most in each cell of the expected picture, and of the actual one */
    int tile_columns, tile_rows;
    uint32_t (*specks)[2]; /* for each tile and picture, as RGBA: the most that a pixel outshines a smooth area */
    size_t (*failing_by)[GH_GPU_RULES]; /* for each tile */
    int motion_columns, motion_rows;
    gh_gpu_motion *motions;
    bool any_square_failed;
    float scale; /* the side of a square of the picture's area, over GH_GPU_USUAL_SIDE; at least 1 */
} gh_gpu;

/* Takes a gh_gpu with its first four members set, and turns the comparison's failing edges into failures. A lack of
 * memory shows in `scratch`. */
void gh_apply_gpu_tolerance(gh_gpu *self, gh_arena *scratch);

/* Its steps, in order. The first and the last are jobs of the pool, one for each tile. */
typedef struct {
    gh_job *measure_tile;
} gh_gpu_kernel_type;
void gh_gpu_judge_squares(gh_gpu *self);
void gh_gpu_judge_shift(gh_gpu *self);
void gh_gpu_mark_tile(void *context, size_t index, int worker);

/* How far a pixel of this tile may outshine its surroundings, as RGBA. Stars, rain and glints that are smaller than a
 * pixel come and go between GPUs. So a speck is forgiven if both pictures have one as bright, in this tile or in the
 * eight around it. */
uint32_t gh_gpu_specks_around(const gh_gpu *self, int column, int row);

static inline size_t gh_gpu_node(const gh_gpu_level *level, int column, int row)
{
    return (size_t)row * (size_t)level->columns + (size_t)column;
}

/* Whether the mean difference of some channel is beyond the limit. */
static inline bool gh_gpu_is_biased(const gh_gpu_sums *sums, float limit)
{
    bool biased = false;
    for (int c = 0; c < 4; c++)
        biased |= fabsf(sums->difference[c]) > limit * sums->weight;
    return biased;
}

static inline gh_gpu_verdict gh_gpu_stricter(gh_gpu_verdict a, gh_gpu_verdict b)
{
    return (gh_gpu_verdict){.crowded = a.crowded | b.crowded, .biased = a.biased > b.biased ? a.biased : b.biased};
}

/* What the four squares that cover a node found. */
static inline gh_gpu_verdict gh_gpu_verdict_at(const gh_gpu_level *level, int column, int row)
{
    const gh_gpu_verdict *halves = level->verdicts[gh_gpu_node(level, column, row)];
    return gh_gpu_stricter(halves[0], halves[1]);
}

#endif
