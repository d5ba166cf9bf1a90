#include "golden/oracle/tile_scales.h"

#include "base/maths.h"

#include <stdlib.h>

enum { SIDE = 8, COLUMNS = GH_TILE_WIDTH / SIDE, ROWS = GH_TILE_HEIGHT / SIDE };

/* A pixel this near the reference, in a block whose mean is within a level of it, needs no bounds. */
enum { QUIET = 2 };

/* The levels by which a block's pixels may together lie beyond their limits. */
#define STRAY_LEVELS 40.0f
/* How many times its root sum of squares the noise of an area may come to. */
#define NOISE_FACTOR 2.0f
/* An engine's own shading may be this much steeper than ours, and have this many pixels of a block on steps of its own.
 */
#define STEEPER 1.25f
enum { OWN_EDGE_PIXELS = 8 };

/* Weighted sums of how far an area's pixels lie beyond their trend, for one channel and one direction. */
typedef struct {
    float weight, excess, variance;
} leaning;

typedef struct {
    int pixels, sum[3]; /* of the differences */
    bool biased, suspect;
    leaning leanings[3][2]; /* down, up */
} block;

typedef struct {
    gh_tile_scales *owner;
    gh_comparison *comparison;
    gh_rectangle area;
    gh_tile_pixels present, outliers;
    block blocks[ROWS][COLUMNS];
} weighing;

static size_t index_of(const weighing *self, int x, int y)
{
    return gh_comparison_index(self->comparison, self->area.left + x, self->area.top + y);
}

static uint64_t column_bits(int column)
{
    return (uint64_t)0xff << (SIDE * column);
}

/* A pixel of the tile: where its bounds are, and where it is in the images. */
typedef struct {
    int x, y, slot;
    size_t index;
} spot;

static int list_spots(const weighing *self, const gh_tile_pixels *set, int column, int row, spot out[SIDE * SIDE])
{
    int count = 0;
    for (int y = row * SIDE; y < (row + 1) * SIDE; y++) {
        for (uint64_t left = set->row[y] & column_bits(column); left; left &= left - 1) {
            int x = __builtin_ctzll(left);
            out[count++] = (spot){x, y, y * GH_TILE_WIDTH + x, index_of(self, x, y)};
        }
    }
    return count;
}

static void add_block(gh_tile_pixels *set, const weighing *self, int column, int row)
{
    for (int y = row * SIDE; y < (row + 1) * SIDE; y++)
        set->row[y] |= self->present.row[y] & column_bits(column);
}

static void subtract_row(weighing *self, int y)
{
    gh_comparison *comparison = self->comparison;
    size_t first = index_of(self, 0, y);
    const uint8_t *mask = self->owner->scales->mask, *expected = comparison->expected + 4 * first,
                  *actual = comparison->actual + 4 * first;
    uint8_t *restrict marks = comparison->marks + first, *restrict difference = comparison->difference + first;
    int width = self->area.right - self->area.left + 1;
    int16_t apart[GH_TILE_WIDTH][4] = {0};
    for (int i = 0; i < 4 * width; i++)
        apart[i / 4][i % 4] = (int16_t)(actual[i] - expected[i]);
    uint64_t present = UINT64_MAX >> (GH_TILE_WIDTH - width), outliers = 0;
    for (int x = 0; mask && x < width; x++) {
        if (mask[first + (size_t)x]) {
            apart[x][0] = apart[x][1] = apart[x][2] = 0;
            present &= ~((uint64_t)1 << x);
        }
    }
    for (int x = 0; x < width; x++) {
        int most = gh_max_int(gh_max_int(abs(apart[x][0]), abs(apart[x][1])), abs(apart[x][2]));
        difference[x] = (uint8_t)most;
        marks[x] = (uint8_t)(!(present >> x & 1) ? GH_MARK_MASKED : most ? GH_MARK_NEAR : GH_MARK_SAME);
        outliers |= (uint64_t)(most > QUIET) << x;
    }
    for (int column = 0; column < COLUMNS; column++) {
        block *to = &self->blocks[y / SIDE][column];
        to->pixels += __builtin_popcountll(present & column_bits(column));
        for (int x = column * SIDE; x < (column + 1) * SIDE; x++)
            for (int c = 0; c < 3; c++)
                to->sum[c] += apart[x][c];
    }
    self->present.row[y] = present;
    self->outliers.row[y] = outliers;
}

