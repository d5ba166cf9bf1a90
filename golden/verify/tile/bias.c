/* Areas against their mean bounds. */
#include "golden/verify/tile/tile_check.h"

#include <stdlib.h>

/* How many times its root sum of squares the noise of an area may come to. */
#define NOISE_FACTOR 2.0f

/* A pixel whose limits are this many levels apart counts for half. */
#define TELLING_WIDTH 6.0f

/* Whether so much of a block lies beyond its mean bounds that the noise must be asked. Outliers within it are cleared.
 */
static bool exceeds_mean_bounds(tile_check *self, int number)
{
    uint64_t present = bits_in(&self->present, number), within = 0;
    quad sums[WAYS] = {0};
    EACH_QUAD (bit, present) {
        quad_ints wanted = quad_mask((unsigned)(present >> bit)), near = wanted;
        for (int way = 0; way < WAYS; way++) {
            quad excess = beyond(self, &self->owner->mean, slot_of(number, bit), way);
            sums[way] += quad_where(wanted & (excess > 0), excess);
            near &= excess <= self->tolerance.margin;
        }
        within |= (uint64_t)quad_bits(near) << bit;
    }
    toggle_bits(&self->differing, number, within & bits_in(&self->differing, number));
    bool breaks = false;
    for (int way = 0; way < WAYS; way++)
        breaks |= quad_sum(sums[way]) > 0.75f * self->tolerance.floor * (float)self->blocks[number].pixels;
    return breaks;
}

/* Where most of a tile is plainly wrong, its limits will be needed anyway. Found first, they spare the blocks that they
 * fail from needing mean bounds too. */
static void find_limits_first(tile_check *self)
{
    int plainly_wrong = 0;
    for (int number = 0; number < BLOCKS; number++)
        plainly_wrong += is_off_by(&self->blocks[number], GH_PLAIN_LEVELS);
    self->has_limits = 2 * plainly_wrong > BLOCKS;
    if (self->has_limits)
        gh_bound_pixels(self, &self->tolerance.limits, &self->present, &self->owner->limits);
}

void gh_find_biased_blocks(tile_check *self)
{
    find_limits_first(self);
    gh_tile_pixels biased = {0};
    for (int number = 0; number < BLOCKS; number++) {
        block *at = &self->blocks[number];
        at->biased = is_off_by(at, 1) && !(self->has_limits && gh_fails_throughout(self, number));
        if (at->biased)
            toggle_bits(&biased, number, bits_in(&self->present, number));
    }
    gh_bound_pixels(self, &self->tolerance.mean, &biased, &self->owner->mean);
    for (int number = 0; number < BLOCKS; number++) {
        block *at = &self->blocks[number];
        at->exceeds_mean = at->biased && exceeds_mean_bounds(self, number);
        if (at->exceeds_mean)
            add_bits(&self->differing, number, bits_in(&self->present, number));
    }
}

/* A pixel counts for less as its limits widen, and no pixel for much more than its limits allow: those that do are for
 * the limits to judge. */
static mean_error mean_error_of(const tile_check *self, int number, uint64_t present, int way)
{
    const gh_tile_bounds *mean = &self->owner->mean, *limits = &self->owner->limits;
    quad weights = {0}, excesses = {0}, variances = {0};
    EACH_QUAD (bit, present) {
        int slot = slot_of(number, bit);
        quad_ints wanted = quad_mask((unsigned)(present >> bit));
        quad width =
                 (quad_at(&limits->high[way / 2][slot]) - quad_at(&limits->low[way / 2][slot])) * (1 / TELLING_WIDTH),
             weight = 1 / (1 + width * width), excess = beyond(self, mean, slot, way),
             noise = quad_max(excess - beyond(self, limits, slot, way), quad_of(0));
        /* In a sharp texture seen at a slant, a row of pixels errs together. */
        quad shared = 0.4f * quad_max(noise - TELLING_WIDTH, quad_of(0));
        excess = quad_min(quad_max(excess, -noise - TELLING_WIDTH), noise + TELLING_WIDTH);
        weights += quad_where(wanted, weight);
        excesses += quad_where(wanted, weight * (excess - shared));
        variances += quad_where(wanted, weight * weight * noise * noise);
    }
    return (mean_error){quad_sum(weights), quad_sum(excesses), quad_sum(variances)};
}

/* Most blocks of the square must exceed their mean bounds, since a few chosen from many would lean by chance. */
static void check_square(tile_check *self, int corner, int span)
{
    mean_error sums[WAYS] = {0};
    int candidates = 0;
    for (int i = 0; i < span * span; i++) {
        const block *part = &self->blocks[corner + i / span * COLUMNS + i % span];
        candidates += part->exceeds_mean;
        for (int way = 0; way < WAYS && part->exceeds_mean; way++) {
            mean_error own = part->mean_errors[way], *sum = &sums[way];
            *sum = (mean_error){sum->weight + own.weight, sum->excess + own.excess, sum->variance + own.variance};
        }
    }
    for (int way = 0; way < WAYS && 4 * candidates >= 3 * span * span; way++)
        if (sums[way].excess - NOISE_FACTOR * sqrtf(sums[way].variance) > self->tolerance.floor * sums[way].weight)
            for (int i = 0; i < span * span; i++)
                self->blocks[corner + i / span * COLUMNS + i % span].failing_ways |= 1u << way;
}

/* Its outliers, and the pixels that lean its way. */
static void fail_block(tile_check *self, int number)
{
    const gh_tile_bounds *mean = &self->owner->mean;
    uint64_t present = bits_in(&self->present, number), failing = bits_in(&self->verdict->outliers, number);
    for (int way = 0; way < WAYS; way++) {
        uint64_t left = self->blocks[number].failing_ways >> way & 1 ? present & ~failing : 0, biased_pixels = 0;
        EACH_QUAD (bit, left)
            biased_pixels |= (uint64_t)quad_bits(beyond(self, mean, slot_of(number, bit), way) > self->tolerance.floor)
                             << bit;
        EACH_BIT (bit, biased_pixels & left)
            mark_violation(self, slot_of(number, (int)bit), mean, way / 2, self->tolerance.floor);
        failing |= biased_pixels & left;
    }
    add_bits(&self->verdict->failing, number, failing);
}

void gh_check_bias(tile_check *self)
{
    bool any = false;
    for (int number = 0; number < BLOCKS; number++) {
        block *at = &self->blocks[number];
        uint64_t present = at->exceeds_mean ? bits_in(&self->present, number) : 0;
        for (int way = 0; way < WAYS && present; way++)
            at->mean_errors[way] = mean_error_of(self, number, present, way);
        any |= at->exceeds_mean;
    }
    for (int span = 1; span <= ROWS && any; span *= 2)
        for (int top = 0; top < ROWS; top += span)
            for (int left = 0; left < COLUMNS; left += span)
                check_square(self, top * COLUMNS + left, span);
    for (int number = 0; number < BLOCKS; number++)
        if (self->blocks[number].exceeds_mean && self->blocks[number].failing_ways)
            fail_block(self, number);
}
