/* Placing a snowfield, reading it, and what falls on it. */
#include "ref/effects/accumulation/snowfield.h"

#include <string.h>

static int32_t in_units(double metres)
{
    return (int32_t)floor(gh_clamp(metres, GH_VOID, -GH_VOID) * GH_SNOW_UNITS + 0.5);
}

static vec3s base_point(const gh_snowfield *field, int i, int j)
{
    return gh_grid_point(&field->grid, i, j, (double)field->base[gh_grid_index(&field->grid, i, j)] / GH_SNOW_UNITS);
}

/* Snow settles on no open water, and a ray finds that only in the few scenes that have some. */
static bool is_afloat(const gh_bvh *bvh, vec3s point)
{
    float reach = 0.1f;
    const gh_bvh_triangle *under =
        gh_bvh_cast(bvh, gh_vec3(point.x, point.y, point.z + 0.05), gh_vec3(0, 0, -1), &reach);
    return under && under->water;
}

static bool trace_base(gh_snowfield *field, const gh_bvh *bvh, gh_arena *scratch)
{
    const gh_grid *grid = &field->grid;
    float *tops = GH_NEW(scratch, float, gh_grid_count(grid));
    if (!tops || !gh_trace_tops(bvh, grid, tops, NULL))
        return false;
    gh_box water = gh_box_empty();
    GH_EACH (triangle, bvh->triangles)
        for (int k = 0; k < 3 && triangle->water; k++)
            water = gh_box_with(water, triangle->vertex[k]);
    for (int j = 0, at = 0; j < grid->size; j++) {
        for (int i = 0; i < grid->size; i++, at++) {
            bool afloat = tops[at] < water.max.z + 0.01f && tops[at] > water.min.z - 0.01f &&
                          is_afloat(bvh, gh_grid_point(grid, i, j, tops[at]));
            field->base[at] = in_units(afloat ? GH_VOID : tops[at]);
        }
    }
    return true;
}

void gh_snow_expose(gh_snowfield *field, const gh_shelter *shelter)
{
    for (int j = 0; j < field->grid.size; j++) {
        for (int i = 0; i < field->grid.size; i++) {
            size_t at = gh_grid_index(&field->grid, i, j);
            double open = gh_has_ground(field, at) ? gh_openness(shelter, base_point(field, i, j), 2) : 0;
            field->open[at] = (uint8_t)(255 * open + 0.5);
        }
    }
}

static void inherit(gh_snowfield *field, const gh_snowfield *old, const gh_snowfield *outer, double depth)
{
    const gh_grid *grid = &field->grid;
    for (int j = 0; j < grid->size; j++) {
        for (int i = 0; i < grid->size; i++) {
            size_t at = gh_grid_index(grid, i, j);
            int old_i = i + grid->x - old->grid.x, old_j = j + grid->y - old->grid.y;
            if (gh_grid_has(&old->grid, old_i, old_j)) {
                field->depth[at] = old->depth[gh_grid_index(&old->grid, old_i, old_j)];
                field->unpressed[at] = old->unpressed[gh_grid_index(&old->grid, old_i, old_j)];
                continue;
            }
            double known = outer && gh_has_ground(field, at) ? gh_snow_depth_at(outer, base_point(field, i, j)) : -1;
            field->depth[at] = in_units(known >= 0 ? known : depth * field->open[at] / 255);
            field->unpressed[at] = 0;
        }
    }
}