/* The range of one channel over a pixel of the expected image and its neighbours. */
static void neighbourhood(const weighing *self, spot at, int channel, float *low, float *high)
{
    const gh_comparison *comparison = self->comparison;
    int x = self->area.left + at.x, y = self->area.top + at.y, least = 255, most = 0;
    for (int v = gh_max_int(y - 1, 0); v <= gh_min_int(y + 1, comparison->height - 1); v++) {
        for (int u = gh_max_int(x - 1, 0); u <= gh_min_int(x + 1, comparison->width - 1); u++) {
            int value = comparison->expected[4 * gh_comparison_index(comparison, u, v) + (size_t)channel];
            least = gh_min_int(least, value);
            most = gh_max_int(most, value);
        }
    }
    *low = (float)least;
    *high = (float)most;
}

/* Both images may be anywhere within our bounds, so they may differ by the whole width, either way. Where that is an
 * edge's, the engine's own contrast counts too. */
static void recentre(const weighing *self, const gh_tile_pixels *wanted, gh_tile_bounds *bounds)
{
    const float edge_width = 8;
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        spot spots[SIDE * SIDE];
        for (int i = 0, count = list_spots(self, wanted, b % COLUMNS, b / COLUMNS, spots); i < count; i++) {
            for (int c = 0; c < 3; c++) {
                float *low = &bounds->low[c][spots[i].slot], *high = &bounds->high[c][spots[i].slot];
                float centre = self->comparison->expected[4 * spots[i].index + (size_t)c], least = centre,
                      most = centre, width = STEEPER * (*high - *low);
                if (width > edge_width)
                    neighbourhood(self, spots[i], c, &least, &most);
                *low = (float)gh_min(centre - width, least);
                *high = (float)gh_max(centre + width, most);
            }
        }
    }
}

static void bound(const weighing *self, size_t tile, int worker, const gh_slack *slack, const gh_tile_pixels *wanted,
                  gh_tile_bounds *out)
{
    const gh_scales *scales = self->owner->scales;
    uint64_t any = 0;
    for (int y = 0; y < GH_TILE_HEIGHT; y++)
        any |= wanted->row[y];
    if (any)
        gh_stage_bound(scales->renderer, scales->stage, tile, worker, slack, wanted, out);
    if (any && scales->recentred)
        recentre(self, wanted, out);
}

/* Negative within the bounds. */
static float beyond(const weighing *self, const gh_tile_bounds *bounds, spot at, int channel, bool up)
{
    float actual = self->comparison->actual[4 * at.index + (size_t)channel];
    return up ? actual - bounds->high[channel][at.slot] : bounds->low[channel][at.slot] - actual;
}

/* Whether so much of a block lies beyond its trend that the noise must be asked. Outliers within it are cleared. */
static bool breaks_trend(weighing *self, int column, int row)
{
    const gh_allowance *allowance = &self->owner->scales->allowance;
    spot spots[SIDE * SIDE];
    int count = list_spots(self, &self->present, column, row, spots);
    float sums[6] = {0}, most = 0;
    for (int i = 0; i < count; i++) {
        float farthest = 0;
        for (int way = 0; way < 6; way++) {
            float excess = (float)gh_max(beyond(self, &self->owner->trend, spots[i], way / 2, way % 2), 0);
            most = (float)gh_max(most, sums[way] += excess);
            farthest = (float)gh_max(farthest, excess);
        }
        if (farthest <= allowance->margin)
            self->outliers.row[spots[i].y] &= ~((uint64_t)1 << spots[i].x);
    }
    return most > 0.75f * allowance->floor * (float)count;
}

static void accuse(weighing *self, spot at, const gh_tile_bounds *bounds, int channel, float slack, gh_mark mark)
{
    self->comparison->marks[at.index] = (uint8_t)mark;
    self->owner->offences[at.index] =
        (gh_offence){bounds->owner[at.slot], (uint8_t)channel,
                     (uint8_t)gh_clamp(ceilf(bounds->low[channel][at.slot] - slack), 0, 255),
                     (uint8_t)gh_clamp(bounds->high[channel][at.slot] + slack, 0, 255), bounds == &self->owner->trend};
}

