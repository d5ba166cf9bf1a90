/* The "gpu" tolerance: what two correct GPUs do differently, as far as that can be told without the scene. */
#include "golden/compare/bands.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    const gh_bands *bands;
    gh_tolerance tolerance;
    size_t most_edges;
    atomic_size_t edges;
} rules;

/* All ones in each pixel whose alpha is not 0. */
static inline vb shown(vb pixels)
{
    return ~(vb)((vb_pixels)(pixels & VB_ALPHAS) == 0);
}

/* Three rows of three pixels, with no colour under alpha 0. Each row's fourth lane means nothing. */
typedef struct {
    vb rows[3];
} neighbours;

/* At the image's border, the nearest pixels stand in for those beyond it. */
static inline neighbours neighbours_of(const gh_comparison *self, const uint8_t *rgba, int x, int y)
{
    neighbours near;
    for (int i = 0; i < 3; i++) {
        const uint8_t *at =
            rgba + 4 * gh_comparison_index(self, x, gh_min_int(gh_max_int(y + i - 1, 0), self->height - 1));
        vb row = x > 0 && x + 2 < self->width ? vb_load(at - 4)
                                              : (vb)(vb_pixels){vb_pixel_at(x > 0 ? at - 4 : at), vb_pixel_at(at),
                                                                vb_pixel_at(x + 1 < self->width ? at + 4 : at)};
        near.rows[i] = row & shown(row);
    }
    return near;
}

static bool is_a_mix(const uint8_t *color, const uint8_t *from, const uint8_t *to, int slack)
{
    int along = 0, length = 0;
    for (int c = 0; c < 4; c++) {
        along += (color[c] - from[c]) * (to[c] - from[c]);
        length += (to[c] - from[c]) * (to[c] - from[c]);
    }
    along = gh_min_int(gh_max_int(along, 0), length);
    int farthest = 0;
    for (int c = 0; c < 4; c++)
        farthest = gh_max_int(farthest, abs((from[c] - color[c]) * length + (to[c] - from[c]) * along));
    return farthest <= slack * length;
}

/* Which of the nine neighbours miss a colour, and how: four bits for each, one to a channel. */
typedef struct {
    uint64_t below, above;
} misses;

#define EACH_NEIGHBOUR UINT64_C(0x111111111)

static inline misses misses_of(const neighbours *near, vb color, uint8_t slack)
{
    misses found = {0};
    vb lowest = vb_excess(color, (vb){0} + slack), highest = ~vb_excess(~color, (vb){0} + slack);
    for (int i = 0; i < 3; i++) {
        found.below |= (uint64_t)(~vb_bits((vb)(vb_excess(lowest, near->rows[i]) == 0)) & 0xfff) << 12 * i;
        found.above |= (uint64_t)(~vb_bits((vb)(vb_excess(near->rows[i], highest) == 0)) & 0xfff) << 12 * i;
    }
    return found;
}

/* The lowest bit of each neighbour that has none of its four set. */
static inline uint64_t with_none(uint64_t bits)
{
    bits |= bits >> 2;
    return ~(bits | bits >> 1) & EACH_NEIGHBOUR;
}

static inline unsigned common_to_all(uint64_t bits)
{
    bits &= bits >> 12 & bits >> 24;
    return bits & bits >> 4 & bits >> 8 & 15;
}

static inline const uint8_t *neighbour(const neighbours *near, int first_bit)
{
    return (const uint8_t *)&near->rows[first_bit / 12] + first_bit % 12;
}

/* No mix of two that miss a channel on the same side can meet it, which leaves few pairs to try. */
static bool is_a_mix_of_two(const neighbours *near, const uint8_t *color, misses missed, int slack)
{
    for (int i = 0; i < 32; i += 4) {
        uint64_t alike = (missed.below & (missed.below >> i & 15) * EACH_NEIGHBOUR) |
                         (missed.above & (missed.above >> i & 15) * EACH_NEIGHBOUR);
        for (uint64_t others = with_none(alike) >> i << i; others; others &= others - 1)
            if (is_a_mix(color, neighbour(near, i), neighbour(near, __builtin_ctzll(others)), slack))
                return true;
    }
    return false;
}

