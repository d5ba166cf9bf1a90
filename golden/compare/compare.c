#include "golden/compare/compare.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const gh_image *expected, *actual;
    const uint8_t *mask;
    gh_tolerance tolerance;
    uint64_t sum;
} measuring;

static const uint8_t *reduced(gh_arena *arena, const gh_image *image)
{
    if (image->format == GH_PIXELS_8)
        return image->pixels;
    size_t count = 4 * gh_image_pixel_count(image);
    uint8_t *samples = GH_NEW(arena, uint8_t, count);
    for (size_t i = 0; samples && i < count; i++)
        samples[i] = (uint8_t)(gh_image_sample(image, i) >> 8);
    return samples;
}

/* The largest difference of a row's colours, and that of its alphas. Colour under alpha 0 is no colour at all. */
static void subtract_8(const uint8_t *a, const uint8_t *b, size_t count, uint8_t *restrict color,
                       uint8_t *restrict alpha)
{
    for (size_t i = 0; i < count; i++, a += 4, b += 4) {
        uint8_t apart[4];
        for (int c = 0; c < 4; c++)
            apart[c] = (uint8_t)((a[c] > b[c] ? a[c] : b[c]) - (a[c] < b[c] ? a[c] : b[c]));
        uint8_t most = apart[0] > apart[1] ? apart[0] : apart[1];
        most = most > apart[2] ? most : apart[2];
        color[i] = ((a[3] != 0) & (b[3] != 0)) ? most : 0;
        alpha[i] = apart[3];
    }
}

static void subtract_16(const measuring *self, size_t first, size_t count, uint8_t *color, uint8_t *alpha)
{
    for (size_t i = 0; i < count; i++) {
        int a[4], b[4], apart[4];
        for (size_t c = 0; c < 4; c++) {
            a[c] = (int)gh_image_sample(self->expected, 4 * (first + i) + c);
            b[c] = (int)gh_image_sample(self->actual, 4 * (first + i) + c);
            apart[c] = (abs(a[c] - b[c]) + 256) / 257;
        }
        color[i] = a[3] && b[3] ? (uint8_t)gh_max_int(gh_max_int(apart[0], apart[1]), apart[2]) : 0;
        alpha[i] = (uint8_t)apart[3];
    }
}

/* Also notes the largest difference. */
static uint32_t sum_row(gh_comparison *out, int y)
{
    const uint8_t *difference = out->difference + gh_comparison_index(out, 0, y);
    size_t count = (size_t)out->width;
    uint8_t most = 0;
    uint32_t sum = 0;
    for (size_t x = 0; x < count; x++) {
        most = difference[x] > most ? difference[x] : most;
        sum += difference[x];
    }
    if (most > out->max_difference) {
        out->max_difference = most;
        out->max_x = (int)((const uint8_t *)memchr(difference, most, count) - difference);
        out->max_y = y;
    }
    return sum;
}

static void measure_row(gh_comparison *out, measuring *self, int y)
{
    size_t first = gh_comparison_index(out, 0, y), count = (size_t)out->width;
    uint8_t color[GH_MAX_IMAGE_SIDE], alpha[GH_MAX_IMAGE_SIDE];
    if (self->expected->format == GH_PIXELS_8 && self->actual->format == GH_PIXELS_8)
        subtract_8(out->expected + 4 * first, out->actual + 4 * first, count, color, alpha);
    else
        subtract_16(self, first, count, color, alpha);
    for (size_t x = 0; self->mask && x < count; x++)
        if (self->mask[first + x])
            color[x] = alpha[x] = 0;

    uint8_t *restrict difference = out->difference + first, *restrict marks = out->marks + first;
    uint8_t any_color = 0, limit = (uint8_t)self->tolerance.max_difference;
    uint8_t color_limit = self->tolerance.alpha_only ? 255 : limit;
    for (size_t x = 0; x < count; x++) {
        uint8_t apart = color[x] > alpha[x] ? color[x] : alpha[x];
        difference[x] = apart;
        marks[x] = ((color[x] > color_limit) | (alpha[x] > limit)) ? GH_MARK_FAILING : apart != 0;
        any_color |= color[x];
    }
    self->sum += sum_row(out, y);
    out->color_differs |= any_color != 0;
}

static void count_marks(gh_comparison *out)
{
    for (int y = 0; y < out->height; y++) {
        const uint8_t *marks = out->marks + gh_comparison_index(out, 0, y);
        for (uint8_t mark = 0; mark < (uint8_t)GH_MARKS; mark++) {
            uint16_t count = 0;
            for (int x = 0; x < out->width; x++)
                count = (uint16_t)(count + (marks[x] == mark));
            out->marked[mark] += count;
        }
    }
    out->differing = out->marked[GH_MARK_NEAR] + out->marked[GH_MARK_EDGE] + out->marked[GH_MARK_FAILING];
}

/* A forgiven edge may differ by more than any failure does. */
static void find_worst_failure(gh_comparison *out)
{
    int worst = 0;
    for (size_t i = 0, size = gh_comparison_size(out); i < size; i++) {
        if (out->marks[i] == GH_MARK_FAILING && out->difference[i] > worst) {
            worst = out->difference[i];
            out->max_x = (int)(i % (size_t)out->width);
            out->max_y = (int)(i / (size_t)out->width);
        }
    }
}

static void conclude(gh_comparison *out, uint64_t sum)
{
    out->mean_difference = (double)sum / gh_max((double)(gh_comparison_size(out) - out->marked[GH_MARK_MASKED]), 1);
    if (out->marked[GH_MARK_FAILING])
        gh_find_regions(out);
    if (out->marked[GH_MARK_FAILING] && out->marks[gh_comparison_index(out, out->max_x, out->max_y)] != GH_MARK_FAILING)
        find_worst_failure(out);
}

void gh_sum_up(gh_comparison *comparison)
{
    uint64_t sum = 0;
    for (int y = 0; y < comparison->height; y++)
        sum += sum_row(comparison, y);
    comparison->color_differs = sum;
    count_marks(comparison);
    conclude(comparison, sum);
}

bool gh_compare(gh_comparison *out, const gh_image *expected, const gh_image *actual, const uint8_t *mask,
                gh_tolerance tolerance, gh_error *err)
{
    *out = (gh_comparison){.width = expected->width, .height = expected->height};
    size_t size = gh_comparison_size(out), row_bytes = (size_t)out->width * gh_image_pixel_size(expected);
    out->expected = reduced(&out->arena, expected);
    out->actual = reduced(&out->arena, actual);
    out->difference = GH_NEW(&out->arena, uint8_t, size);
    out->marks = GH_NEW(&out->arena, uint8_t, size);
    if (!out->expected || !out->actual || !out->difference || !out->marks)
        return gh_fail_memory(err);

    measuring self = {expected, actual, mask, tolerance, 0};
    for (int y = 0; y < out->height; y++)
        if (expected->format != actual->format ||
            memcmp(gh_image_at(expected, 0, y), gh_image_at(actual, 0, y), row_bytes) != 0)
            measure_row(out, &self, y);
    for (size_t i = 0; mask && i < size; i++)
        if (mask[i])
            out->marks[i] = GH_MARK_MASKED;
    if (tolerance.gpu && self.sum)
        gh_apply_gpu_rules(out, tolerance);
    if (self.sum || mask)
        count_marks(out);
    else
        out->marked[GH_MARK_SAME] = size;
    conclude(out, self.sum);
    return !out->arena.exhausted || gh_fail_memory(err);
}

void gh_comparison_free(gh_comparison *comparison)
{
    gh_arena_free(&comparison->arena);
}
