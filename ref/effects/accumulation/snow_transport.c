/* Drift and slide. Each takes from one cell exactly what it gives to another. */
#include "ref/effects/accumulation/snowfield.h"

#include "ref/effects/accumulation/noise.h"

#define CALM 3.0       /* metres a second, below which snow stays put */
#define CARRYING 0.004 /* square metres a second, for each metre a second above that */
#define FETCH 14.0     /* metres over which the wind takes up its load */
#define DROPPING 1.6   /* and over which it lets go of it, in the lee */
#define TALLEST_DRIFT 1.6
#define CRUST 0.04 /* what the wind cannot lift */

/* The still air behind an obstacle ends in a parabola, and that before it in a short ramp. */
#define LEE_CURVE 0.05
#define STEEPEST_LEE 0.35
#define WINDWARD_SLOPE 0.42
#define WINDWARD_SHARE 0.45

#define STICKING_SLOPE 0.9 /* of the ground; snow slides off anything steeper */
#define HIGHEST_HEAP 2.0
#define REPOSE 3.0 /* of the snow itself, which holds together */

double gh_drift_capacity(vec3s wind)
{
    return CARRYING * gh_clamp(sqrt((double)wind.x * wind.x + (double)wind.y * wind.y) - CALM, 0, 50);
}

/* The cells that one thread of wind passes over, in order. */
typedef struct {
    int count;
    size_t at[GH_SNOW_SIZE];
    float still[GH_SNOW_SIZE]; /* the depth up to which the air is still there */
} wind_line;

static void find_still_air(const gh_snowfield *field, wind_line *line, float step, float share)
{
    const float per_unit = 1.0f / GH_SNOW_UNITS;
    float top = GH_VOID, slope = 0;
    for (int k = 0; k < line->count; k++) {
        float base = (float)field->base[line->at[k]] * per_unit;
        slope = (float)gh_min(slope + (float)LEE_CURVE * step, STEEPEST_LEE);
        top -= slope * step;
        slope = base >= top ? 0 : slope;
        top = base >= top ? base : top;
        line->still[k] = (float)gh_min(top - base, TALLEST_DRIFT) * share;
    }
    top = GH_VOID;
    for (int k = line->count - 1; k >= 0; k--) {
        float base = (float)field->base[line->at[k]] * per_unit;
        top = (float)gh_clamp(top - (float)(WINDWARD_SLOPE / WINDWARD_SHARE) * step, base, base + TALLEST_DRIFT);
        line->still[k] = (float)gh_max(line->still[k], (top - base) * (float)WINDWARD_SHARE * share);
    }
}

/* Returns what is still in the air at its end. */
static int64_t blow_along(gh_snowfield *field, const wind_line *line, int64_t load, int64_t capacity, double step)
{
    const int64_t one = 1 << 16, lifting = (int64_t)(step / FETCH * (double)one),
                  dropping = (int64_t)(step / DROPPING * (double)one);
    for (int k = 0; k < line->count; k++) {
        size_t at = line->at[k];
        int32_t room = (int32_t)(line->still[k] * GH_SNOW_UNITS) - field->depth[at];
        int64_t moved;
        if (room > 0)
            moved = gh_has_ground(field, at) ? gh_min_int((int)(load * dropping / one), room / 4) : 0;
        else
            moved = -gh_min_int((int)((capacity - load) * lifting / one),
                                gh_max_int(gh_min_int(field->depth[at] - (int)(CRUST * GH_SNOW_UNITS), -room), 0) / 64);
        field->depth[at] += (int32_t)moved;
        load -= moved;
    }
    return load;
}

void gh_snow_drift(gh_snowfield *field, vec3s wind, double seconds)
{
    const gh_grid *grid = &field->grid;
    if (gh_drift_capacity(wind) <= 0)
        return;
    /* Lines advance a cell at a time along the wind's main axis, so they cover every cell once. */
    int axis = fabsf(wind.y) > fabsf(wind.x), size = grid->size, aside[GH_SNOW_SIZE];
    int first_along = axis ? grid->y : grid->x, first_across = axis ? grid->x : grid->y;
    double slant = (double)wind.raw[!axis] / wind.raw[axis], stretch = sqrt(1 + slant * slant);
    double origin = floor(first_along * slant + 0.5);
    for (int k = 0; k < size; k++)
        aside[k] = (int)(floor((first_along + k) * slant + 0.5) - origin);
    int64_t capacity = (int64_t)(gh_drift_capacity(wind) * seconds / (grid->cell * stretch) * GH_SNOW_UNITS);
    for (int start = -size; start < 2 * size; start++) {
        wind_line line;
        line.count = 0;
        for (int n = 0; n < size; n++) {
            int along = wind.raw[axis] > 0 ? n : size - 1 - n, across = start + aside[along];
            if (across >= 0 && across < size)
                line.at[line.count++] = axis ? gh_grid_index(grid, across, along) : gh_grid_index(grid, along, across);
        }
        if (!line.count)
            continue;
        double sideways = (first_across + start - origin) * grid->cell;
        find_still_air(field, &line, (float)(grid->cell * stretch),
                       (float)gh_mix(0.6, 1, gh_noise(sideways / 2.7, 0, 5, GH_NO_PERIOD)));
        /* It arrives laden if the ground upwind has snow to give. */
        int64_t load = field->depth[line.at[0]] > CRUST * GH_SNOW_UNITS ? capacity : 0;
        field->blown_in += load - blow_along(field, &line, load, capacity, grid->cell * stretch);
    }
}