/* Whether the pixel's colour in each image is a neighbour's in the other, or a mix of two. It must hold both ways
 * round: a crack brings a colour from nowhere, and a lost wire takes one away. */
static bool is_moved_edge(const gh_comparison *self, int x, int y, int rounding)
{
    /* The surface that has moved in is seldom flat, so allow a little of the edge's own contrast. */
    uint8_t slack = (uint8_t)gh_min_int(rounding + self->difference[gh_comparison_index(self, x, y)] / 8, 255);
    const neighbours near[2] = {neighbours_of(self, self->expected, x, y), neighbours_of(self, self->actual, x, y)};
    const uint8_t *colors[2] = {(const uint8_t *)&near[1].rows[1] + 4, (const uint8_t *)&near[0].rows[1] + 4};
    misses missed[2];
    for (int side = 0; side < 2; side++) {
        missed[side] = misses_of(&near[side], (vb)((vb_pixels){0} + vb_pixel_at(colors[side])), slack);
        if (common_to_all(missed[side].below) | common_to_all(missed[side].above))
            return false;
    }
    for (int side = 0; side < 2; side++)
        if (!with_none(missed[side].below | missed[side].above) &&
            !is_a_mix_of_two(&near[side], colors[side], missed[side], slack))
            return false;
    return true;
}

/* An edge that moves changes a line of pixels, or two where it is smoothed; never a solid patch. This is the least
 * difference in the 3x3 around each pixel of a row, or 0 at the image's border. */
static void find_least_around(const gh_comparison *self, int y, uint8_t *restrict least)
{
    size_t width = (size_t)self->width;
    memset(least, 0, width);
    if (y == 0 || y + 1 == self->height)
        return;
    const uint8_t *above = self->difference + gh_comparison_index(self, 0, y - 1);
    for (size_t x = 1; x + 1 < width; x++) {
        uint8_t found = 255;
        for (size_t i = 0; i < 9; i++) {
            uint8_t difference = above[i / 3 * width + x + i % 3 - 1];
            found = difference < found ? difference : found;
        }
        least[x] = found;
    }
}

static size_t forgive_edges(gh_comparison *self, int y, int rounding)
{
    uint8_t least[GH_MAX_IMAGE_SIDE + sizeof(vb)], *marks = self->marks + gh_comparison_index(self, 0, y);
    size_t forgiven = 0;
    if (!memchr(marks, GH_MARK_FAILING, (size_t)self->width))
        return 0;
    find_least_around(self, y, least);
    memset(least + self->width, 0, sizeof(vb));
    for (int left = 0; left < self->width; left += 16) {
        unsigned on_a_line = vb_bits((vb)(vb_load(least + left) <= (uint8_t)rounding));
        for (unsigned rest = on_a_line & gh_marked_bits(self, left, y, GH_MARK_FAILING); rest; rest &= rest - 1) {
            int x = left + __builtin_ctz(rest);
            bool moved = is_moved_edge(self, x, y, rounding);
            marks[x] = moved ? GH_MARK_EDGE : GH_MARK_FAILING;
            forgiven += moved;
        }
    }
    return forgiven;
}

/* Adds each channel's signed differences over the near pixels among up to four. `lean` has the even channels and then
 * the odd ones, for each lane. */
static inline void add_lean(const gh_comparison *self, size_t first, unsigned near, size_t count, vb_pairs lean[2])
{
    vb expected = {0}, actual = {0};
    memcpy(&expected, self->expected + 4 * first, count < 4 ? 4 * count : sizeof expected);
    memcpy(&actual, self->actual + 4 * first, count < 4 ? 4 * count : sizeof actual);
    vb counted = ~(vb)((near & (vb_pixels){1, 2, 4, 8}) == 0) & ((shown(expected) & shown(actual)) | VB_ALPHAS);
    vb_pairs from = (vb_pairs)(expected & counted), to = (vb_pairs)(actual & counted);
    lean[0] += (to & 255) - (from & 255);
    lean[1] += (to >> 8) - (from >> 8);
}

