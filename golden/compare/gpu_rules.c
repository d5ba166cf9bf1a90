/* The "gpu" tolerance: what two correct GPUs do differently, as far as that can be told without the scene. */
#include "golden/compare/compare.h"

#include "base/maths.h"

#include <stdlib.h>

enum { BLOCK = 8 };

typedef struct {
    int left, top, right, bottom; /* the last two are exclusive */
} window;

static window clipped(const gh_comparison *self, int left, int top, int side)
{
    return (window){gh_max_int(left, 0), gh_max_int(top, 0), gh_min_int(left + side, self->width),
                    gh_min_int(top + side, self->height)};
}

/* An edge that moves changes a line of pixels, or two where it is smoothed; never a solid patch. */
static bool is_amid_a_patch(const gh_comparison *self, window around, int rounding)
{
    for (int y = around.top; y < around.bottom; y++)
        for (int x = around.left; x < around.right; x++)
            if (self->difference[gh_comparison_index(self, x, y)] <= rounding)
                return false;
    return (around.right - around.left) * (around.bottom - around.top) == 9;
}

static bool is_a_mix(gh_pixel color, gh_pixel from, gh_pixel to, int slack)
{
    int along = 0, length = 0;
    for (int c = 0; c < 4; c++) {
        along += (color.c[c] - from.c[c]) * (to.c[c] - from.c[c]);
        length += (to.c[c] - from.c[c]) * (to.c[c] - from.c[c]);
    }
    double weight = length ? gh_clamp((double)along / length, 0, 1) : 0;
    for (int c = 0; c < 4; c++)
        if (fabs(gh_mix(from.c[c], to.c[c], weight) - color.c[c]) > slack)
            return false;
    return true;
}

/* Whether a colour could have come from next door in the other image: it is a neighbour's, or a mix of two. */
static bool is_found_nearby(const gh_comparison *self, gh_pixel color, const uint8_t *other, window around, int slack)
{
    gh_pixel near[9];
    int count = 0;
    for (int y = around.top; y < around.bottom; y++)
        for (int x = around.left; x < around.right; x++)
            near[count++] = gh_pixel_at(other, gh_comparison_index(self, x, y));
    for (int i = 0; i < count; i++)
        for (int j = i; j < count; j++)
            if (is_a_mix(color, near[i], near[j], slack))
                return true;
    return false;
}

/* Both ways round: a crack brings a colour from nowhere, and a lost wire takes one away. */
static bool is_moved_edge(const gh_comparison *self, int x, int y, int rounding)
{
    size_t index = gh_comparison_index(self, x, y);
    window around = clipped(self, x - 1, y - 1, 3);
    /* The surface that has moved in is seldom flat, so allow a little of the edge's own contrast. */
    int slack = rounding + self->difference[index] / 8;
    return !is_amid_a_patch(self, around, rounding) &&
           is_found_nearby(self, gh_pixel_at(self->actual, index), self->expected, around, slack) &&
           is_found_nearby(self, gh_pixel_at(self->expected, index), self->actual, around, slack);
}

static void forgive_edges(gh_comparison *self, int rounding)
{
    /* Every edge moving is a shifted picture. A small image may still move two right across it each way. */
    size_t size = gh_comparison_size(self), forgiven = 0;
    size_t most = (size_t)gh_max((double)size * GH_GPU_EDGE_PERCENT / 100, 2.0 * (self->width + self->height));
    for (int y = 0; y < self->height && forgiven <= most; y++) {
        uint8_t *marks = self->marks + gh_comparison_index(self, 0, y);
        for (int x = 0; x < self->width; x++) {
            if (marks[x] == GH_MARK_FAILING && is_moved_edge(self, x, y, rounding)) {
                marks[x] = GH_MARK_EDGE;
                forgiven++;
            }
        }
    }
    self->too_many_edges = forgiven > most;
    for (size_t i = 0; self->too_many_edges && i < size; i++)
        if (self->marks[i] == GH_MARK_EDGE)
            self->marks[i] = GH_MARK_FAILING;
}

static bool is_biased(const gh_comparison *self, window block, int max_bias)
{
    int sum[4] = {0}, count = 0;
    for (int y = block.top; y < block.bottom; y++) {
        for (size_t i = gh_comparison_index(self, block.left, y); i < gh_comparison_index(self, block.right, y); i++) {
            count += self->marks[i] <= GH_MARK_NEAR;
            for (size_t c = 0; c < 4 && self->marks[i] == GH_MARK_NEAR; c++)
                sum[c] += c == 3 || (self->actual[4 * i + 3] && self->expected[4 * i + 3])
                              ? self->actual[4 * i + c] - self->expected[4 * i + c]
                              : 0;
        }
    }
    /* A handful of pixels, at a border or beside a mask, is too few to show a bias. */
    count = gh_max_int(count, BLOCK * BLOCK / 4);
    return gh_max_int(gh_max_int(abs(sum[0]), abs(sum[1])), gh_max_int(abs(sum[2]), abs(sum[3]))) > max_bias * count;
}

/* Rounding goes both ways. A block that leans one way is tinted. */
static void reject_tints(gh_comparison *self, int max_bias)
{
    for (int top = 0; top < self->height; top += BLOCK) {
        for (int left = 0; left < self->width; left += BLOCK) {
            window block = clipped(self, left, top, BLOCK);
            if (!is_biased(self, block, max_bias))
                continue;
            for (int y = block.top; y < block.bottom; y++)
                for (size_t i = gh_comparison_index(self, block.left, y); i < gh_comparison_index(self, block.right, y);
                     i++)
                    self->marks[i] = self->marks[i] == GH_MARK_NEAR ? GH_MARK_FAILING : self->marks[i];
        }
    }
}

void gh_apply_gpu_rules(gh_comparison *comparison, gh_tolerance tolerance)
{
    if (comparison->max_difference > tolerance.max_difference)
        forgive_edges(comparison, tolerance.max_difference);
    if (comparison->max_difference > tolerance.max_bias)
        reject_tints(comparison, tolerance.max_bias);
}
