/* FLIP's filters, and sharing its tiles out. */
#include "golden/compare/flip.h"

#include "base/cpu.h"
#include "base/maths.h"
#include "base/os/memory.h"
#include "golden/compare/kernel/flip_tile.h"

#include <string.h>

GH_SIMD_TABLE(gh_flip_kernel);

typedef struct {
    double sum, max;
} tile_total;

typedef struct {
    gh_flip_job job;
    const gh_comparison *comparison;
    const gh_flip_kernel_type *kernel;
    char *scratch;
    size_t columns;
    tile_total *totals;
} tile_run;

/* exp(-sharpness i^2) up to a radius; returns its sum over both sides. */
static double gaussian(double sharpness, int radius, double *taps)
{
    double sum = 0;
    for (int i = 0; i <= radius; i++) {
        taps[i] = gh_exp(-sharpness * i * i);
        sum += i ? 2 * taps[i] : taps[i];
    }
    return sum;
}

static void make_color_filters(gh_flip_job *job, double ppd)
{
    static const double spreads[] = {0.0047, 0.0053, 0.04, 0.025};
    double taps[4][GH_FLIP_MOST_RADIUS + 1], sums[4], scales[4];
    for (int p = 0; p < 4; p++)
        sums[p] = gaussian(GH_PI * GH_PI / (ppd * ppd * spreads[p]), job->radius, taps[p]);
    double wide = 34.1 * sqrt(GH_PI / spreads[2]), narrow = 13.5 * sqrt(GH_PI / spreads[3]);
    double total = wide * sums[2] * sums[2] + narrow * sums[3] * sums[3];
    scales[GH_FLIP_A] = 1 / sums[0];
    scales[GH_FLIP_CX] = 1 / sums[1];
    scales[GH_FLIP_CZ_WIDE] = sqrt(wide / total);
    scales[GH_FLIP_CZ_NARROW] = sqrt(narrow / total);
    for (int p = 0; p < 4; p++) {
        for (int i = 0; i <= job->radius; i++) {
            double tap = taps[p][i] * scales[p];
            job->taps[p][i] = tap > 1e-12 ? (float)tap : 0; /* the products of smaller ones are slow denormals */
        }
    }
}

static void make_feature_filters(gh_flip_job *job, double ppd)
{
    double sigma = 0.041 * ppd, g[GH_FLIP_MOST_RADIUS + 1], second[GH_FLIP_MOST_RADIUS + 1];
    int radius = gh_min_int((int)ceil(3 * sigma), job->radius);
    double sum = gaussian(1 / (2 * sigma * sigma), radius, g), first_sum = 0, second_sums[2] = {0};
    for (int i = 0; i <= radius; i++) {
        first_sum += i * g[i];
        second[i] = (i * i / (sigma * sigma) - 1) * g[i];
        second_sums[second[i] > 0] += fabs(second[i]) * (i ? 2 : 1);
    }
    for (int i = 0; i <= radius; i++) {
        job->taps[GH_FLIP_SMOOTH][i] = (float)(g[i] / sum);
        job->taps[GH_FLIP_EDGE][i] = (float)(i * g[i] / first_sum);
        job->taps[GH_FLIP_POINT][i] = (float)(second[i] / second_sums[second[i] > 0]);
    }
}

/* The actual image with the expected colours wherever the comparison ignores colour. */
static const uint8_t *actual_as_compared(gh_comparison *self)
{
    size_t size = gh_comparison_size(self);
    uint8_t hidden = self->marked[GH_MARK_MASKED] != 0;
    for (size_t i = 0; i < size; i++)
        hidden |= (self->actual[4 * i + 3] == 0) | (self->expected[4 * i + 3] == 0);
    uint8_t *copy = hidden ? GH_NEW(&self->arena, uint8_t, 4 * size) : NULL;
    for (size_t i = 0; copy && i < size; i++) {
        bool ignored = self->marks[i] == GH_MARK_MASKED || !self->actual[4 * i + 3] || !self->expected[4 * i + 3];
        memcpy(copy + 4 * i, (ignored ? self->expected : self->actual) + 4 * i, 4);
    }
    return copy ? copy : self->actual;
}

