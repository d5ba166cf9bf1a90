#include "golden/diagnose/patches.h"

#include "golden/diagnose/fit.h"

#include <stdlib.h>

enum { COLUMNS = 12, ROWS = 7, RADIUS = 6, MOST_LEVELS = 8, COARSEST_HEIGHT = 36, REACH = 5 };

typedef struct {
    int width, height;
    uint8_t *greys[2]; /* expected and actual */
} level;

/* Where a patch is, and where it has gone. */
typedef struct {
    gh_landmark place;
    double moved[2];
    double sureness[3]; /* the tensor xx, xy, yy, with a trace of 1: along an edge, nothing is known */
} trace;

static uint8_t grey_at(const level *from, int which, int x, int y)
{
    x = gh_min_int(gh_max_int(x, 0), from->width - 1);
    y = gh_min_int(gh_max_int(y, 0), from->height - 1);
    return from->greys[which][(size_t)y * (size_t)from->width + (size_t)x];
}

static void fill_level(level *to, int which, const level *finer, const uint8_t *rgba)
{
    uint8_t *grey = to->greys[which];
    for (size_t i = 0; !finer && i < (size_t)to->width * (size_t)to->height; i++)
        grey[i] = (uint8_t)((rgba[4 * i] + 2 * rgba[4 * i + 1] + rgba[4 * i + 2]) / 4);
    for (int y = 0; finer && y < to->height; y++) {
        const uint8_t *above = finer->greys[which] + 2 * (size_t)y * (size_t)finer->width,
                      *below = above + finer->width;
        for (size_t x = 0; x < (size_t)to->width; x++)
            *grey++ = (uint8_t)((above[2 * x] + above[2 * x + 1] + below[2 * x] + below[2 * x + 1] + 2) / 4);
    }
}

static int build_levels(const gh_comparison *c, const uint8_t *expected, gh_arena *arena, level levels[MOST_LEVELS])
{
    int count = 0;
    do {
        level *next = &levels[count];
        *next = (level){c->width >> count, c->height >> count, {0}};
        for (int which = 0; which < 2; which++) {
            if (!(next->greys[which] = GH_NEW(arena, uint8_t, (size_t)next->width * (size_t)next->height)))
                return 0;
            fill_level(next, which, count ? next - 1 : NULL, which ? c->actual : expected);
        }
    } while (++count < MOST_LEVELS && gh_min_int(c->width, c->height) >> count >= COARSEST_HEIGHT);
    return count;
}

static int mismatch(const level *at, int x, int y, int dx, int dy)
{
    enum { NEAR = 4 };
    int sum = 0;
    for (int v = y - NEAR; v <= y + NEAR; v++)
        for (int u = x - NEAR; u <= x + NEAR; u++)
            sum += abs(grey_at(at, 0, u, v) - grey_at(at, 1, u + dx, v + dy));
    return sum;
}

/* To whole pixels, from the coarsest level down. Staying put wins unless moving is clearly better. */
static void follow(const level *levels, int count, int x, int y, int moved[2])
{
    moved[0] = moved[1] = 0;
    for (int i = count - 1; i >= 0; i--) {
        int from[2] = {2 * moved[0], 2 * moved[1]}, reach = i == count - 1 ? REACH : 1;
        int least = mismatch(&levels[i], x >> i, y >> i, 0, 0) * 3 / 4;
        moved[0] = moved[1] = 0;
        for (int dy = from[1] - reach; dy <= from[1] + reach && least; dy++) {
            for (int dx = from[0] - reach; dx <= from[0] + reach; dx++) {
                int here = mismatch(&levels[i], x >> i, y >> i, dx, dy);
                if (here < least) {
                    least = here;
                    moved[0] = dx;
                    moved[1] = dy;
                }
            }
        }
    }
}

