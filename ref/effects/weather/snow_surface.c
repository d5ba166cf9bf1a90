#include "ref/effects/weather/snow_surface.h"

#include "ref/effects/accumulation/noise.h"

enum { CELLS = GH_SNOW_SIZE * GH_SNOW_SIZE };

/* In metres: over which the near field gives way to the ring, and the ring to the coating. */
#define HANDOVER 3.0
#define FADE 16.0

#define COARSEST 0.5 /* the widest cell of the mesh */
#define FAR_FROM_EDGES 12.0f

/* Whether snow can go on under the next sample, as it can under an eave and cannot through a wall. */
static bool is_overhung(const gh_bvh *bvh, const gh_snowfield *field, int i, int j, int by_x, int by_y)
{
    /* The ring's shoulders are so wide that a cell more or less does not show. */
    if (field->grid.cell > GH_NEAR_SNOW_CELL)
        return true;
    double base = (double)field->base[gh_grid_index(&field->grid, i, j)] / GH_SNOW_UNITS;
    float reach = (float)(field->grid.cell + 0.12);
    vec3s way = gh_vec3(by_x, by_y, 0);
    return !gh_bvh_cast(bvh, gh_along(gh_grid_point(&field->grid, i, j, base + 0.12), way, -0.01), way, &reach);
}

static bool is_edge(const gh_bvh *bvh, const gh_snowfield *field, int i, int j)
{
    static const int by_x[] = {1, -1, 0, 0}, by_y[] = {0, 0, 1, -1};
    int32_t cliff = gh_snow_cliff(field->grid.cell), own = field->base[gh_grid_index(&field->grid, i, j)];
    for (int way = 0; way < 4; way++) {
        int32_t rise = field->base[gh_grid_index(&field->grid, i + by_x[way], j + by_y[way])] - own;
        if (rise < -cliff || (rise > cliff && is_overhung(bvh, field, i, j, by_x[way], by_y[way])))
            return true;
    }
    return false;
}

/* Fills in the metres from each cell to where the snow must end. */
static void measure_edges(const gh_bvh *bvh, const gh_snowfield *field, float *distances)
{
    enum { SIZE = GH_SNOW_SIZE };
    const int32_t *base = field->base, cliff = gh_snow_cliff(field->grid.cell);
    for (int at = 0; at < SIZE * SIZE; at++)
        distances[at] = FAR_FROM_EDGES;
    for (int j = 1; j < SIZE - 1; j++) {
        for (int i = 1, at = j * SIZE + 1; i < SIZE - 1; i++, at++) {
            int32_t steepest = gh_max_int(gh_max_int(abs(base[at - 1] - base[at]), abs(base[at + 1] - base[at])),
                                          gh_max_int(abs(base[at - SIZE] - base[at]), abs(base[at + SIZE] - base[at])));
            if (steepest > cliff && is_edge(bvh, field, i, j))
                distances[at] = 0;
        }
    }
    /* A chamfer transform: one sweep up the grid, and one down. */
    float step = (float)field->grid.cell, diagonal = 1.414f * step;
    for (int way = 1; way >= -1; way -= 2) {
        for (int n = 1; n < SIZE - 1; n++) {
            float *row = distances + (ptrdiff_t)(way > 0 ? n : SIZE - 1 - n) * SIZE,
                  *before = row - (ptrdiff_t)way * SIZE;
            float last = FAR_FROM_EDGES;
            for (int i = way > 0 ? 1 : SIZE - 2; i > 0 && i < SIZE - 1; i += way) {
                float own =
                    glm_min(glm_min(glm_min(before[i - 1], before[i + 1]) + diagonal, before[i] + step), row[i]);
                row[i] = last = glm_min(last + step, own);
            }
        }
    }
}

/* Snow ends in a rounded shoulder, which is wider and farther in where the mesh is too coarse to follow an edge. */
static void round_off(const gh_snow_top *top, const gh_snowfield *field, const float *to_edge, float *depths)
{
    const gh_grid *grid = &field->grid;
    for (int j = 0, at = 0; j < grid->size; j++) {
        for (int i = 0; i < grid->size; i++, at++) {
            double depth = gh_snow_showing(top->accumulation, field, (size_t)at);
            depths[at] = (float)depth;
            if (depth <= 0 || to_edge[at] > depth + 3.5 * COARSEST)
                continue;
            double east = (grid->x + i) * grid->cell - top->eye.x, north = (grid->y + j) * grid->cell - top->eye.y;
            double coarseness = gh_clamp(0.012 * sqrt(east * east + north * north), grid->cell, COARSEST);
            double inset = 0.6 * coarseness - 0.03 + 1.4 * gh_clamp(coarseness - 0.12, 0, 0.12);
            double out = 1 - gh_clamp((to_edge[at] - inset) / (depth + 2.5 * coarseness), 0, 1);
            depths[at] = (float)(depth * (1 - out * out));
        }
    }
}

typedef struct {
    const gh_snow_top *top;
    float *heights[2], *spares[2];
} shaping;

