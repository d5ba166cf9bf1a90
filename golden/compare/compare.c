#include "golden/compare/bands.h"

#include "base/bulk.h"
#include "base/cpu.h"
#include "golden/compare/gpu/gpu.h"

#include <stdlib.h>

typedef struct {
    gh_bands bands;
    const gh_image *expected, *actual;
    const uint8_t *mask;
    gh_tolerance tolerance;
} measuring;

static bool divide(gh_comparison *comparison, gh_pool *pool, gh_bands *bands)
{
    size_t count = ((size_t)comparison->height + GH_CELL - 1) / GH_CELL;
    size_t across = ((size_t)comparison->width + GH_CELL - 1) / GH_CELL;
    *bands = (gh_bands){.comparison = comparison,
                        .pool = pool,
                        .items = GH_NEW(&comparison->arena, gh_band, count),
                        .count = count,
                        .cells_across = across};
    uint64_t *cells = GH_NEW(&comparison->arena, uint64_t, count * across);
    for (int i = 0; bands->items && cells && i < (int)count; i++, cells += across)
        bands->items[i] = (gh_band){
            .top = i * GH_CELL, .bottom = gh_min_int((i + 1) * GH_CELL, comparison->height), .failing = cells};
    return bands->items && cells;
}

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

static void sum_row(const gh_comparison *out, gh_band *band, int y)
{
    const uint8_t *difference = out->difference + gh_comparison_index(out, 0, y);
    size_t count = (size_t)out->width;
    uint8_t most = 0;
    uint32_t sum = 0;
    for (size_t x = 0; x < count; x++) {
        most = difference[x] > most ? difference[x] : most;
        sum += difference[x];
    }
    band->sum += sum;
    if (most > band->worst.difference)
        band->worst = (gh_worst_pixel){most, (int)((const uint8_t *)memchr(difference, most, count) - difference), y};
}

static void measure_row(const measuring *self, gh_band *band, int y)
{
    const gh_comparison *out = self->bands.comparison;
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
    /* The "gpu" tolerance picks its failures from among the edges later. */
    uint8_t beyond = self->tolerance.gpu ? GH_MARK_EDGE : GH_MARK_FAILING;
    for (size_t x = 0; x < count; x++) {
        uint8_t apart = color[x] > alpha[x] ? color[x] : alpha[x];
        difference[x] = apart;
        marks[x] = ((color[x] > color_limit) | (alpha[x] > limit)) ? beyond : apart != 0;
        any_color |= color[x];
    }
    sum_row(out, band, y);
    band->color_differs |= any_color != 0;
}

static size_t count_invisible(const gh_comparison *out, const uint8_t *mask, size_t first, size_t end)
{
    /* Most images are opaque, and one of the two is enough to show that. */
    uint32_t alphas = vb_pixel_at((const uint8_t[]){0, 0, 0, 255}), clear = 0;
    for (size_t i = first; i < end; i++)
        clear |= !(vb_pixel_at(out->expected + 4 * i) & alphas);
    size_t count = 0;
    for (size_t i = first; clear && i < end; i++)
        count += !out->expected[4 * i + 3] && !out->actual[4 * i + 3] && !(mask && mask[i]);
    return count;
}

static void measure_band(void *context, size_t index, int worker)
{
    (void)worker;
    const measuring *self = context;
    gh_comparison *out = self->bands.comparison;
    gh_band *band = &self->bands.items[index];
    size_t row_bytes = (size_t)out->width * gh_image_pixel_size(self->expected);
    for (int y = band->top; y < band->bottom; y++)
        if (self->expected->format != self->actual->format ||
            memcmp(gh_image_at(self->expected, 0, y), gh_image_at(self->actual, 0, y), row_bytes) != 0)
            measure_row(self, band, y);
    size_t first = gh_comparison_index(out, 0, band->top), end = gh_comparison_index(out, 0, band->bottom);
    for (size_t i = first; self->mask && i < end; i++)
        if (self->mask[i])
            out->marks[i] = GH_MARK_MASKED;
    band->invisible = count_invisible(out, self->mask, first, end);
}

static void count_row(const gh_comparison *out, gh_band *band, int y)
{
    const uint8_t *marks = out->marks + gh_comparison_index(out, 0, y);
    const uint8_t *difference = out->difference + gh_comparison_index(out, 0, y);
    for (uint8_t mark = 0; mark < (uint8_t)GH_MARKS; mark++) {
        uint16_t count = 0;
        for (int x = 0; x < out->width; x++)
            count = (uint16_t)(count + (marks[x] == mark));
        band->marked[mark] += count;
    }
    /* A forgiven edge may differ by more than any failure does. */
    uint8_t most = 0;
    for (int x = 0; x < out->width; x++) {
        uint8_t failure = difference[x] & (uint8_t) - (marks[x] == GH_MARK_FAILING);
        most = failure > most ? failure : most;
    }
    for (int x = 0; most > band->worst_failing.difference; x++)
        if (marks[x] == GH_MARK_FAILING && difference[x] == most)
            band->worst_failing = (gh_worst_pixel){most, x, y};
}

static void count_band(void *context, size_t index, int worker)
{
    (void)worker;
    const gh_bands *bands = context;
    gh_band *band = &bands->items[index];
    for (int y = band->top; y < band->bottom; y++)
        count_row(bands->comparison, band, y);
    if (band->marked[GH_MARK_FAILING])
        gh_map_failures(bands->comparison, band);
}