static bool is_equal_around(const gh_flip_job *job, int left, int top)
{
    int from = gh_max_int(left - job->radius, 0), to = gh_min_int(left + GH_FLIP_TILE_WIDTH + job->radius, job->width);
    for (int y = gh_max_int(top - job->radius, 0); y < gh_min_int(top + GH_FLIP_TILE_HEIGHT + job->radius, job->height);
         y++) {
        size_t at = 4 * ((size_t)y * (size_t)job->width + (size_t)from);
        if (memcmp(job->images[0] + at, job->images[1] + at, 4 * (size_t)(to - from)) != 0)
            return false;
    }
    return true;
}

static void measure_tile(void *context, size_t tile, int worker)
{
    const tile_run *run = context;
    const gh_comparison *comparison = run->comparison;
    int left = (int)(tile % run->columns) * GH_FLIP_TILE_WIDTH, top = (int)(tile / run->columns) * GH_FLIP_TILE_HEIGHT;
    if (is_equal_around(&run->job, left, top))
        return;
    run->kernel->measure_tile(&run->job, left, top, run->scratch + (size_t)worker * run->kernel->scratch_size);
    /* Summed tile by tile and in doubles: the same for any number of threads, and with no drift. */
    tile_total total = {0};
    int right = gh_min_int(left + GH_FLIP_TILE_WIDTH, comparison->width);
    for (int y = top; y < gh_min_int(top + GH_FLIP_TILE_HEIGHT, comparison->height); y++) {
        for (size_t i = gh_comparison_index(comparison, left, y); i < gh_comparison_index(comparison, right, y); i++) {
            if (comparison->marks[i] == GH_MARK_MASKED)
                run->job.errors[i] = 0;
            total = (tile_total){total.sum + run->job.errors[i], gh_max(run->job.errors[i], total.max)};
        }
    }
    run->totals[tile] = total;
}

bool gh_flip_measure(gh_comparison *comparison, double pixels_per_degree, gh_pool *pool, int simd, gh_flip_errors *out,
                     gh_error *err)
{
    size_t size = gh_comparison_size(comparison);
    tile_run run = {.job = {.images = {comparison->expected, actual_as_compared(comparison)},
                            .width = comparison->width,
                            .height = comparison->height,
                            .radius = (int)ceil(3 * pixels_per_degree * sqrt(0.04 / (2 * GH_PI * GH_PI)))},
                    .comparison = comparison,
                    .kernel = gh_flip_kernel_builds[simd],
                    .columns = ((size_t)comparison->width + GH_FLIP_TILE_WIDTH - 1) / GH_FLIP_TILE_WIDTH};
    for (int level = 0; level < 256; level++)
        run.job.linear[level] = (float)gh_srgb_decode(level / 255.0);
    make_color_filters(&run.job, pixels_per_degree);
    make_feature_filters(&run.job, pixels_per_degree);

    size_t tiles = run.columns * (((size_t)comparison->height + GH_FLIP_TILE_HEIGHT - 1) / GH_FLIP_TILE_HEIGHT);
    *out = (gh_flip_errors){.errors = run.job.errors = GH_NEW(&comparison->arena, float, size)};
    run.totals = GH_NEW(&comparison->arena, tile_total, tiles);
    run.scratch = gh_aligned_alloc(64, run.kernel->scratch_size * (size_t)gh_pool_threads(pool));
    bool has_memory = run.scratch && !comparison->arena.exhausted;
    if (has_memory)
        gh_pool_run(pool, measure_tile, &run, tiles);
    gh_aligned_free(run.scratch);
    for (size_t tile = 0; has_memory && tile < tiles; tile++) {
        out->mean += run.totals[tile].sum;
        out->max = gh_max(out->max, run.totals[tile].max);
    }
    out->mean /= gh_max((double)(size - comparison->marked[GH_MARK_MASKED]), 1);
    return has_memory || gh_fail_memory(err);
}
