#include "ref/effects/weather/snow_surface.h"

#include "ref/effects/accumulation/noise.h"

/* In metres: over which the near field gives way to the ring, and the ring to the coating. */
#define HANDOVER 3.0
#define FADE 16.0

#define FAR_FROM_EDGES 100.0f

/* Whether snow can go on under the next sample, as it can under an eave and cannot through a wall. */
static bool is_overhung(const gh_bvh *bvh, const gh_snowfield *field, int i, int j, int by_x, int by_y)
{
    double base = (double)field->base[gh_grid_index(&field->grid, i, j)] / GH_SNOW_UNITS;
    float reach = (float)(field->grid.cell + 0.12);
    vec3s way = gh_vec3(by_x, by_y, 0);
    return !gh_bvh_cast(bvh, gh_along(gh_grid_point(&field->grid, i, j, base + 0.12), way, -0.01), way, &reach);
}

static bool is_edge(const gh_bvh *bvh, const gh_snowfield *field, int i, int j)
{
    static const int by_x[] = {1, -1, 0, 0}, by_y[] = {0, 0, 1, -1};
    int32_t cliff = (int32_t)(gh_grid_cliff(field->grid.cell) * GH_SNOW_UNITS),
            own = field->base[gh_grid_index(&field->grid, i, j)];
    for (int way = 0; way < 4; way++) {
        int32_t rise = field->base[gh_grid_index(&field->grid, i + by_x[way], j + by_y[way])] - own;
        if (rise < -cliff || (rise > cliff && is_overhung(bvh, field, i, j, by_x[way], by_y[way])))
            return true;
    }
    return false;
}

/* Evens out the steps that the grid makes of a slanting edge. The edge itself stays at 0. */
static void soften(float *distance, int size, int step)
{
    float before[GH_SNOW_SIZE] = {0};
    for (int at = step; at < size * size - step; at++) {
        float own = distance[at], *kept = &before[at % step];
        if (own > 0 && own < FAR_FROM_EDGES / 2 && at >= 2 * step)
            distance[at] = (*kept + own + distance[at + step]) / 3;
        *kept = own;
    }
}

static void measure_edges(void *context, size_t job, int worker)
{
    (void)worker;
    const gh_snow_top *top = context;
    const gh_snowfield *field = job ? &top->accumulation->ring : &top->accumulation->near;
    float *distance = top->to_edge[job], step = (float)field->grid.cell, diagonal = 1.414f * step;
    int size = field->grid.size;
    for (int j = 0; j < size; j++)
        for (int i = 0; i < size; i++)
            distance[j * size + i] =
                i && j && i < size - 1 && j < size - 1 && is_edge(top->accumulation->replay.bvh, field, i, j)
                    ? 0
                    : FAR_FROM_EDGES;
    for (int way = 1; way >= -1; way -= 2) {
        for (int n = size + 1; n < size * (size - 1) - 1; n++) {
            float *own = distance + (way > 0 ? n : size * size - 1 - n), *before = own - (ptrdiff_t)way * size;
            *own = (float)gh_min(gh_min(gh_min(before[-1], before[1]) + diagonal, gh_min(own[-way], *before) + step),
                                 *own);
        }
    }
    for (int pass = 0; pass < 4; pass++)
        soften(distance, size, pass % 2 ? size : 1);
}

bool gh_snow_top_prepare(gh_snow_top *top, gh_arena *arena, gh_pool *pool)
{
    for (int k = 0; k < 2; k++)
        if (!(top->to_edge[k] = GH_NEW(arena, float, (size_t)GH_SNOW_SIZE *GH_SNOW_SIZE)))
            return false;
    gh_pool_run(pool, measure_edges, top, 2);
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
    double base = (double)field->base[at] / GH_SNOW_UNITS, depth = gh_snow_showing(accumulation, field, at);
    double margin = inside(&field->grid, i, j), held = (double)field->depth[at] / GH_SNOW_UNITS;
    if (near && margin < HANDOVER) {
        double outer = gh_snow_depth_at(&accumulation->ring, gh_grid_point(&field->grid, i, j, base));
        depth = gh_max(depth + (outer >= 0 ? outer - held : 0) * gh_smoothstep(HANDOVER, 0, margin), 0);
    }
    if (!near)
        depth *= gh_smoothstep(0, FADE, margin);
    if (depth > 0) {
        depth += gh_ramp(0.02, 0.2, depth) * relief(top, x * GH_NEAR_SNOW_CELL, y * GH_NEAR_SNOW_CELL);
        /* It ends in a rounded shoulder, which is wider and farther in where the mesh is too coarse to follow an edge.
         */
        double east = x * GH_NEAR_SNOW_CELL - top->eye.x, north = y * GH_NEAR_SNOW_CELL - top->eye.y;
        double coarseness = gh_clamp(0.012 * sqrt(east * east + north * north), field->grid.cell, 0.5);
        double out =
            1 - gh_clamp((top->to_edge[!near][at] - 0.6 * coarseness + 0.03) / (depth + 2.5 * coarseness), 0, 1);
        depth *= 1 - out * out;
    }
    double whole = (double)field->unpressed[at] / GH_SNOW_UNITS;
    return (gh_snow_sample){(float)base, (float)depth, whole > held ? (float)gh_min((whole - held) / 0.08, 1) : 0};
}