/* Lucas and Kanade's step, for the fraction. False for a patch with nothing in it. */
static bool refine(const level *at, int x, int y, const int moved[2], trace *out)
{
    double xx = 0, xy = 0, yy = 0, xt = 0, yt = 0;
    for (int v = y - RADIUS; v <= y + RADIUS; v++) {
        for (int u = x - RADIUS; u <= x + RADIUS; u++) {
            int p = u + moved[0], q = v + moved[1];
            double by_x = (grey_at(at, 0, u + 1, v) - grey_at(at, 0, u - 1, v)) / 2.0,
                   by_y = (grey_at(at, 0, u, v + 1) - grey_at(at, 0, u, v - 1)) / 2.0,
                   change = grey_at(at, 0, u, v) - grey_at(at, 1, p, q);
            xx += by_x * by_x;
            xy += by_x * by_y;
            yy += by_y * by_y;
            xt += by_x * change;
            yt += by_y * change;
        }
    }
    double size = xx + yy, fraction[2];
    gh_solve((gh_equations){{{xx + size / 50, xy, xt}, {xy, yy + size / 50, yt}}}, 2, fraction);
    *out = (trace){{.x = x + 0.5 - at->width / 2.0, .y = y + 0.5 - at->height / 2.0},
                   {moved[0] + fraction[0], moved[1] + fraction[1]},
                   {xx / gh_max(size, 1), xy / gh_max(size, 1), yy / gh_max(size, 1)}};
    return size > 400;
}

/* The busiest of some places in a cell of the picture. */
static void choose_place(const level *at, int cell, int place[2])
{
    int most = -1;
    for (int i = 0; i < 16; i++) {
        int x = (4 * (cell % COLUMNS) + i % 4) * at->width / (4 * COLUMNS) + 2,
            y = (4 * (cell / COLUMNS) + i / 4) * at->height / (4 * ROWS) + 2, across = 0, down = 0;
        for (int k = 0; k < 25; k++) {
            int u = x + 2 * (k % 5 - 2), v = y + 2 * (k / 5 - 2), here = grey_at(at, 0, u, v);
            across += abs(grey_at(at, 0, u + 2, v) - here);
            down += abs(grey_at(at, 0, u, v + 2) - here);
        }
        if (3 * gh_min_int(across, down) + across + down > most) {
            most = 3 * gh_min_int(across, down) + across + down;
            place[0] = gh_min_int(x, at->width - 1);
            place[1] = gh_min_int(y, at->height - 1);
        }
    }
}

static double product(const trace *at, vec2s a, vec2s b)
{
    return at->sureness[0] * a.x * b.x + at->sureness[1] * (a.x * b.y + a.y * b.x) + at->sureness[2] * a.y * b.y;
}

static double miss_of(const gh_estimate *estimate, const trace *at, const gh_eye *eye)
{
    vec2s left = gh_vec2(at->moved[0], at->moved[1]);
    for (int k = 0; k < estimate->hypothesis->parameter_count; k++)
        left = glms_vec2_sub(left, glms_vec2_scale(gh_flow_of(gh_movement_of(estimate), k, &at->place, eye),
                                                   (float)estimate->parameter[k]));
    return sqrt(gh_max(product(at, left, left), 0));
}

static int by_size(const void *a, const void *b)
{
    return GH_ORDER(*(const double *)a, *(const double *)b);
}

/* The miss that two patches in three are within. */
static double usual_miss(const gh_estimate *estimate, const trace *traces, size_t count, const gh_eye *eye)
{
    double misses[COLUMNS * ROWS];
    for (size_t i = 0; i < count; i++)
        misses[i] = miss_of(estimate, &traces[i], eye);
    gh_sort(misses, count, sizeof *misses, by_size);
    return misses[2 * count / 3];
}

/* Small misses count squared, and wild ones hardly more than large ones. */
static double mean_miss(const gh_estimate *estimate, const trace *traces, size_t count, const gh_eye *eye)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double miss = miss_of(estimate, &traces[i], eye) / 0.2;
        sum += gh_log(1 + miss * miss) / 25;
    }
    return sum / (double)count;
}