static void shape_field(void *context, size_t job, int worker)
{
    (void)worker;
    const shaping *self = context;
    const gh_snow_top *top = self->top;
    const gh_snowfield *field = job ? &top->accumulation->ring : &top->accumulation->near;
    float *depths = top->depths[job], *heights = self->heights[job], *spare = self->spares[job];
    measure_edges(top->accumulation->replay.bvh, field, heights);
    gh_snow_blur(field, top->eye, true, heights, spare);
    round_off(top, field, heights, depths);
    gh_snow_blur(field, top->eye, job, depths, spare);
    /* Snow also rounds the ridges and fills the creases under it, by no more than its own depth. */
    for (size_t at = 0; at < CELLS; at++)
        heights[at] = (float)field->base[at] * (1.0f / GH_SNOW_UNITS);
    gh_snow_blur(field, top->eye, true, heights, spare);
    for (size_t at = 0; at < CELLS; at++) {
        float filled = heights[at] - (float)field->base[at] * (1.0f / GH_SNOW_UNITS);
        depths[at] += glm_max(glm_min(filled, depths[at]), -depths[at]);
    }
    if (job || !top->accumulation->replay.history->movers.count)
        return;
    for (size_t at = 0; at < CELLS; at++)
        top->trodden[at] = (float)gh_max_int(field->unpressed[at] - field->depth[at], 0) * (1.0f / GH_SNOW_UNITS);
    gh_snow_blur(field, top->eye, false, top->trodden, spare);
}

bool gh_snow_top_prepare(gh_snow_top *top, gh_arena *arena, gh_pool *pool)
{
    shaping self = {.top = top};
    for (int k = 0; k < 2; k++) {
        top->depths[k] = GH_NEW(arena, float, CELLS);
        self.heights[k] = GH_NEW(arena, float, CELLS);
        self.spares[k] = GH_NEW(arena, float, CELLS);
    }
    top->trodden = GH_NEW(arena, float, CELLS);
    if (arena->exhausted)
        return false;
    gh_pool_run(pool, shape_field, &self, 2);
    return true;
}

/* In metres; negative outside. */
static double inside(const gh_grid *grid, int i, int j)
{
    return gh_min_int(gh_min_int(i, j), grid->size - 1 - gh_max_int(i, j)) * grid->cell;
}

/* Soft swells everywhere and, where it blows, ridges across the wind. They are for the eye, and move no snow. */
static double relief(const gh_snow_top *top, double x, double y)
{
    double swell = 0.05 * (gh_noise(0.5 * x + 0.3 * y, 0.5 * y - 0.3 * x, 21, GH_NO_PERIOD) - 0.5) +
                   0.016 * (gh_fractal(2.2 * x - y, 2.2 * y + x, 22, GH_NO_PERIOD, 2) - 0.5);
    double strength = glms_vec2_norm(top->wind);
    if (strength <= 0)
        return swell;
    double along = (x * top->wind.x + y * top->wind.y) / strength,
           across = (y * top->wind.x - x * top->wind.y) / strength;
    double crests = gh_fraction(1.1 * along + 2.6 * gh_fractal(0.5 * along, 0.7 * across, 23, GH_NO_PERIOD, 2));
    double ridge = crests < 0.7 ? gh_smoothstep(0, 0.7, crests) : gh_smoothstep(1, 0.7, crests);
    return swell + 0.028 * strength * (ridge - 0.5) *
                       gh_smoothstep(0.3, 0.85, gh_noise(0.35 * along, 0.8 * across, 24, GH_NO_PERIOD));
}

gh_snow_sample gh_snow_top_at(const gh_snow_top *top, int x, int y)
{
    const gh_accumulation *accumulation = top->accumulation;
    int ratio = (int)(accumulation->ring.grid.cell / GH_NEAR_SNOW_CELL), i = x - accumulation->near.grid.x,
        j = y - accumulation->near.grid.y;
    bool near = gh_grid_has(&accumulation->near.grid, i, j);
    const gh_snowfield *field = near ? &accumulation->near : &accumulation->ring;
    if (!near) {
        i = gh_min_int(gh_max_int((x - field->grid.x * ratio) / ratio, 0), GH_SNOW_SIZE - 1);
        j = gh_min_int(gh_max_int((y - field->grid.y * ratio) / ratio, 0), GH_SNOW_SIZE - 1);
    }
    size_t at = gh_grid_index(&field->grid, i, j);
    double base = (double)field->base[at] / GH_SNOW_UNITS, depth = top->depths[!near][at];
    double margin = inside(&field->grid, i, j), held = (double)field->depth[at] / GH_SNOW_UNITS;
    if (near && margin < HANDOVER) {
        double outer = gh_snow_depth_at(&accumulation->ring, gh_grid_point(&field->grid, i, j, base));
        depth = gh_max(depth + (outer >= 0 ? outer - held : 0) * gh_smoothstep(HANDOVER, 0, margin), 0);
    }
    if (!near)
        depth *= gh_smoothstep(0, FADE, margin);
    if (depth > 0.02)
        depth += gh_ramp(0.02, 0.2, depth) * relief(top, x * GH_NEAR_SNOW_CELL, y * GH_NEAR_SNOW_CELL);
    double pressed = near ? top->trodden[at] : gh_max((double)field->unpressed[at] / GH_SNOW_UNITS - held, 0);
    return (gh_snow_sample){.base = (float)base, .depth = (float)depth, .trodden = (float)gh_min(pressed / 0.08, 1)};
}
