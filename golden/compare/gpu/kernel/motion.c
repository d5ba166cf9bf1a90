/* Estimates each square's movement as Lucas and Kanade (1981) do: by the least-squares fit of the differences to the
 * picture's gradients. The sums are of whole numbers, so the compiler may vectorise them as it likes. */
#include "golden/compare/gpu/kernel/motion.h"

enum { SIDE = GH_GPU_MOTION_SIDE };

/* Sums of products of the two gradients and the difference, with their means taken out. */
typedef struct {
    double xx, xy, yy, xd, yd;
} moments;

typedef int16_t grey_plane[GH_GPU_BORDERED_ROWS][GH_GPU_BORDERED_COLUMNS];

/* A quarter of red, twice green, blue and alpha. */
static inline int32_t grey_of(uint32_t pixel)
{
    uint32_t pairs = (pixel & 0x00ff00ff) + (pixel >> 8 & 0x00ff00ff) + (pixel >> 8 & 255);
    return (int32_t)((pairs + (pairs << 16)) >> 18);
}

/* The gradients are those of the two pictures' mean. A change of brightness is no movement, and taking out the mean
 * difference keeps it from looking like one on a slope. */
static moments moments_of(grey_plane sum, grey_plane difference, int left, int top)
{
    int32_t xx = 0, xy = 0, yy = 0, xd = 0, yd = 0, x_sum = 0, y_sum = 0, d_sum = 0;
    for (int y = top + 1; y <= top + SIDE; y++) {
        const int16_t *here = &sum[y][left], *above = &sum[y - 1][left + 1], *below = &sum[y + 1][left + 1];
        const int16_t *differences = &difference[y][left + 1];
        /* gcc would unroll so short a loop, and then not vectorise it. */
#pragma GCC unroll 1
        for (int x = 0; x < SIDE; x++) {
            int16_t across = (int16_t)(here[x + 2] - here[x]), down = (int16_t)(below[x] - above[x]),
                    d = differences[x];
            xx += across * across;
            xy += across * down;
            yy += down * down;
            xd += across * d;
            yd += down * d;
            x_sum += across;
            y_sum += down;
            d_sum += d;
        }
    }
    /* `across` and `down` are four times the gradients, being of two pictures and over two pixels. */
    double n = SIDE * SIDE, x = x_sum, y = y_sum, d = d_sum;
    return (moments){.xx = (xx - x * x / n) / 16,
                     .xy = (xy - x * y / n) / 16,
                     .yy = (yy - y * y / n) / 16,
                     .xd = (xd - x * d / n) / 4,
                     .yd = (yd - y * d / n) / 4};
}

static gh_gpu_motion motion_of(moments m)
{
    /* A straight edge shows no movement along itself. The added term settles that part at 0. */
    double ridge = 1 + (m.xx + m.yy) / 64, xx = m.xx + ridge, yy = m.yy + ridge, determinant = xx * yy - m.xy * m.xy;
    double least = gh_max(GH_GPU_LEAST_DETAIL, (m.xx + m.yy) / 4);
    return (gh_gpu_motion){
        .known = {m.xx >= least, m.yy >= least},
        .oblique = gh_min(m.xx, m.yy) > GH_GPU_OBLIQUE * gh_max(m.xx, m.yy),
        .pixels = {(float)((m.xy * m.yd - yy * m.xd) / determinant), (float)((m.xy * m.xd - xx * m.yd) / determinant)}};
}

static bool is_masked(const gh_gpu_tile *tile, int left, int top)
{
    return !tile->compared[top + 1][left + 1] || !tile->compared[top + 1 + SIDE / 2][left + 1 + SIDE / 2];
}

void KERNEL(gh_gpu_measure_motion)(const gh_gpu *self, const gh_gpu_tile *tile)
{
    grey_plane sum, difference;
    for (int y = 0; y < GH_GPU_BORDERED_ROWS; y++) {
        for (int x = 0; x < GH_GPU_BORDERED_COLUMNS; x++) {
            int32_t expected = grey_of(tile->expected[y][x]), actual = grey_of(tile->actual[y][x]);
            sum[y][x] = (int16_t)(actual + expected);
            difference[y][x] = (int16_t)(actual - expected);
        }
    }
    for (int y = 0; y < tile->height; y += SIDE) {
        gh_gpu_motion *row = &self->motions[(size_t)((tile->top + y) / SIDE) * (size_t)self->motion_columns];
        for (int x = 0; x < tile->width; x += SIDE)
            if (!is_masked(tile, x, y))
                row[(tile->left + x) / SIDE] = motion_of(moments_of(sum, difference, x, y));
    }
}