static bool is_like_neighbours(const weighing *self, spot at)
{
    for (int c = 0; c < 3; c++) {
        float low, high, actual = self->comparison->actual[4 * at.index + (size_t)c];
        neighbourhood(self, at, c, &low, &high);
        if (actual < low - QUIET || actual > high + QUIET)
            return false;
    }
    return true;
}

/* The farthest that any channel lies beyond its limits and their margin; 0 within them. */
static float excess_of(const weighing *self, spot at, int *channel)
{
    float excess = 0;
    for (int way = 0; way < 6; way++) {
        float here = beyond(self, &self->owner->limits, at, way / 2, way % 2) - self->owner->scales->allowance.margin;
        *channel = here > excess ? way / 2 : *channel;
        excess = (float)gh_max(excess, here);
    }
    return excess;
}

/* Strays that a moved line between two surfaces could explain. A speck or a sliver may break through beside it,
 * in a colour that no neighbour has; but a lost decal must not pass for one. */
static void find_crossings(const weighing *self, int column, int row, gh_tile_pixels *out)
{
    const gh_stage *stage = self->owner->scales->stage;
    spot spots[SIDE * SIDE];
    int channel = 0, slivers = 0;
    for (int i = 0, count = list_spots(self, &self->outliers, column, row, spots); i < count; i++) {
        if (excess_of(self, spots[i], &channel) <= QUIET)
            continue;
        if (is_like_neighbours(self, spots[i]))
            out->row[spots[i].y] |= (uint64_t)1 << spots[i].x;
        else if (self->owner->limits.owner[spots[i].slot] < (int32_t)stage->job.opaque_items)
            spots[slivers++] = spots[i];
    }
    for (int i = 0; i < slivers && slivers <= 2 * stage->bins.target.samples; i++)
        out->row[spots[i].y] |= (uint64_t)1 << spots[i].x;
}

static void allow_crossings(weighing *self, size_t tile, int worker)
{
    gh_tile_bounds *limits = &self->owner->limits, *wider = &self->owner->crossing;
    gh_tile_pixels moved = {0};
    spot spots[SIDE * SIDE];
    for (int b = 0; b < ROWS * COLUMNS; b++)
        find_crossings(self, b % COLUMNS, b / COLUMNS, &moved);
    bound(self, tile, worker, &self->owner->scales->allowance.crossing, &moved, wider);
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        for (int i = 0, count = list_spots(self, &moved, b % COLUMNS, b / COLUMNS, spots); i < count; i++) {
            for (int c = 0; c < 3; c++) {
                limits->low[c][spots[i].slot] = wider->low[c][spots[i].slot];
                limits->high[c][spots[i].slot] = wider->high[c][spots[i].slot];
            }
        }
    }
}

static void hold_to_limits(weighing *self, const gh_tile_pixels *wanted, int column, int row)
{
    const gh_scales *scales = self->owner->scales;
    const gh_tile_bounds *limits = &self->owner->limits;
    spot spots[SIDE * SIDE];
    int count = list_spots(self, wanted, column, row, spots), strays = 0, own_edges = 0;
    float total = 0;
    for (int i = 0; i < count; i++) {
        int channel = 0;
        float excess = excess_of(self, spots[i], &channel);
        gh_item_tally *tally = &self->owner->items[limits->owner[spots[i].slot] + 1];
        tally->examined++;
        if (excess == 0 || (scales->recentred && is_like_neighbours(self, spots[i]) && ++own_edges <= OWN_EDGE_PIXELS))
            continue;
        tally->strays++;
        tally->excess += (uint64_t)excess;
        total += excess;
        accuse(self, spots[i], limits, channel, scales->allowance.margin, GH_MARK_EDGE);
        spots[strays++] = spots[i];
    }
    for (int i = 0; i < strays && total > STRAY_LEVELS; i++)
        self->comparison->marks[spots[i].index] = GH_MARK_FAILING;
}

/* A pixel counts for less as its limits widen, and no pixel for much more than its limits allow: those that do are for
 * the limits to judge. */