static void fit_motion(gh_estimate *estimate, const trace *traces, size_t count, const gh_eye *eye)
{
    gh_movement fit = gh_movement_of(estimate);
    int parameter_count = estimate->hypothesis->parameter_count;
    for (int round = 0; round < 8; round++) {
        gh_equations equations = {0};
        double scale = gh_max(usual_miss(estimate, traces, count, eye), 0.2);
        for (const trace *at = traces; at < traces + count; at++) {
            double miss = miss_of(estimate, at, eye) / scale, weight = 1 / (1 + miss * miss);
            for (int a = 0; a < parameter_count; a++)
                for (int b = 0; b <= parameter_count; b++)
                    equations.row[a][b] += weight * product(at, gh_flow_of(fit, a, &at->place, eye),
                                                            b < parameter_count ? gh_flow_of(fit, b, &at->place, eye)
                                                                                : gh_vec2(at->moved[0], at->moved[1]));
        }
        gh_solve(equations, parameter_count, estimate->parameter);
    }
}

/* From the pixels of `expected` to the actual image's. Too few to trust count as none. */
static size_t trace_patches(const gh_verification *verification, const uint8_t *expected, gh_arena *arena,
                            trace *traces)
{
    level levels[MOST_LEVELS];
    int level_count = build_levels(&verification->comparison, expected, arena, levels);
    size_t count = 0;
    for (int cell = 0; level_count && cell < COLUMNS * ROWS; cell++) {
        int place[2], moved[2];
        choose_place(levels, cell, place);
        follow(levels, level_count, place[0], place[1], moved);
        if (!refine(levels, place[0], place[1], moved, &traces[count]))
            continue;
        for (int k = 0; k < 3; k++) /* an outline moves with what is in front */
            traces[count].place.depth = gh_max(
                traces[count].place.depth,
                gh_depth_at(verification->binned, gh_min_int(gh_max_int(place[0] + 3 * (k - 1), 0), levels->width - 1),
                            gh_min_int(gh_max_int(place[1] + (k == 1 ? -3 : 3), 0), levels->height - 1)));
        count++;
    }
    return count < 6 ? 0 : count;
}

void gh_trace_further(const gh_verification *verification, const gh_image *predicted, gh_arena *arena,
                      gh_estimate *estimate)
{
    trace traces[COLUMNS * ROWS];
    gh_estimate more = {.hypothesis = estimate->hypothesis};
    size_t count = trace_patches(verification, predicted->pixels, arena, traces);
    if (count)
        fit_motion(&more, traces, count, &verification->variant.frame.eye);
    for (int k = 0; k < estimate->hypothesis->parameter_count; k++)
        estimate->parameter[k] += more.parameter[k];
}

/* The usual shifts are of half pixels. Among fine detail, a patch shows less than its whole move. */
static gh_estimate nearest_half_pixels(const trace *traces, size_t count, const gh_eye *eye)
{
    gh_estimate estimate = {.hypothesis = &gh_movement_hypotheses[GH_SHIFT]};
    fit_motion(&estimate, traces, count, eye);
    for (int axis = 0; axis < 2; axis++)
        estimate.parameter[axis] =
            copysign(floor(2 * fabs(estimate.parameter[axis]) + 0.7) / 2, estimate.parameter[axis]);
    return estimate;
}

size_t gh_trace_motion(const gh_verification *verification, gh_arena *arena, gh_estimate out[GH_MOST_MOTIONS])
{
    const gh_eye *eye = &verification->variant.frame.eye;
    trace traces[COLUMNS * ROWS];
    size_t count = trace_patches(verification, verification->comparison.expected, arena, traces), found = 0;
    if (!count)
        return 0;
    double unexplained = mean_miss(&(gh_estimate){.hypothesis = gh_movement_hypotheses}, traces, count, eye),
           least = INFINITY;
    for (gh_movement fit = 0; fit < GH_VIEW_MOVEMENTS && unexplained > 1e-4; fit++) {
        gh_estimate *estimate = &out[found];
        *estimate = (gh_estimate){.hypothesis = &gh_movement_hypotheses[fit]};
        fit_motion(estimate, traces, count, eye);
        estimate->score = mean_miss(estimate, traces, count, eye);
        least = gh_min(least, estimate->score);
        found += estimate->score < 0.9 * unexplained;
    }
    size_t kept = 0;
    for (size_t i = 0; i < found; i++)
        if (out[i].score < least + 0.3 * (unexplained - least))
            out[kept++] = out[i];
    out[kept] = nearest_half_pixels(traces, count, eye);
    return kept + (out[kept].parameter[0] != 0 || out[kept].parameter[1] != 0);
}
