/* What feet, legs, wheels and boxes do to the snow under them. */
#include "ref/effects/accumulation/snowfield.h"

#define LEAST_LEFT 0.2

/* Whatever is farther than this under a surface is not treading on it. */
#define BENEATH 0.3

typedef struct {
    int west, south, east, north;
} cell_range;

static cell_range cells_under(const gh_grid *grid, gh_box box, double margin)
{
    double last = grid->size - 1;
    return (cell_range){(int)gh_clamp(ceil((box.min.x - margin) / grid->cell - grid->x), 0, last + 1),
                        (int)gh_clamp(ceil((box.min.y - margin) / grid->cell - grid->y), 0, last + 1),
                        (int)gh_clamp(floor((box.max.x + margin) / grid->cell - grid->x), -1, last),
                        (int)gh_clamp(floor((box.max.y + margin) / grid->cell - grid->y), -1, last)};
}

/* `share` is how much of the cell is trodden. */
static void press_cell(gh_snowfield *field, size_t at, double height, double share)
{
    double clearance = height * GH_SNOW_UNITS - field->base[at];
    if (clearance >= field->depth[at] || clearance < -BENEATH * GH_SNOW_UNITS)
        return;
    int32_t whole = gh_max_int(field->unpressed[at], field->depth[at]);
    field->unpressed[at] = whole;
    field->depth[at] =
        (int32_t)gh_min(ceil(gh_mix(whole, gh_max(clearance, LEAST_LEFT * whole), share)), field->depth[at]);
}

/* Most of a body is in the air. */
static bool reaches_snow(const gh_snowfield *field, cell_range cells, double lowest)
{
    int32_t highest = INT32_MIN;
    for (int j = cells.south; j <= cells.north; j++)
        for (size_t at = gh_grid_index(&field->grid, cells.west, j);
             at < gh_grid_index(&field->grid, cells.east + 1, j); at++)
            highest = gh_max_int(field->base[at] + field->depth[at], highest);
    return lowest * GH_SNOW_UNITS < highest;
}

void gh_snow_press(gh_snowfield *field, gh_press press)
{
    const gh_grid *grid = &field->grid;
    cell_range cells =
        cells_under(grid, gh_box_with((gh_box){press.from, press.from}, press.to), press.radius + grid->cell);
    if (!reaches_snow(field, cells, gh_min(press.from.z, press.to.z) - press.radius))
        return;
    vec3s span = glms_vec3_sub(press.to, press.from);
    double length_squared = gh_max((double)span.x * span.x + (double)span.y * span.y, 1e-12);
    for (int j = cells.south; j <= cells.north; j++) {
        for (int i = cells.west; i <= cells.east; i++) {
            vec3s offset = glms_vec3_sub(gh_grid_point(grid, i, j, 0), press.from);
            double along = gh_clamp((offset.x * span.x + offset.y * span.y) / length_squared, 0, 1);
            double x = offset.x - along * span.x, y = offset.y - along * span.y, apart = sqrt(x * x + y * y);
            /* A soft rim keeps a print's size wherever it falls among the samples. */
            double share = gh_clamp((press.radius - apart) / (1.4 * grid->cell) + 0.7, 0,
                                    gh_min(3 * press.radius / grid->cell, 1));
            double below = press.flat ? press.radius : sqrt(gh_max(press.radius * press.radius - apart * apart, 0));
            if (share > 0)
                press_cell(field, gh_grid_index(grid, i, j), press.from.z + along * span.z - below, share);
        }
    }
}

void gh_snow_cover_with(gh_snowfield *field, const mat4s *placement, gh_box box, double fallen)
{
    const gh_grid *grid = &field->grid;
    gh_box bounds = gh_box_empty();
    for (int k = 0; k < 4; k++)
        bounds = gh_box_with(bounds, gh_transform_point(placement, gh_vec3(k % 2 ? box.max.x : box.min.x,
                                                                           k / 2 ? box.max.y : box.min.y, box.min.z)));
    cell_range cells = cells_under(grid, bounds, 0);
    for (int j = cells.south; j <= cells.north; j++) {
        for (int i = cells.west; i <= cells.east; i++) {
            size_t at = gh_grid_index(grid, i, j);
            vec3s offset = glms_vec3_sub(gh_grid_point(grid, i, j, 0), glms_vec3(placement->col[3]));
            float x = glms_vec3_dot(offset, glms_vec3(placement->col[0])),
                  y = glms_vec3_dot(offset, glms_vec3(placement->col[1]));
            double clearance = bounds.min.z - (double)field->base[at] / GH_SNOW_UNITS;
            if (x < box.min.x || x > box.max.x || y < box.min.y || y > box.max.y || fabs(clearance) > 2 * BENEATH)
                continue;
            int32_t kept_off = (int32_t)ceil(fallen * GH_SNOW_UNITS * field->open[at] / GH_OPEN);
            field->depth[at] = gh_max_int(field->depth[at] - kept_off, 0);
            if (fallen <= 0)
                press_cell(field, at, bounds.min.z, 1);
        }
    }
}