bool gh_snow_move(gh_snowfield *field, gh_arena *arena, gh_grid grid, const gh_shelter *shelter,
                  const gh_snowfield *outer, double depth)
{
    gh_arena scratch = {0};
    size_t count = gh_grid_count(&grid);
    gh_snowfield old = {.grid = field->grid};
    old.depth = GH_NEW(&scratch, int32_t, count);
    old.unpressed = GH_NEW(&scratch, int32_t, count);
    if (!field->grid.size) {
        field->base = GH_NEW(arena, int32_t, count);
        field->depth = GH_NEW(arena, int32_t, count);
        field->unpressed = GH_NEW(arena, int32_t, count);
        field->open = GH_NEW(arena, uint8_t, count);
    }
    field->grid = grid;
    bool done = !arena->exhausted && !scratch.exhausted && trace_base(field, shelter->bvh, &scratch);
    if (done) {
        memcpy(old.depth, field->depth, count * sizeof *old.depth);
        memcpy(old.unpressed, field->unpressed, count * sizeof *old.unpressed);
        gh_snow_find_chutes(field, arena);
        gh_snow_expose(field, shelter);
        inherit(field, &old, outer, depth);
    }
    gh_arena_free(&scratch);
    return done && !arena->exhausted;
}

void gh_snow_hand_over(const gh_snowfield *inner, gh_snowfield *outer)
{
    int ratio = (int)(outer->grid.cell / inner->grid.cell), half = ratio / 2;
    int32_t cliff = in_units(gh_grid_cliff(outer->grid.cell));
    for (int j = ratio; j + half < inner->grid.size; j += ratio) {
        for (int i = ratio; i + half < inner->grid.size; i += ratio) {
            int outer_i = (inner->grid.x + i) / ratio - outer->grid.x,
                outer_j = (inner->grid.y + j) / ratio - outer->grid.y;
            if (!gh_grid_has(&outer->grid, outer_i, outer_j))
                continue;
            size_t to = gh_grid_index(&outer->grid, outer_i, outer_j);
            int64_t sum = 0, count = 0;
            for (int k = 0; k < (ratio + 1) * (ratio + 1); k++) {
                size_t at = gh_grid_index(&inner->grid, i - half + k % (ratio + 1), j - half + k / (ratio + 1));
                bool alike = abs(inner->base[at] - outer->base[to]) < cliff;
                sum += alike ? inner->depth[at] : 0;
                count += alike;
            }
            if (count)
                outer->depth[to] = (int32_t)(sum / count);
        }
    }
}

double gh_snow_depth_at(const gh_snowfield *field, vec3s point)
{
    const gh_grid *grid = &field->grid;
    double x = point.x / grid->cell - grid->x, y = point.y / grid->cell - grid->y, sum = 0, total = 0;
    if (!(x >= 0 && y >= 0 && x < grid->size - 1 && y < grid->size - 1))
        return -1;
    int i = (int)x, j = (int)y;
    for (int k = 0; k < 4; k++) {
        size_t at = gh_grid_index(grid, i + k % 2, j + k / 2);
        if (fabs((double)field->base[at] / GH_SNOW_UNITS - point.z) > gh_grid_cliff(grid->cell))
            continue;
        double weight = (k % 2 ? x - i : 1 - (x - i)) * (k / 2 ? y - j : 1 - (y - j)) + 1e-9;
        sum += weight * field->depth[at];
        total += weight;
    }
    return total > 0 ? sum / total / GH_SNOW_UNITS : -1;
}

void gh_snow_fall(gh_snowfield *field, double fallen, double melted)
{
    int32_t gain = in_units(gh_min(fallen, GH_DEEPEST_SNOW)), loss = in_units(gh_min(melted, GH_DEEPEST_SNOW));
    int32_t deepest = in_units(GH_DEEPEST_SNOW), *restrict depths = field->depth,
            *restrict unpressed = field->unpressed;
    const uint8_t *restrict open = field->open;
    for (size_t at = 0, count = gh_grid_count(&field->grid); at < count; at++) {
        /* A print catches half as much again, until it is full. */
        int32_t caught = gain * open[at] / 255, lacking = gh_max_int(unpressed[at] - depths[at], 0);
        int32_t refill = gh_min_int(caught / 2, lacking);
        depths[at] = gh_min_int(gh_max_int(depths[at] + caught + refill - loss, 0), deepest);
        unpressed[at] = lacking > refill && depths[at] ? depths[at] + lacking - refill : 0;
    }
}
