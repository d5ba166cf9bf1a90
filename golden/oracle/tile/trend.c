/* Areas against their trend. */
#include "golden/oracle/tile/weighing.h"

/* How many times its root sum of squares the noise of an area may come to. */
#define NOISE_FACTOR 2.0f

/* Whether so much of a block lies beyond its trend that the noise must be asked. Outliers within it are cleared. */
bool gh_breaks_trend(weighing *self, int column, int row)
{
    const gh_allowance *allowance = &self->allowance;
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

/* A pixel counts for less as its limits widen, and no pixel for much more than its limits allow: those that do are for
 * the limits to judge. */
void gh_sum_leanings(weighing *self, int column, int row)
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
            /* In a sharp texture seen at a slant, a row of pixels errs together. */
            double shared = 0.4 * gh_max(noise - telling_width, 0);
            to->excess += weight * (float)(gh_clamp(excess, -noise - telling_width, noise + telling_width) - shared);
            to->variance += weight * weight * noise * noise;
        }
    }
}

static void fail_leaning_pixels(weighing *self, int column, int row, int way)
{
    float floor = self->allowance.floor;
    spot spots[SIDE * SIDE];
    for (int i = 0, count = list_spots(self, &self->present, column, row, spots); i < count; i++) {
        uint8_t *mark = &self->verdict->marks[spots[i].slot];
        if (*mark == GH_MARK_EDGE)
            *mark = GH_MARK_FAILING;
        else if (*mark != GH_MARK_FAILING && beyond(self, &self->owner->trend, spots[i], way / 2, way % 2) > floor)
            accuse(self, spots[i], &self->owner->trend, way / 2, floor, GH_MARK_FAILING);
    }
}

/* A square of blocks, most of which must be suspect: a few chosen from many would lean by chance. */
void gh_hold_to_trend(weighing *self, int left, int top, int span)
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
        if (sum.excess - NOISE_FACTOR * sqrtf(sum.variance) <= self->allowance.floor * sum.weight)
            continue;
        for (int b = 0; b < span * span; b++)
            if (self->blocks[top + b / span][left + b % span].suspect)
                fail_leaning_pixels(self, left + b % span, top + b / span, way);
    }
}
