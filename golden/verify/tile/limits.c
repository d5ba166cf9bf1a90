/* Single pixels against their limits. */
#include "golden/verify/tile/tile_check.h"

#include "golden/verify/variant.h"

/* Limits are least sure where they are wide. A lone pixel may be this many times their width beyond them. */
#define LONE_WIDTHS 3.0f

/* The pixels of a block that a moved line between two surfaces may change, and those in colours of their own. */
enum { MOST_CROSSED = 4 * SIDE, MOST_SLIVERS = 2 * SIDE };

/* Whether the actual pixel is within the range of the expected one and its neighbours. */
static bool is_like_neighbours(const tile_check *self, int slot)
{
    const gh_comparison *comparison = self->owner->comparison;
    int x = self->area.left + slot % GH_TILE_WIDTH, y = self->area.top + slot / GH_TILE_WIDTH;
    for (int c = 0; c < 3; c++) {
        int least = 255, most = 0, actual = actual_at(self, slot, c);
        for (int v = gh_max_int(y - 1, 0); v <= gh_min_int(y + 1, comparison->height - 1); v++) {
            for (int u = gh_max_int(x - 1, 0); u <= gh_min_int(x + 1, comparison->width - 1); u++) {
                int value = comparison->expected[4 * gh_comparison_index(comparison, u, v) + (size_t)c];
                least = gh_min_int(least, value);
                most = gh_max_int(most, value);
            }
        }
        if (actual < least - QUIET || actual > most + QUIET)
            return false;
    }
    return true;
}

/* The pixels of a block where an engine's own shadow maps may have any shade. Babylon.js shrinks each caster along its
 * normals, which opens pinholes where two shadows or two faces meet; and a wire may fall between our texels. */
enum { MOST_PINHOLES = SIDE };

/* Notes how far some pixels lie beyond their limits and the margin. Returns those for which that is over `least`. */
static uint64_t measure(tile_check *self, int number, uint64_t pixels, float least)
{
    uint64_t over = 0;
    EACH_QUAD (bit, pixels) {
        int slot = slot_of(number, bit);
        quad excess = farthest_beyond(self, &self->owner->limits, slot) - self->tolerance.margin;
        memcpy(&self->verdict->excess[slot], &excess, sizeof excess);
        over |= (uint64_t)quad_bits(excess > least) << bit;
    }
    return over & pixels;
}

/* Outliers that a moved line between two surfaces could explain. A speck or a sliver may break through beside it, in a
 * colour that no neighbour has; but a small decal that is lost must not pass for one. */
static uint64_t find_crossings(tile_check *self, int number)
{
    uint64_t outliers = measure(self, number, bits_in(&self->differing, number), QUIET), edges = 0, slivers = 0;
    if (__builtin_popcountll(outliers) > MOST_CROSSED)
        return 0;
    EACH_BIT (bit, outliers) {
        int slot = slot_of(number, (int)bit);
        edges |= (uint64_t)is_like_neighbours(self, slot) << bit;
        slivers |=
            (uint64_t)(self->owner->limits.owner[slot] < (int32_t)self->owner->verifier->binned->job.opaque_items)
            << bit;
    }
    return __builtin_popcountll(outliers & ~edges) > MOST_SLIVERS ? edges : edges | slivers;
}

static uint64_t find_pinholes(tile_check *self, int number)
{
    uint64_t outliers = measure(self, number, bits_in(&self->differing, number), QUIET);
    return __builtin_popcountll(outliers) <= MOST_PINHOLES ? outliers : 0;
}

static uint64_t find_misread_quads(tile_check *self, int number)
{
    const uint64_t every_row = UINT64_MAX / 255;
    return measure(self, number, bits_in(&self->differing, number) & self->tolerance.misread_columns * every_row, 0);
}

/* Gives wider limits to the pixels that `find` chooses in each block. */
static void widen(tile_check *self, uint64_t (*find)(tile_check *, int), const gh_precision *precision)
{
    gh_tile_bounds *limits = &self->owner->limits, *wider = &self->owner->crossing;
    gh_tile_pixels chosen = {0};
    for (int number = 0; number < BLOCKS; number++)
        toggle_bits(&chosen, number, find(self, number));
    gh_bound_pixels(self, precision, &chosen, wider);
    for (int number = 0; number < BLOCKS; number++) {
        EACH_BIT (bit, bits_in(&chosen, number)) {
            for (int c = 0, slot = slot_of(number, (int)bit); c < 3; c++) {
                limits->low[c][slot] = wider->low[c][slot];
                limits->high[c][slot] = wider->high[c][slot];
            }
        }
    }
}

static int worst_channel(const tile_check *self, int slot)
{
    const gh_tile_bounds *limits = &self->owner->limits;
    int worst = 0;
    float most = 0;
    for (int c = 0; c < 3; c++) {
        float actual = (float)actual_at(self, slot, c), under = limits->low[c][slot] - actual,
              over = actual - limits->high[c][slot], excess = under > over ? under : over;
        worst = excess > most ? c : worst;
        most = excess > most ? excess : most;
    }
    return worst;
}

/* Whether an outlier is a fault by itself, as a NaN is: far beyond narrow limits, and unlike all its neighbours. */
static bool fails_alone(const tile_check *self, int slot, int channel)
{
    const gh_tile_bounds *limits = &self->owner->limits;
    float width = limits->high[channel][slot] - limits->low[channel][slot];
    return self->verdict->excess[slot] > self->tolerance.lone_levels + LONE_WIDTHS * width &&
           !is_like_neighbours(self, slot);
}

static void check_block(tile_check *self, int number)
{
    gh_tile_verdict *verdict = self->verdict;
    uint64_t examined = bits_in(&self->differing, number), outliers = measure(self, number, examined, 0);
    float total = 0;
    uint64_t alone = 0;
    EACH_BIT (bit, examined) {
        int slot = slot_of(number, (int)bit);
        verdict->violations[slot].item = self->owner->limits.owner[slot];
        if (!(outliers >> bit & 1))
            continue;
        total += verdict->excess[slot];
        int channel = worst_channel(self, slot);
        alone |= (uint64_t)fails_alone(self, slot, channel) << bit;
        mark_violation(self, slot, &self->owner->limits, channel, self->tolerance.margin);
    }
    toggle_bits(&verdict->outliers, number, outliers);
    toggle_bits(&verdict->failing, number, total > self->tolerance.block_levels ? outliers : alone);
}

bool gh_fails_throughout(tile_check *self, int number)
{
    return __builtin_popcountll(measure(self, number, bits_in(&self->present, number), QUIET)) >=
           SIDE * SIDE - SIDE / 2;
}

void gh_check_limits(tile_check *self)
{
    self->verdict->examined = self->differing;
    self->verdict->outliers = self->verdict->failing = (gh_tile_pixels){0};
    if (is_empty(&self->differing))
        return;
    if (!self->has_limits)
        gh_bound_pixels(self, &self->tolerance.limits, &self->differing, &self->owner->limits);
    widen(self, find_crossings, &self->tolerance.crossing);
    if (gh_has_own_shadows(self->owner->verifier->binned->job.frame)) {
        gh_precision leaky = self->tolerance.crossing;
        leaky.any_shade = true;
        widen(self, find_pinholes, &leaky);
    }
    if (self->tolerance.misread_columns) {
        gh_precision misread = self->tolerance.crossing;
        misread.mixed_levels = true;
        widen(self, find_misread_quads, &misread);
    }
    for (int number = 0; number < BLOCKS; number++)
        check_block(self, number);
}
