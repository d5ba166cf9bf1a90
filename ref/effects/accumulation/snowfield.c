/* Placing a snowfield, reading it, and what falls on it. */
#include "ref/effects/accumulation/snow_kernel.h"

static int32_t in_units(double metres)
{
    /* Truncation rounds a positive number down, and costs less than floor. */
    return (int32_t)((gh_clamp(metres, GH_VOID, -GH_VOID) - GH_VOID) * GH_SNOW_UNITS + 0.5) + GH_NO_GROUND;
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

static bool trace_base(gh_snowfield *field, const gh_bvh *bvh, gh_arena *scratch, gh_pool *pool)
{
    const gh_grid *grid = &field->grid;
    float *tops = GH_NEW(scratch, float, gh_grid_count(grid));
    if (!tops || !gh_trace_tops(bvh, grid, tops, pool))
        return false;
    gh_box water = bvh->water;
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
    field->kernel->expose(field, shelter);
}

static void inherit(gh_snowfield *field, const gh_snowfield *old, const gh_snowfield *outer, double depth)
{
    const gh_grid *grid = &field->grid;
    int32_t in_the_open = in_units(gh_min(depth, GH_DEEPEST_SNOW));
    for (size_t at = 0, count = gh_grid_count(grid); at < count && in_the_open; at++)
        field->depth[at] = in_the_open * field->open[at] >> GH_OPEN_BITS;
    for (int j = 0; j < grid->size && old->grid.size; j++) {
        for (int i = 0; i < grid->size; i++) {
            size_t at = gh_grid_index(grid, i, j);
            int old_i = i + grid->x - old->grid.x, old_j = j + grid->y - old->grid.y;
            if (gh_grid_has(&old->grid, old_i, old_j)) {
                field->depth[at] = old->depth[gh_grid_index(&old->grid, old_i, old_j)];
                field->unpressed[at] = old->unpressed[gh_grid_index(&old->grid, old_i, old_j)];
                continue;
            }
            double known = outer && gh_has_ground(field, at) ? gh_snow_depth_at(outer, base_point(field, i, j)) : -1;
            if (known >= 0)
                field->depth[at] = in_units(known);
        }
    }
}

bool gh_snow_move(gh_snowfield *field, gh_arena *arena, gh_grid grid, const gh_shelter *shelter,
                  const gh_snowfield *outer, double depth, gh_pool *pool)
{
    size_t count = gh_grid_count(&grid);
    gh_snowfield old = *field;
    if (!old.grid.size) {
        field->base = GH_NEW(arena, int32_t, count + 1);
        field->open = GH_NEW(arena, int32_t, count);
    }
    field->depth = GH_NEW(arena, int32_t, count + 1);
    field->unpressed = GH_NEW(arena, int32_t, count);
    field->grid = grid;
    gh_arena scratch = {0};
    bool traced = !arena->exhausted && trace_base(field, shelter->bvh, &scratch, pool);
    gh_arena_free(&scratch);
    if (!traced)
        return false;
    gh_snow_expose(field, shelter);
    inherit(field, &old, outer, depth);
    if (old.grid.size) {
        gh_arena_release(arena, old.depth);
        gh_arena_release(arena, old.unpressed);
    }
    return true;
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

void gh_snow_blur(const gh_snowfield *field, vec3s eye, bool near_too, float *values, float *spare)
{
    /* The distances are in the field's own cells. The mesh's stride doubles at 160 of them, and again at 320. */
    static const gh_blur_pass passes[] = {{.reach = 1},
                                          {.reach = 1, .from = 90, .to = 150},
                                          {.reach = 2, .from = 120, .to = 170},
                                          {.reach = 3, .from = 250, .to = 320}};
    const gh_grid *grid = &field->grid;
    vec2s in_cells = gh_vec2(eye.x / grid->cell - grid->x, eye.y / grid->cell - grid->y);
    for (size_t i = !near_too; i < GH_COUNT(passes); i++)
        field->kernel->blur(field, passes[i], in_cells, values, spare);
}

void gh_snow_fall(gh_snowfield *field, double fallen, double melted)
{
    int32_t gain = in_units(gh_min(fallen, GH_DEEPEST_SNOW)), loss = in_units(gh_min(melted, GH_DEEPEST_SNOW));
    if (field->grid.size && (gain || loss))
        field->kernel->fall(field, gain, loss);
}
