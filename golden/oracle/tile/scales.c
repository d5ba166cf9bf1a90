#include "golden/oracle/tile/weighing.h"

#include "base/maths.h"
#include "raster/skew.h"

#include <stdlib.h>
#include <string.h>

static void add_block(gh_tile_pixels *set, const weighing *self, int column, int row)
{
    for (int y = row * SIDE; y < (row + 1) * SIDE; y++)
        set->row[y] |= self->present.row[y] & column_bits(column);
}

static void subtract_row(weighing *self, int y)
{
    gh_comparison *comparison = self->owner->comparison;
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

static void find_biased(weighing *self, gh_tile_pixels *pixels)
{
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        block *at = &self->blocks[b / COLUMNS][b % COLUMNS];
        at->biased = gh_max_int(gh_max_int(abs(at->sum[0]), abs(at->sum[1])), abs(at->sum[2])) > at->pixels;
        if (at->biased)
            add_block(pixels, self, b % COLUMNS, b / COLUMNS);
    }
}

/* Takes a copy, so that the same tile can be weighed again. Returns the pixels that fail and, counting for less, that
 * stray. */
static size_t weigh(weighing work, size_t tile, int worker)
{
    gh_tile_verdict *verdict = work.verdict;
    memset(verdict->marks, 0, sizeof verdict->marks);
    verdict->examined = verdict->strays = (gh_tile_pixels){0};

    gh_tile_pixels biased = {0};
    find_biased(&work, &biased);
    gh_bound_pixels(&work, tile, worker, &work.allowance.trend, &biased, &work.owner->trend);
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        block *at = &work.blocks[b / COLUMNS][b % COLUMNS];
        at->suspect = at->biased && gh_breaks_trend(&work, b % COLUMNS, b / COLUMNS);
        if (at->suspect)
            add_block(&work.outliers, &work, b % COLUMNS, b / COLUMNS);
    }

    gh_bound_pixels(&work, tile, worker, &work.allowance.limits, &work.outliers, &work.owner->limits);
    gh_allow_crossings(&work, tile, worker);
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        gh_hold_to_limits(&work, &work.outliers, b % COLUMNS, b / COLUMNS);
        if (work.blocks[b / COLUMNS][b % COLUMNS].suspect)
            gh_sum_leanings(&work, b % COLUMNS, b / COLUMNS);
    }
    for (int span = 1; span <= ROWS; span *= 2)
        for (int top = 0; top < ROWS; top += span)
            for (int left = 0; left < COLUMNS; left += span)
                gh_hold_to_trend(&work, left, top, span);

    unsigned failing = 0, strays = 0;
    for (int slot = 0; slot < GH_TILE_PIXELS; slot++) {
        failing += verdict->marks[slot] == GH_MARK_FAILING;
        strays += verdict->marks[slot] == GH_MARK_EDGE;
    }
    return (size_t)failing * GH_TILE_PIXELS + strays;
}

static bool may_be_skewed(const gh_bins *bins, size_t tile, double grid)
{
    gh_bin_cursor cursor = {.bins = bins, .tile = tile};
    gh_skew skew;
    for (const gh_triangle *triangle; (triangle = gh_bin_next(&cursor));)
        if (gh_skew_of_triangle(bins->items, triangle, bins->target, grid, &skew))
            return true;
    return false;
}

static void record(const weighing *work, const gh_tile_verdict *verdict)
{
    gh_tile_scales *scales = work->owner;
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        spot spots[SIDE * SIDE];
        for (int i = 0, count = list_spots(work, &verdict->examined, b % COLUMNS, b / COLUMNS, spots); i < count; i++) {
            spot at = spots[i];
            gh_item_tally *tally = &scales->items[verdict->offences[at.slot].item + 1];
            bool strays = verdict->strays.row[at.y] >> at.x & 1;
            *tally = (gh_item_tally){tally->examined + 1, tally->strays + strays,
                                     tally->excess + (strays ? verdict->excess[at.slot] : 0)};
            if (verdict->marks[at.slot]) {
                scales->comparison->marks[at.index] = verdict->marks[at.slot];
                scales->offences[at.index] = verdict->offences[at.slot];
            }
        }
    }
}

void gh_weigh_tile(gh_tile_scales *self, size_t tile, int worker)
{
    const gh_bins *bins = &self->scales->stage->bins;
    weighing work = {self, self->comparison, self->scales->allowance, gh_tile_rectangle(bins, tile),
                     .verdict = self->verdicts};
    for (int y = 0; y <= work.area.bottom - work.area.top; y++)
        subtract_row(&work, y);
    size_t unskewed = weigh(work, tile, worker), least = unskewed;
    const gh_tile_verdict *best = work.verdict;
    static const double grids[] = {GH_COARSEST_GRID, -GH_COARSEST_GRID};
    for (size_t i = 0; i < GH_COUNT(grids) && least && may_be_skewed(bins, tile, grids[i]); i++) {
        work.allowance = gh_allowance_skewed(work.allowance, grids[i]);
        work.verdict = &self->verdicts[best == self->verdicts];
        size_t wrong = weigh(work, tile, worker);
        best = wrong < least ? work.verdict : best;
        least = wrong < least ? wrong : least;
    }
    self->skewed_tiles += least < unskewed / 2;
    record(&work, best);
}
