/* Holds squares of 8 to 128 pixels against the limits on bias and on outliers, the smallest first. */
#include "base/float_mode.h"
#include "golden/compare/gpu/tile.h"

typedef struct {
    const gh_gpu *gpu;
    int level;
} pass;

static inline void add(gh_gpu_sums *restrict to, const gh_gpu_sums *restrict from)
{
    for (int c = 0; c < 4; c++)
        to->difference[c] += from->difference[c];
    to->contrast += from->contrast;
    to->roughness += from->roughness;
    to->weight += from->weight;
    to->pixels += from->pixels;
    to->outliers += from->outliers;
    to->nearby += from->nearby;
    to->solid_outliers += from->solid_outliers;
    for (int side = 0; side < 2; side++)
        to->seams[side] = (int16_t)(to->seams[side] + from->seams[side]);
}

enum { MOST_CELLS_ACROSS = GH_MAX_IMAGE_SIDE / GH_GPU_CELL };

static inline void keep_larger(uint8_t *restrict most, const uint8_t *restrict values, int count)
{
    for (int i = 0; i < count; i++)
        most[i] = values[i] > most[i] ? values[i] : most[i];
}

/* The most contrast that one picture has near each cell of a row. */
static void find_contrast_nearby(const gh_gpu *self, int side, int row, uint8_t *most)
{
    const gh_gpu_level *cells = self->levels;
    int reach = 1 + (int)(self->scale / GH_GPU_SIDES_PER_CELL);
    uint8_t in_column[MOST_CELLS_ACROSS];
    memset(in_column, 0, (size_t)cells->columns);
    for (int y = gh_max_int(row - reach, 0); y <= gh_min_int(row + reach, cells->rows - 1); y++)
        keep_larger(in_column, self->contrasts[side] + gh_gpu_node(cells, 0, y), cells->columns);
    memcpy(most, in_column, (size_t)cells->columns);
    for (int step = 1; step <= reach && step < cells->columns; step++) {
        keep_larger(most, in_column + step, cells->columns - step);
        keep_larger(most + step, in_column, cells->columns - step);
    }
}

/* Finds the contrast near each cell of a row, and turns the cells' outliers from levels into units of it. */
static void finish_cells(const gh_gpu *self, int row)
{
    enum { CELLS_IN_TILE = GH_GPU_TILE / GH_GPU_CELL };
    uint8_t most[2][MOST_CELLS_ACROSS];
    for (int side = 0; side < 2; side++)
        find_contrast_nearby(self, side, row, most[side]);
    for (int column = 0; column < self->levels[0].columns; column++) {
        size_t index = gh_gpu_node(self->levels, column, row);
        gh_gpu_cell *cell = &self->cells[index];
        gh_gpu_sums *sums = &self->levels[0].sums[index];
        cell->nearby = (uint8_t)gh_min_int(most[0][column], most[1][column]);
        float nearby = self->scale * (float)cell->nearby;
        sums->nearby = sums->weight * nearby;
        if (!cell->outlier)
            continue;
        uint32_t specks = gh_gpu_specks_around(self, column / CELLS_IN_TILE, row / CELLS_IN_TILE);
        float unit = GH_GPU_UNSEEN_CONTRAST + (float)gh_max(nearby, gh_gpu_largest((vb)(vb_pixels){specks})[0]);
        sums->outliers /= unit;
        sums->solid_outliers /= GH_GPU_UNSEEN_CONTRAST + nearby;
        sums->seams[cell->net_outliers > 0] = fabsf((float)cell->net_outliers) > GH_GPU_SEAM_CELL * unit;
    }
}

/* What has already failed is left out, so that a small fault does not also fail the large squares around it. */
static void join_nodes(const gh_gpu_level *from, const gh_gpu_level *to, int row)
{
    for (int y = 2 * row; y < gh_min_int(2 * row + 2, from->rows); y++) {
        for (int x = 0; x < from->columns; x++) {
            gh_gpu_verdict verdict = gh_gpu_verdict_at(from, x, y);
            if (!verdict.biased && !verdict.crowded)
                add(&to->sums[gh_gpu_node(to, x / 2, row)], &from->sums[gh_gpu_node(from, x, y)]);
        }
    }
}

static void prepare_row(void *context, size_t row, int worker)
{
    (void)worker;
    const pass *self = context;
    const gh_gpu_level *level = &self->gpu->levels[self->level];
    fenv_t callers = gh_float_mode_enter();
    if (self->level)
        join_nodes(level - 1, level, (int)row);
    else
        finish_cells(self->gpu, (int)row);
    gh_float_mode_leave(&callers);
}