static void conclude(gh_bands *bands)
{
    gh_comparison *out = bands->comparison;
    gh_pool_run(bands->pool, count_band, bands, bands->count);
    uint64_t sum = 0;
    gh_worst_pixel worst = {0}, failing = {0};
    for (const gh_band *band = bands->items; band < bands->items + bands->count; band++) {
        sum += band->sum;
        out->color_differs |= band->color_differs;
        worst = band->worst.difference > worst.difference ? band->worst : worst;
        failing = band->worst_failing.difference > failing.difference ? band->worst_failing : failing;
        for (int mark = 0; mark < GH_MARKS; mark++)
            out->marked[mark] += band->marked[mark];
    }
    out->differing = out->marked[GH_MARK_NEAR] + out->marked[GH_MARK_EDGE] + out->marked[GH_MARK_FAILING];
    out->mean_difference = (double)sum / gh_max((double)(gh_comparison_size(out) - out->marked[GH_MARK_MASKED]), 1);
    out->max_difference = worst.difference;
    out->max_x = failing.difference ? failing.x : worst.x;
    out->max_y = failing.difference ? failing.y : worst.y;
    if (out->marked[GH_MARK_FAILING])
        gh_find_regions(bands);
}

void gh_sum_up(gh_comparison *comparison)
{
    gh_bands bands;
    if (!divide(comparison, NULL, &bands))
        return;
    for (gh_band *band = bands.items; band < bands.items + bands.count; band++) {
        for (int y = band->top; y < band->bottom; y++)
            sum_row(comparison, band, y);
        band->color_differs = band->sum;
    }
    conclude(&bands);
}

/* The ranges of a tolerance that looks at each pixel alone. */
static void fill_plain_ranges(const gh_comparison *out, gh_tolerance tolerance)
{
    for (size_t i = 0; i < 4 * gh_comparison_size(out); i++) {
        bool any_color = tolerance.alpha_only || !out->expected[i | 3] || !out->actual[i | 3];
        bool any_value = out->marks[i / 4] == GH_MARK_MASKED || (i % 4 < 3 && any_color);
        int reach = any_value ? 255 : tolerance.max_difference;
        out->allowed.low[i] = (uint8_t)gh_max_int(out->expected[i] - reach, 0);
        out->allowed.high[i] = (uint8_t)gh_min_int(out->expected[i] + reach, 255);
    }
}

static bool apply_gpu_tolerance(gh_comparison *out, const gh_compare_desc *desc, gh_error *err)
{
    int simd;
    if (!gh_simd_choose(desc->simd, &simd, err))
        return false;
    gh_arena scratch = {0};
    const uint8_t **others = GH_NEW(&scratch, const uint8_t *, desc->other_count + 1);
    for (size_t i = 0; others && i < desc->other_count; i++)
        others[i] = reduced(&scratch, desc->others[i]);
    if (!scratch.exhausted)
        gh_apply_gpu_tolerance(&(gh_gpu){.comparison = out, .desc = desc, .others = others, .simd = simd}, &scratch);
    gh_scratch_free(&scratch, &out->arena);
    return !out->arena.exhausted || gh_fail_memory(err);
}

static bool check_sizes(const gh_compare_desc *desc, gh_error *err)
{
    const gh_image *expected = desc->expected;
    for (size_t i = 0; i <= desc->other_count; i++) {
        const gh_image *image = i ? desc->others[i - 1] : desc->actual;
        if (image->width != expected->width || image->height != expected->height)
            return gh_fail(err, "the pictures of one shot differ in size: %dx%d and %dx%d", expected->width,
                           expected->height, image->width, image->height);
    }
    return true;
}

static void allocate_planes(gh_comparison *out, const gh_compare_desc *desc)
{
    size_t size = gh_comparison_size(out);
    out->expected = reduced(&out->arena, desc->expected);
    out->actual = reduced(&out->arena, desc->actual);
    out->difference = gh_bulk_alloc(&out->arena, size);
    out->marks = gh_bulk_alloc(&out->arena, size);
    if (!desc->keep_ranges)
        return;
    out->allowed.low = gh_bulk_alloc(&out->arena, 4 * size);
    out->allowed.high = gh_bulk_alloc(&out->arena, 4 * size);
    out->allowed.on_average = gh_bulk_alloc(&out->arena, size);
}

bool gh_compare_images(gh_comparison *out, const gh_compare_desc *desc, gh_error *err)
{
    *out = (gh_comparison){.width = desc->expected->width, .height = desc->expected->height};
    if (!check_sizes(desc, err))
        return false;
    allocate_planes(out, desc);
    measuring self = {
        .expected = desc->expected, .actual = desc->actual, .mask = desc->mask, .tolerance = desc->tolerance};
    if (!divide(out, desc->pool, &self.bands) || out->arena.exhausted)
        return gh_fail_memory(err);
    gh_pool_run(desc->pool, measure_band, &self, self.bands.count);
    int most = 0;
    for (size_t i = 0; i < self.bands.count; i++) {
        most = gh_max_int(most, self.bands.items[i].worst.difference);
        out->invisible += self.bands.items[i].invisible;
    }
    bool may_fail = most > desc->tolerance.max_difference;
    if (desc->tolerance.gpu && (may_fail || desc->keep_ranges) && !apply_gpu_tolerance(out, desc, err))
        return false;
    if (!desc->tolerance.gpu && desc->keep_ranges)
        fill_plain_ranges(out, desc->tolerance);
    if (most || desc->mask)
        conclude(&self.bands);
    else
        out->marked[GH_MARK_SAME] = gh_comparison_size(out);
    return !out->arena.exhausted || gh_fail_memory(err);
}

void gh_comparison_free(gh_comparison *comparison)
{
    gh_arena_free(&comparison->arena);
}
