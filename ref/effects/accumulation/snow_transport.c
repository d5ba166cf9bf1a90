/* Drift and slide. Each takes from one cell exactly what it gives to another. */
#include "ref/effects/accumulation/snow_kernel.h"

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

/* Ground that is steeper than the first holds ever less snow, down to a coating at the second. */
#define STICKING_SLOPE 0.9
#define SHEER_SLOPE 1.25
#define MOST_ON_A_SLOPE 0.3

#define RUN_OUT 2.5 /* metres over which snow comes to rest at the foot of a slope */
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
    return GH_ORDER(b->height, a->height);
}

/* How far the ground falls twice running along an axis, which a kerb does not. The second fall may be an eave. The
 * step is turned downhill. */
static int32_t fall_along(const gh_snowfield *field, int at, int32_t *step, int32_t cliff)
{
    const int32_t *base = field->base;
    if (base[at + *step] > base[at - *step])
        *step = -*step;
    int32_t above = base[at - *step] - base[at], below = base[at] - base[at + *step];
    if (above >= cliff || base[at + *step] == GH_NO_GROUND)
        return 0;
    return gh_max_int(gh_min_int(above, below), 0);
}

/* Fills in the chute, if the cell is one. */
static bool is_chute(const gh_snowfield *field, int at, gh_chute *chute)
{
    double cell = field->grid.cell, sticking = STICKING_SLOPE * cell * GH_SNOW_UNITS;
    int32_t cliff = gh_snow_cliff(cell);
    *chute = (gh_chute){.at = at, .height = field->base[at], .steps = {1, GH_SNOW_SIZE}};
    double by_x = fall_along(field, at, &chute->steps[0], cliff), by_y = fall_along(field, at, &chute->steps[1], cliff);
    if (by_x * by_x + by_y * by_y <= sticking * sticking)
        return false;
    double steepness = gh_ramp(STICKING_SLOPE, SHEER_SLOPE, sqrt(by_x * by_x + by_y * by_y) / (cell * GH_SNOW_UNITS));
    chute->holds = (int32_t)(gh_mix(MOST_ON_A_SLOPE, GH_COATING_DEPTH, steepness) * GH_SNOW_UNITS);
    chute->x_share = (int32_t)(256 * by_x / (by_x + by_y) + 0.5);
    return true;
}

static bool is_inner(int at)
{
    int i = at % GH_SNOW_SIZE, j = at / GH_SNOW_SIZE;
    return gh_min_int(i, j) > 0 && gh_max_int(i, j) < GH_SNOW_SIZE - 1;
}

void gh_snow_find_chutes(gh_snowfield *field, gh_arena *arena)
{
    const int32_t *base = field->base, gentle = (int32_t)(2 * STICKING_SLOPE * field->grid.cell * GH_SNOW_UNITS);
    gh_chute chute, below;
    field->chutes.count = 0;
    for (int at = GH_SNOW_SIZE; at < GH_SNOW_SIZE * (GH_SNOW_SIZE - 1); at++) {
        /* Most cells are nowhere near steep enough. */
        if (abs(base[at + 1] - base[at - 1]) + abs(base[at + GH_SNOW_SIZE] - base[at - GH_SNOW_SIZE]) <= gentle)
            continue;
        if (!is_inner(at) || !is_chute(field, at, &chute))
            continue;
        for (int axis = 0; axis < 2; axis++)
            chute.runs_out[axis] =
                !is_inner(at + chute.steps[axis]) || !is_chute(field, at + chute.steps[axis], &below);
        GH_PUSH(arena, field->chutes, chute);
    }
    GH_SORT(field->chutes, compare_chutes);
}

/* Lays snow along a line from the foot of a slope, thinning to nothing, for as far as the surface goes on. */
static void run_out(gh_snowfield *field, int at, int step, int32_t snow)
{
    int32_t cliff = gh_snow_cliff(field->grid.cell);
    int length = 1, longest = (int)(RUN_OUT / field->grid.cell);
    for (int last = at; length < longest && is_inner(last) && abs(field->base[last + step] - field->base[last]) < cliff;
         last += step)
        length++;
    for (int left = length; left > 0; left--, at += step) {
        int32_t laid = 2 * snow / (left + 1);
        field->depth[at] += laid;
        snow -= laid;
    }
}

static void shed(gh_snowfield *field, const gh_chute *chute)
{
    int32_t loose = field->depth[chute->at] - chute->holds;
    if (loose <= 0)
        return;
    int32_t by_x = (int32_t)((int64_t)loose * chute->x_share >> 8);
    for (int axis = 0; axis < 2; axis++) {
        int to = chute->at + chute->steps[axis];
        int32_t moved = axis ? loose - by_x : by_x;
        if (!moved || field->depth[to] >= HIGHEST_HEAP * GH_SNOW_UNITS)
            continue;
        field->depth[chute->at] -= moved;
        if (chute->runs_out[axis])
            run_out(field, to, chute->steps[axis], moved);
        else
            field->depth[to] += moved;
    }
}

void gh_snow_slide(gh_snowfield *field, double settling)
{
    GH_EACH (chute, field->chutes)
        shed(field, chute);
    double cell = field->grid.cell;
    field->kernel->settle(field,
                          (gh_slide_rules){.cliff = gh_snow_cliff(cell),
                                           .repose = (int32_t)(REPOSE * cell * GH_SNOW_UNITS),
                                           .settling = (int32_t)(1024 * gh_min(settling / (cell * cell), 0.2) + 0.5)});
}