static void sum_leanings(weighing *self, int column, int row)
{
    const float telling_width = 6;
    const gh_tile_bounds *trend = &self->owner->trend, *limits = &self->owner->limits;
    spot spots[SIDE * SIDE];
    for (int i = 0, count = list_spots(self, &self->present, column, row, spots); i < count; i++) {
        for (int way = 0; way < 6; way++) {
            int c = way / 2;
            float width = (limits->high[c][spots[i].slot] - limits->low[c][spots[i].slot]) / telling_width;
            float excess = beyond(self, trend, spots[i], c, way % 2), weight = 1 / (1 + width * width);
            float noise = (float)gh_max(excess - beyond(self, limits, spots[i], c, way % 2), 0);
            leaning *to = &self->blocks[row][column].leanings[c][way % 2];
            to->weight += weight;
            to->excess += weight * (float)gh_clamp(excess, -noise - telling_width, noise + telling_width);
            to->variance += weight * weight * noise * noise;
        }
    }
}

static void fail_leaning_pixels(weighing *self, int column, int row, int way)
{
    float floor = self->owner->scales->allowance.floor;
    spot spots[SIDE * SIDE];
    for (int i = 0, count = list_spots(self, &self->present, column, row, spots); i < count; i++) {
        uint8_t *mark = &self->comparison->marks[spots[i].index];
        if (*mark == GH_MARK_EDGE)
            *mark = GH_MARK_FAILING;
        else if (*mark != GH_MARK_FAILING && beyond(self, &self->owner->trend, spots[i], way / 2, way % 2) > floor)
            accuse(self, spots[i], &self->owner->trend, way / 2, floor, GH_MARK_FAILING);
    }
}

/* A square of blocks, most of which must be suspect: a few chosen from many would lean by chance. */
static void hold_to_trend(weighing *self, int left, int top, int span)
{
    for (int way = 0; way < 6; way++) {
        leaning sum = {0};
        int suspects = 0;
        for (int b = 0; b < span * span; b++) {
            const block *part = &self->blocks[top + b / span][left + b % span];
            const leaning *own = &part->leanings[way / 2][way % 2];
            sum = (leaning){sum.weight + own->weight, sum.excess + own->excess, sum.variance + own->variance};
            suspects += part->suspect;
        }
        if (4 * suspects < 3 * span * span)
            return;
        if (sum.excess - NOISE_FACTOR * sqrtf(sum.variance) <= self->owner->scales->allowance.floor * sum.weight)
            continue;
        for (int b = 0; b < span * span; b++)
            if (self->blocks[top + b / span][left + b % span].suspect)
                fail_leaning_pixels(self, left + b % span, top + b / span, way);
    }
}

static void find_biased(weighing *self, gh_tile_pixels *pixels)
{
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        block *at = &self->blocks[b / COLUMNS][b % COLUMNS];
        at->biased = gh_max_int(gh_max_int(abs(at->sum[0]), abs(at->sum[1])), abs(at->sum[2])) > at->pixels;
        if (at->biased)
            add_block(pixels, self, b % COLUMNS, b / COLUMNS);
    }
}

void gh_weigh_tile(gh_tile_scales *self, size_t tile, int worker)
{
    const gh_allowance *allowance = &self->scales->allowance;
    weighing work = {self,  self->comparison, gh_tile_rectangle(&self->scales->stage->bins, tile), {{0}},
                     {{0}}, {{{0}}}};
    for (int y = 0; y <= work.area.bottom - work.area.top; y++)
        subtract_row(&work, y);

    gh_tile_pixels biased = {0};
    find_biased(&work, &biased);
    bound(&work, tile, worker, &allowance->trend, &biased, &self->trend);
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        block *at = &work.blocks[b / COLUMNS][b % COLUMNS];
        at->suspect = at->biased && breaks_trend(&work, b % COLUMNS, b / COLUMNS);
        if (at->suspect)
            add_block(&work.outliers, &work, b % COLUMNS, b / COLUMNS);
    }

    bound(&work, tile, worker, &allowance->limits, &work.outliers, &self->limits);
    allow_crossings(&work, tile, worker);
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        hold_to_limits(&work, &work.outliers, b % COLUMNS, b / COLUMNS);
        if (work.blocks[b / COLUMNS][b % COLUMNS].suspect)
            sum_leanings(&work, b % COLUMNS, b / COLUMNS);
    }
    for (int span = 1; span <= ROWS; span *= 2)
        for (int top = 0; top < ROWS; top += span)
            for (int left = 0; left < COLUMNS; left += span)
                hold_to_trend(&work, left, top, span);
}
