/* One tile on the scales: its pixels and blocks, and the steps that scales.c takes them through. */
#ifndef GH_ORACLE_TILE_WEIGHING_H
#define GH_ORACLE_TILE_WEIGHING_H

#include "golden/oracle/tile/scales.h"

enum { SIDE = 8, COLUMNS = GH_TILE_WIDTH / SIDE, ROWS = GH_TILE_HEIGHT / SIDE };

/* A pixel this near the reference, in a block whose mean is within a level of it, needs no bounds. */
enum { QUIET = 2 };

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
    const gh_comparison *comparison;
    gh_allowance allowance;
    gh_rectangle area;
    gh_tile_pixels present, outliers;
    block blocks[ROWS][COLUMNS];
    gh_tile_verdict *verdict;
} weighing;

static inline size_t index_of(const weighing *self, int x, int y)
{
    return gh_comparison_index(self->comparison, self->area.left + x, self->area.top + y);
}

static inline uint64_t column_bits(int column)
{
    return (uint64_t)0xff << (SIDE * column);
}

/* A pixel of the tile: where its bounds are, and where it is in the images. */
typedef struct {
    int x, y, slot;
    size_t index;
} spot;

static inline int list_spots(const weighing *self, const gh_tile_pixels *set, int column, int row,
                             spot out[SIDE * SIDE])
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

/* Negative within the bounds. */
static inline float beyond(const weighing *self, const gh_tile_bounds *bounds, spot at, int channel, bool up)
{
    float actual = self->comparison->actual[4 * at.index + (size_t)channel];
    return up ? actual - bounds->high[channel][at.slot] : bounds->low[channel][at.slot] - actual;
}

static inline void accuse(weighing *self, spot at, const gh_tile_bounds *bounds, int channel, float slack, gh_mark mark)
{
    self->verdict->marks[at.slot] = (uint8_t)mark;
    self->verdict->offences[at.slot] =
        (gh_offence){bounds->owner[at.slot], (uint8_t)channel,
                     (uint8_t)gh_clamp(ceilf(bounds->low[channel][at.slot] - slack), 0, 255),
                     (uint8_t)gh_clamp(bounds->high[channel][at.slot] + slack, 0, 255), bounds == &self->owner->trend};
}

/* Asks the kernels, and centres the answer on the baseline if there is one. */
void gh_bound_pixels(const weighing *self, size_t tile, int worker, const gh_slack *slack, const gh_tile_pixels *wanted,
                     gh_tile_bounds *out);

/* Whether the actual pixel is within the range of the expected one and its neighbours. */
bool gh_is_like_neighbours(const weighing *self, spot at);

void gh_allow_crossings(weighing *self, size_t tile, int worker);
void gh_hold_to_limits(weighing *self, const gh_tile_pixels *wanted, int column, int row);

bool gh_breaks_trend(weighing *self, int column, int row);
void gh_sum_leanings(weighing *self, int column, int row);
void gh_hold_to_trend(weighing *self, int left, int top, int span);

#endif
