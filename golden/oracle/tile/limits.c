/* Single pixels against their limits. */

#include "golden/oracle/tile/weighing.h"

/* The levels by which a block's pixels may together lie beyond their limits. */
#define STRAY_LEVELS 40.0f

/* The pixels of a block that may lie on steps that only a baseline's engine has. */
enum { OWN_EDGE_PIXELS = 8 };

/* The farthest that any channel lies beyond its limits and their margin; 0 within them. */
static float excess_of(const weighing *self, spot at, int *channel)
{
    float excess = 0;
    for (int way = 0; way < 6; way++) {
        float here = beyond(self, &self->owner->limits, at, way / 2, way % 2) - self->allowance.margin;
        *channel = here > excess ? way / 2 : *channel;
        excess = (float)gh_max(excess, here);
    }
    return excess;
}

/* Strays that a moved line between two surfaces could explain. A speck or a sliver may break through beside it,
 * in a colour that no neighbour has; but a small decal that is lost must not pass for one. */
static void find_crossings(const weighing *self, int column, int row, gh_tile_pixels *out)
{
    const gh_stage *stage = self->owner->scales->stage;
    spot spots[SIDE * SIDE];
    int channel = 0, slivers = 0;
    for (int i = 0, count = list_spots(self, &self->outliers, column, row, spots); i < count; i++) {
        if (excess_of(self, spots[i], &channel) <= QUIET)
            continue;
        if (gh_is_like_neighbours(self, spots[i]))
            out->row[spots[i].y] |= (uint64_t)1 << spots[i].x;
        else
            spots[slivers++] = spots[i];
    }
    if (!slivers || slivers > 2 * SIDE)
        return;

    for (int i = 0; i < slivers; i++)
        if (self->owner->limits.owner[spots[i].slot] < (int32_t)stage->job.opaque_items)
            out->row[spots[i].y] |= (uint64_t)1 << spots[i].x;
}

void gh_allow_crossings(weighing *self, size_t tile, int worker)
{
    gh_tile_bounds *limits = &self->owner->limits, *wider = &self->owner->crossing;
    gh_tile_pixels moved = {0};
    spot spots[SIDE * SIDE];
    for (int b = 0; b < ROWS * COLUMNS; b++)
        find_crossings(self, b % COLUMNS, b / COLUMNS, &moved);
    gh_bound_pixels(self, tile, worker, &self->allowance.crossing, &moved, wider);
    for (int b = 0; b < ROWS * COLUMNS; b++) {
        for (int i = 0, count = list_spots(self, &moved, b % COLUMNS, b / COLUMNS, spots); i < count; i++) {
            for (int c = 0; c < 3; c++) {
                limits->low[c][spots[i].slot] = wider->low[c][spots[i].slot];
                limits->high[c][spots[i].slot] = wider->high[c][spots[i].slot];
            }
        }
    }
}

void gh_hold_to_limits(weighing *self, const gh_tile_pixels *wanted, int column, int row)
{
    const gh_scales *scales = self->owner->scales;
    const gh_tile_bounds *limits = &self->owner->limits;
    spot spots[SIDE * SIDE];
    int count = list_spots(self, wanted, column, row, spots), strays = 0, own_edges = 0;
    float total = 0;
    for (int i = 0; i < count; i++) {
        int channel = 0;
        float excess = excess_of(self, spots[i], &channel);
        self->verdict->examined.row[spots[i].y] |= (uint64_t)1 << spots[i].x;
        self->verdict->offences[spots[i].slot].item = limits->owner[spots[i].slot];
        if (excess == 0 ||
            (scales->response && gh_is_like_neighbours(self, spots[i]) && ++own_edges <= OWN_EDGE_PIXELS))
            continue;
        self->verdict->strays.row[spots[i].y] |= (uint64_t)1 << spots[i].x;
        self->verdict->excess[spots[i].slot] = (uint8_t)gh_min(excess, 255);
        total += excess;
        accuse(self, spots[i], limits, channel, self->allowance.margin, GH_MARK_EDGE);
        spots[strays++] = spots[i];
    }
    for (int i = 0; i < strays && total > STRAY_LEVELS; i++)
        self->verdict->marks[spots[i].slot] = GH_MARK_FAILING;
}
