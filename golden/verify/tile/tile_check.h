/* One tile as it is verified: its pixels and blocks, and the steps that verify_tile.c takes them through. */
#ifndef GH_VERIFY_TILE_TILE_CHECK_H
#define GH_VERIFY_TILE_TILE_CHECK_H

#include "golden/verify/tile/quad.h"
#include "golden/verify/tile/verify_tile.h"

enum { SIDE = 8, COLUMNS = GH_TILE_WIDTH / SIDE, ROWS = GH_TILE_HEIGHT / SIDE, BLOCKS = COLUMNS * ROWS };

/* A pixel this near the reference, in a block whose mean is within a level of it, needs no bounds. */
enum { QUIET = 2 };

/* Each channel may be too low or too high: a way is twice the channel, plus 1 for too high. */
enum { WAYS = 6 };

/* Weighted sums of how far an area's pixels lie beyond their mean bounds, in one way. */
typedef struct {
    float weight, excess, variance;
} mean_error;

typedef struct {
    int pixels, sum[3]; /* of the differences */
    bool biased;        /* its mean is more than a level from the reference */
    bool exceeds_mean;  /* and much of it lies beyond its mean bounds */
    mean_error mean_errors[WAYS];
    unsigned failing_ways;
} block;

/* Blocks are numbered row by row, and so are pixels, whose number is their slot. */
typedef struct {
    gh_tile_verifier *owner;
    size_t tile;
    int worker;
    gh_rectangle area;
    gh_verify_tolerance tolerance;
    gh_tile_pixels present, differing;
    bool has_limits; /* those of all its pixels are known already */
    block blocks[BLOCKS];
    gh_tile_verdict *verdict;
} tile_check;

static inline size_t index_of(const tile_check *self, int slot)
{
    return gh_comparison_index(self->owner->comparison, self->area.left + slot % GH_TILE_WIDTH,
                               self->area.top + slot / GH_TILE_WIDTH);
}

static inline bool is_off_by(const block *of, int levels)
{
    return gh_max_int(gh_max_int(abs(of->sum[0]), abs(of->sum[1])), abs(of->sum[2])) > levels * of->pixels;
}

static inline bool is_empty(const gh_tile_pixels *set)
{
    uint64_t any = 0;
    for (int y = 0; y < GH_TILE_HEIGHT; y++)
        any |= set->row[y];
    return !any;
}

/* A set's pixels within one block, as a bit for each, row by row. */
static inline uint64_t bits_in(const gh_tile_pixels *set, int number)
{
    uint64_t bits = 0;
    for (int y = 0; y < SIDE; y++)
        bits |= (set->row[number / COLUMNS * SIDE + y] >> number % COLUMNS * SIDE & 0xff) << y * SIDE;
    return bits;
}

static inline void toggle_bits(gh_tile_pixels *set, int number, uint64_t bits)
{
    for (int y = 0; y < SIDE; y++)
        set->row[number / COLUMNS * SIDE + y] ^= (bits >> y * SIDE & 0xff) << number % COLUMNS * SIDE;
}

static inline void add_bits(gh_tile_pixels *set, int number, uint64_t bits)
{
    toggle_bits(set, number, bits & ~bits_in(set, number));
}

static inline int slot_of(int number, int bit)
{
    return (number / COLUMNS * SIDE + bit / SIDE) * GH_TILE_WIDTH + number % COLUMNS * SIDE + bit % SIDE;
}

/* Over the places of a block's bits; and over the first places of the quads that have any. */
#define EACH_BIT(bit, bits)                                                                             \
    for (uint64_t left_ = (bits), (bit) = 0; left_ && ((bit) = (uint64_t)__builtin_ctzll(left_), true); \
         left_ &= left_ - 1)
#define EACH_QUAD(bit, bits)                               \
    for (int(bit) = 0; (bit) < SIDE * SIDE; (bit) += QUAD) \
        if ((bits) >> (bit)&15)

/* Of a channel within a pixel that is read as one word. */
static inline int shift_of(int channel)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 8 * channel : 24 - 8 * channel;
}

static inline int actual_at(const tile_check *self, int slot, int channel)
{
    return (int)(self->owner->actual[slot] >> shift_of(channel) & 255);
}

/* Of the quad at a slot: negative within the bounds. */
static inline quad beyond(const tile_check *self, const gh_tile_bounds *bounds, int slot, int way)
{
    quad_ints pixels;
    memcpy(&pixels, &self->owner->actual[slot], sizeof pixels);
    quad actual = __builtin_convertvector(pixels >> shift_of(way / 2) & 255, quad);
    return way % 2 ? actual - quad_at(&bounds->high[way / 2][slot]) : quad_at(&bounds->low[way / 2][slot]) - actual;
}

static inline quad farthest_beyond(const tile_check *self, const gh_tile_bounds *bounds, int slot)
{
    quad farthest = quad_of(0);
    for (int way = 0; way < WAYS; way++)
        farthest = quad_max(beyond(self, bounds, slot, way), farthest);
    return farthest;
}

static inline uint8_t level_below(float x)
{
    return (uint8_t)(x > 255 ? 255 : x > 0 ? x : 0);
}

static inline uint8_t level_above(float x)
{
    return (uint8_t)(255 - level_below(255 - x));
}

static inline void mark_violation(tile_check *self, int slot, const gh_tile_bounds *bounds, int channel,
                                  float precision)
{
    self->verdict->violations[slot] =
        (gh_violation){bounds->owner[slot], (uint8_t)channel, level_above(bounds->low[channel][slot] - precision),
                       level_below(bounds->high[channel][slot] + precision), bounds == &self->owner->mean};
}

static inline void gh_bound_pixels(const tile_check *self, const gh_precision *precision, const gh_tile_pixels *wanted,
                                   gh_tile_bounds *out)
{
    const gh_verifier *verifier = self->owner->verifier;
    if (!is_empty(wanted))
        gh_bound_binned(verifier->renderer, verifier->binned, self->tile, self->worker, precision, wanted, out);
}

/* Whether nearly every pixel of a block is beyond its limits, and so the block fails. It needs `has_limits`. */
bool gh_fails_throughout(tile_check *self, int number);

/* The outliers against their limits. */
void gh_check_limits(tile_check *self);

/* Finds the blocks that lean so far that their limits must be known, and counts all their pixels as differing. */
void gh_find_biased_blocks(tile_check *self);

/* Those blocks, and squares of them, against their mean bounds. */
void gh_check_bias(tile_check *self);

#endif