static bool is_crowded(const gh_gpu_sums *square, int level)
{
    int dark = square->seams[0], bright = square->seams[1];
    if (gh_max_int(dark - GH_GPU_SEAM_CANCELS * bright, bright - GH_GPU_SEAM_CANCELS * dark) > GH_GPU_SEAM_CELLS)
        return true;
    return square->outliers > gh_gpu_limits_at(level).outliers || (level == 0 && square->solid_outliers > GH_GPU_SOLID);
}

/* How far a square's mean may be from 0. Masks and the image's border leave a square fewer pixels than its level's. */
static float bias_limit(const gh_gpu_sums *square, int level, gh_tolerance tolerance)
{
    float side = sqrtf(square->pixels), rounding = (float)tolerance.max_difference;
    if (!tolerance.fixed) {
        float stacked = GH_GPU_BIAS_PER_ROUGHNESS * square->roughness / square->weight;
        rounding =
            (float)gh_max(rounding + GH_GPU_LOCAL_BIAS / side, gh_min(stacked, gh_gpu_limits_at(level).stacked_bias));
    }
    float filtering = GH_GPU_BIAS_PER_CONTRAST * square->contrast + GH_GPU_BIAS_PER_NEARBY * square->nearby / side;
    return rounding + filtering / square->weight + GH_GPU_DEVIATIONS / sqrtf(square->weight);
}

static gh_gpu_verdict judge_square(const gh_gpu_sums *square, int level, gh_tolerance tolerance)
{
    gh_gpu_verdict verdict = {.crowded = is_crowded(square, level)};
    if (!gh_gpu_is_biased(square, (float)tolerance.max_difference))
        return verdict;
    float limit = bias_limit(square, level, tolerance);
    if (gh_gpu_is_biased(square, limit))
        verdict.biased = (uint8_t)(255 - (int)gh_min(limit, 254));
    return verdict;
}

/* The left or the right half of a square. */
static inline gh_gpu_sums column_of(const gh_gpu_level *level, int column, int row)
{
    gh_gpu_sums sums = level->sums[gh_gpu_node(level, column, row)];
    if (level->rows > 1)
        add(&sums, &level->sums[gh_gpu_node(level, column, row + 1)]);
    return sums;
}

/* Where a level is only one node wide or high, so are its squares. */
static void judge_row(void *context, size_t index, int worker)
{
    (void)worker;
    const pass *self = context;
    const gh_gpu_level *level = &self->gpu->levels[self->level];
    int row = (int)index, width = gh_min_int(level->columns, 2), height = gh_min_int(level->rows, 2);
    fenv_t callers = gh_float_mode_enter();
    gh_gpu_sums right = column_of(level, 0, row);
    for (int column = 0; column + width <= level->columns; column++) {
        gh_gpu_sums square = right;
        right = width == 2 ? column_of(level, column + 1, row) : (gh_gpu_sums){0};
        add(&square, &right);
        gh_gpu_verdict verdict = judge_square(&square, self->level, self->gpu->desc->tolerance);
        for (int i = 0; (verdict.biased || verdict.crowded) && i < width * height; i++) {
            gh_gpu_verdict *kept = &level->verdicts[gh_gpu_node(level, column + i % width, row + i / width)][i / width];
            *kept = gh_gpu_stricter(*kept, verdict);
        }
    }
    gh_float_mode_leave(&callers);
}

static bool has_failure(const gh_gpu_level *level)
{
    const uint8_t *bytes = (const uint8_t *)level->verdicts;
    uint8_t any = 0;
    for (size_t i = 0, size = gh_gpu_node(level, 0, level->rows) * sizeof *level->verdicts; i < size; i++)
        any |= bytes[i];
    return any;
}

void gh_gpu_judge_squares(gh_gpu *self)
{
    fenv_t callers = gh_float_mode_enter();
    self->scale = (float)gh_max(sqrt((double)gh_comparison_size(self->comparison)) / GH_GPU_USUAL_SIDE, 1);
    gh_float_mode_leave(&callers);
    for (int level = 0; level < GH_GPU_LEVELS; level++) {
        pass work = {.gpu = self, .level = level};
        int rows = self->levels[level].rows;
        gh_pool_run(self->desc->pool, prepare_row, &work, (size_t)rows);
        gh_pool_run(self->desc->pool, judge_row, &work, (size_t)gh_max_int(rows - 1, 1));
        self->any_square_failed |= has_failure(&self->levels[level]);
    }
}

uint32_t gh_gpu_specks_around(const gh_gpu *self, int column, int row)
{
    vb most[2] = {0};
    for (int y = gh_max_int(row - 1, 0); y <= gh_min_int(row + 1, self->tile_rows - 1); y++)
        for (int x = gh_max_int(column - 1, 0); x <= gh_min_int(column + 1, self->tile_columns - 1); x++)
            for (int side = 0; side < 2; side++)
                most[side] = vb_max(most[side], (vb)(vb_pixels){self->specks[y * self->tile_columns + x][side]});
    return ((vb_pixels)vb_min(most[0], most[1]))[0];
}
