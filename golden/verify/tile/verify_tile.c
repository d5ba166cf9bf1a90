#include "golden/verify/tile/tile_check.h"

#include <stdlib.h>

/* The differences of a row, channel by channel, and 0 where it is masked. Returns the pixels that are not. */
static uint64_t subtract(const tile_check *self, int y, int16_t apart[3][GH_TILE_WIDTH])
{
    const gh_comparison *comparison = self->owner->comparison;
    size_t first = index_of(self, y * GH_TILE_WIDTH), width = (size_t)(self->area.right - self->area.left) + 1;
    uint32_t expected[GH_TILE_WIDTH] = {0}, *actual = &self->owner->actual[(size_t)y * GH_TILE_WIDTH];
    memset(actual, 0, sizeof expected);
    memcpy(expected, comparison->expected + 4 * first, 4 * width);
    memcpy(actual, comparison->actual + 4 * first, 4 * width);
    const uint8_t *mask = self->owner->verifier->mask;
    uint64_t present = UINT64_MAX >> (GH_TILE_WIDTH - width);
    for (size_t x = 0; mask && x < width; x++) {
        expected[x] = mask[first + x] ? actual[x] : expected[x];
        present &= ~((uint64_t)(mask[first + x] != 0) << x);
    }
    for (int c = 0; c < 3; c++)
        for (int x = 0; x < GH_TILE_WIDTH; x++)
            apart[c][x] = (int16_t)((int)(actual[x] >> shift_of(c) & 255) - (int)(expected[x] >> shift_of(c) & 255));
    return present;
}

/* Marks a row by its differences alone, and adds it to its blocks. */
static void compare_row(tile_check *self, int y)
{
    int16_t apart[3][GH_TILE_WIDTH];
    uint64_t present = self->present.row[y] = subtract(self, y, apart);
    uint8_t most[GH_TILE_WIDTH], marks[GH_TILE_WIDTH], widest = 0;
    for (int x = 0; x < GH_TILE_WIDTH; x++) {
        most[x] = (uint8_t)gh_max_int(gh_max_int(abs(apart[0][x]), abs(apart[1][x])), abs(apart[2][x]));
        marks[x] = most[x] ? GH_MARK_NEAR : GH_MARK_SAME;
        widest = most[x] > widest ? most[x] : widest;
    }
    for (int x = 0; x < GH_TILE_WIDTH && widest > QUIET; x++)
        self->differing.row[y] |= (uint64_t)(most[x] > QUIET) << x;
    EACH_BIT (x, ~present)
        marks[x] = GH_MARK_MASKED;
    size_t first = index_of(self, y * GH_TILE_WIDTH), width = (size_t)(self->area.right - self->area.left) + 1;
    memcpy(self->owner->comparison->difference + first, most, width);
    memcpy(self->owner->comparison->marks + first, marks, width);
    for (int column = 0; column < COLUMNS; column++) {
        block *to = &self->blocks[y / SIDE * COLUMNS + column];
        to->pixels += present == UINT64_MAX ? SIDE : __builtin_popcountll(present >> column * SIDE & 0xff);
        for (int c = 0; c < 3; c++)
            for (int x = 0; x < SIDE; x++)
                to->sum[c] += apart[c][column * SIDE + x];
    }
}

/* Fails the blocks that failed earlier and are still plainly wrong, and leaves the rest to be verified. */
static void fail_as_earlier(tile_check *self, const gh_comparison *earlier)
{
    for (int number = 0; number < BLOCKS; number++) {
        uint64_t present = bits_in(&self->present, number), again = 0;
        if (!is_off_by(&self->blocks[number], GH_PLAIN_LEVELS))
            continue;
        EACH_BIT (bit, bits_in(&self->differing, number))
            again |= (uint64_t)(earlier->marks[index_of(self, slot_of(number, (int)bit))] == GH_MARK_FAILING) << bit;
        if (2 * __builtin_popcountll(again) <= self->blocks[number].pixels)
            continue;
        EACH_BIT (bit, again) {
            size_t index = index_of(self, slot_of(number, (int)bit));
            self->owner->comparison->marks[index] = GH_MARK_FAILING;
            self->owner->violations[index].item = GH_NO_OWNER;
        }
        toggle_bits(&self->differing, number, bits_in(&self->differing, number));
        toggle_bits(&self->present, number, present);
        self->blocks[number] = (block){0};
    }
}

/* It takes a copy, so that the same tile can be verified again. */
static void verify(tile_check work)
{
    gh_find_biased_blocks(&work);
    gh_check_limits(&work);
    gh_check_bias(&work);
}

/* Of a verdict: its failing pixels, and for less its outliers. */
static int faults_in(const gh_tile_verdict *verdict)
{
    int sum = 0;
    for (int y = 0; y < GH_TILE_HEIGHT; y++)
        if (verdict->failing.row[y] | verdict->outliers.row[y])
            sum += GH_TILE_PIXELS * __builtin_popcountll(verdict->failing.row[y]) +
                   __builtin_popcountll(verdict->outliers.row[y] & ~verdict->failing.row[y]);
    return sum;
}

bool gh_may_be_skewed(const gh_bins *bins, size_t tile, gh_snap_rule *snap)
{
    gh_bin_cursor cursor = {.bins = bins, .tile = tile};
    gh_skew skew;
    for (const gh_triangle *triangle; (triangle = gh_bin_next(&cursor));)
        if (gh_skew_of_triangle(bins->items, triangle, bins->target, snap, &skew))
            return true;
    return false;
}

static void record(const tile_check *work, const gh_tile_verdict *verdict)
{
    gh_tile_verifier *to = work->owner;
    for (int y = 0; y < GH_TILE_HEIGHT; y++) {
        size_t first = index_of(work, y * GH_TILE_WIDTH);
        EACH_BIT (x, verdict->examined.row[y]) {
            size_t slot = (size_t)y * GH_TILE_WIDTH + (size_t)x;
            gh_item_tally *tally = &to->items[verdict->violations[slot].item + 1];
            bool outliers = verdict->outliers.row[y] >> x & 1, fails = verdict->failing.row[y] >> x & 1;
            *tally = (gh_item_tally){tally->examined + 1, tally->outliers + outliers,
                                     tally->excess + (outliers ? (uint32_t)verdict->excess[slot] : 0)};
            if (outliers || fails) {
                to->comparison->marks[first + x] = fails ? GH_MARK_FAILING : GH_MARK_EDGE;
                to->violations[first + x] = verdict->violations[slot];
            }
        }
    }
}

void gh_verify_tile(gh_tile_verifier *self, size_t tile, int worker)
{

    const gh_bins *bins = &self->verifier->binned->bins;
    tile_check work = {
        self, tile, worker, gh_tile_rectangle(bins, tile), self->verifier->tolerance, .verdict = self->verdicts};
    for (int y = 0; y <= work.area.bottom - work.area.top; y++)
        compare_row(&work, y);
    if (self->verifier->earlier)
        fail_as_earlier(&work, self->verifier->earlier);
    verify(work);
    const gh_tile_verdict *best = work.verdict;
    if (work.tolerance.limits.snap && faults_in(best) && gh_may_be_skewed(bins, tile, gh_swiftshader_snapping[1])) {
        work.tolerance = gh_tolerance_with_skew(work.tolerance, gh_swiftshader_snapping[1]);
        work.verdict = &self->verdicts[1];
        verify(work);
        best = faults_in(work.verdict) < faults_in(best) ? work.verdict : best;
    }
    record(&work, best);
}