static bool is_biased(const gh_comparison *self, const gh_band *band, int left, int max_bias)
{
    vb_pairs lean[2] = {0};
    uint64_t matching = 0;
    for (int y = band->top; y < band->bottom; y++) {
        unsigned near = gh_marked_bits(self, left, y, GH_MARK_NEAR) & 255;
        matching = matching << GH_CELL | near | (gh_marked_bits(self, left, y, GH_MARK_SAME) & 255);
        for (int x = left; x < gh_min_int(left + GH_CELL, self->width); x += 4, near >>= 4)
            add_lean(self, gh_comparison_index(self, x, y), near, (size_t)(self->width - x), lean);
    }
    int most = 0;
    for (int c = 0; c < 4; c++) {
        vb_pairs sums = lean[c % 2];
        most = gh_max_int(most, abs((int16_t)(sums[c / 2] + sums[2 + c / 2] + sums[4 + c / 2] + sums[6 + c / 2])));
    }
    /* A handful of pixels, at a border or beside a mask, is too few to show a bias. */
    return most > max_bias * gh_max_int(__builtin_popcountll(matching), GH_CELL * GH_CELL / 4);
}

/* Rounding goes both ways. A cell that leans one way is tinted. */
static void reject_tints(gh_comparison *self, const gh_band *band, int max_bias)
{
    /* A cell can lean past the limit only if its near and equal pixels are, on the whole, that far off. */
    int16_t beyond[GH_MAX_IMAGE_SIDE + GH_CELL];
    memset(beyond, 0, ((size_t)self->width + GH_CELL) * sizeof *beyond);
    for (int y = band->top, width = self->width; y < band->bottom; y++) {
        const uint8_t *marks = self->marks + gh_comparison_index(self, 0, y);
        const uint8_t *difference = self->difference + gh_comparison_index(self, 0, y);
        for (int x = 0; x < width; x++)
            beyond[x] = (int16_t)(beyond[x] + ((difference[x] - max_bias) & -(marks[x] <= GH_MARK_NEAR)));
    }
    for (int left = 0; left < self->width; left += GH_CELL) {
        int total = 0;
        for (int x = 0; x < GH_CELL; x++)
            total += beyond[left + x];
        if (total <= 0 || !is_biased(self, band, left, max_bias))
            continue;
        for (int y = band->top; y < band->bottom; y++) {
            uint8_t *marks = self->marks + gh_comparison_index(self, left, y);
            for (int x = 0, count = gh_min_int(GH_CELL, self->width - left); x < count; x++)
                marks[x] = marks[x] == GH_MARK_NEAR ? GH_MARK_FAILING : marks[x];
        }
    }
}

static void rule_on_band(void *context, size_t index, int worker)
{
    (void)worker;
    rules *self = context;
    const gh_band *band = &self->bands->items[index];
    gh_comparison *comparison = self->bands->comparison;
    for (int y = band->top; y < band->bottom && band->sum && atomic_load(&self->edges) <= self->most_edges; y++)
        atomic_fetch_add(&self->edges, forgive_edges(comparison, y, self->tolerance.max_difference));
    if (band->worst.difference > self->tolerance.max_bias)
        reject_tints(comparison, band, self->tolerance.max_bias);
}

void gh_apply_gpu_rules(const gh_bands *bands, gh_tolerance tolerance)
{
    gh_comparison *comparison = bands->comparison;
    /* Every edge moving is a shifted picture. A small image may still move two right across it each way. */
    size_t size = gh_comparison_size(comparison);
    double most = gh_max((double)size * GH_GPU_EDGE_PERCENT / 100, 2.0 * (comparison->width + comparison->height));
    rules self = {.bands = bands, .tolerance = tolerance, .most_edges = (size_t)most};
    gh_pool_run(bands->pool, rule_on_band, &self, bands->count);
    comparison->too_many_edges = atomic_load(&self.edges) > self.most_edges;
    if (comparison->too_many_edges)
        for (uint8_t *mark = comparison->marks, *end = mark + size; mark < end; mark++)
            *mark = *mark == GH_MARK_EDGE ? GH_MARK_FAILING : *mark;
}