static int compare_chutes(const void *left, const void *right)
{
    const gh_chute *a = left, *b = right;
    return a->height != b->height ? GH_ORDER(b->height, a->height) : GH_ORDER(a->from, b->from);
}

/* A slope is steep where the ground falls sharply twice running, which a kerb does not. The second may be an eave. */
void gh_snow_find_chutes(gh_snowfield *field, gh_arena *arena)
{
    int size = field->grid.size;
    const int steps[] = {1, -1, size, -size};
    const int32_t *base = field->base, sticking = (int32_t)(STICKING_SLOPE * field->grid.cell * GH_SNOW_UNITS),
                  cliff = (int32_t)(gh_grid_cliff(field->grid.cell) * GH_SNOW_UNITS);
    field->chutes.count = 0;
    for (int j = 1; j < size - 1; j++) {
        for (int at = j * size + 1; at < (j + 1) * size - 1; at++) {
            int best = 0;
            for (int way = 0; way < 4; way++) {
                int32_t above = base[at - steps[way]] - base[at], below = base[at] - base[at + steps[way]];
                if (above > sticking && above < cliff && below > sticking &&
                    gh_has_ground(field, (size_t)at + (size_t)steps[way]) && base[at + steps[way]] < base[at + best])
                    best = steps[way];
            }
            if (best)
                GH_PUSH(arena, field->chutes, (gh_chute){(uint32_t)at, (uint32_t)(at + best), base[at]});
        }
    }
    GH_SORT(field->chutes, compare_chutes);
}

typedef struct {
    int32_t cliff, repose;
    int32_t settling; /* in 1024ths */
} slide_rules;

/* What goes from a to b; never more than a quarter of what either has. */
static inline int32_t flow(slide_rules rules, int32_t base_a, int32_t base_b, int32_t depth_a, int32_t depth_b)
{
    int32_t fall = base_a - base_b, thicker = depth_a - depth_b, higher = fall + thicker;
    /* Snow that is even in depth, or level on top, has no reason to settle. */
    int32_t uneven = gh_max_int(gh_min_int(thicker, higher), 0) + gh_min_int(gh_max_int(thicker, higher), 0);
    int32_t moved = uneven * rules.settling / 1024;
    moved += (gh_max_int(higher - rules.repose, 0) + gh_min_int(higher + rules.repose, 0)) / 4;
    moved = gh_min_int(gh_max_int(moved, -depth_b / 4), depth_a / 4);
    return abs(fall) > rules.cliff ? 0 : moved;
}

void gh_snow_slide(gh_snowfield *field, double settling)
{
    double cell = field->grid.cell;
    const slide_rules rules = {(int32_t)(gh_grid_cliff(cell) * GH_SNOW_UNITS), (int32_t)(REPOSE * cell * GH_SNOW_UNITS),
                               (int32_t)(1024 * gh_min(settling / (cell * cell), 0.2) + 0.5)};
    GH_EACH (chute, field->chutes) {

        if (field->depth[chute->to] < HIGHEST_HEAP * GH_SNOW_UNITS) {
            int32_t loose = gh_max_int(field->depth[chute->from] - (int32_t)(GH_COATING_DEPTH * GH_SNOW_UNITS), 0);
            field->depth[chute->to] += loose;
            field->depth[chute->from] -= loose;
        }
    }
    int size = field->grid.size;
    /* All flows come from the depths as they were, so no direction is favoured. */
    int32_t east[GH_SNOW_SIZE + 1] = {0}, north[GH_SNOW_SIZE] = {0}, from_south[GH_SNOW_SIZE] = {0};
    for (int j = 0; j < size; j++) {
        const int32_t *base = field->base + gh_grid_index(&field->grid, 0, j);
        int32_t *depth = field->depth + gh_grid_index(&field->grid, 0, j);
        int next = j + 1 < size ? size : 0;
        for (int i = 0; i + 1 < size; i++)
            east[i + 1] = flow(rules, base[i], base[i + 1], depth[i], depth[i + 1]);
        for (int i = 0; i < size; i++)
            north[i] = flow(rules, base[i], base[i + next], depth[i], depth[i + next]);
        for (int i = 0; i < size; i++) {
            depth[i] += east[i] - east[i + 1] + from_south[i] - north[i];
            from_south[i] = north[i];
        }
    }
}
