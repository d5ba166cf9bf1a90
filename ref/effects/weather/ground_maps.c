/* The roof map and the map of the ground, from the simulation's grids. */
#include "ref/effects/weather/weather.h"

static bool blocks(const void *bvh, vec3s from, vec3s direction)
{
    return gh_bvh_blocks(bvh, from, direction);
}

/* From the eye. Beyond this, 16 bits would be too coarse. */
#define FARTHEST_HEIGHT 300.0

#define DEEPEST_PUDDLE 0.05f
#define SOAKING_AREA 0.6 /* square metres of a downpour that soak the place where they land */

/* The heights, from the eye, that a map must span. */
static void height_range(const gh_composer *composer, float *low, float *span)
{
    const gh_bvh *bvh = composer->bvh;
    gh_box bounds = bvh->nodes.count ? bvh->nodes.items->bounds : (gh_box){0};
    double eye = composer->frame->eye.position.z;
    *low = (float)gh_clamp(bounds.min.z - eye, -FARTHEST_HEIGHT, FARTHEST_HEIGHT) - 20;
    *span = (float)gh_clamp(bounds.max.z - eye, -FARTHEST_HEIGHT, FARTHEST_HEIGHT) + 1 - *low;
}

static vec2s origin_in(const gh_grid *grid, double x, double y)
{
    return gh_vec2(x / grid->cell - grid->x, y / grid->cell - grid->y);
}

void gh_map_shelter(gh_composer *composer)
{
    gh_weathering *weathering = composer->frame->weathering;
    const gh_shelter *shelter = &composer->accumulation->shelter;
    gh_weathering_numbers *numbers = &weathering->numbers;
    gh_map *map = &weathering->maps[GH_MAP_SHELTER];
    numbers->lean = shelter->lean;
    numbers->rise = gh_rise_of(shelter->lean);
    weathering->exact = shelter->exact ? shelter->bvh : NULL;
    weathering->blocks = blocks;
    if (shelter->exact || !shelter->heights[0] ||
        !gh_map_allocate(composer->arena, map, GH_SHELTER_SIZE, GH_SHELTER_SIZE))
        return;
    vec3s eye = composer->frame->eye.position;
    height_range(composer, &numbers->shelter_low, &numbers->shelter_span);
    float low = eye.z + numbers->shelter_low + (float)GH_SHELTER_CLEARANCE, per_metre = 1 / numbers->shelter_span;
    for (int k = 0; k < GH_CASCADES; k++) {
        const gh_grid *grid = &shelter->grids[k];
        numbers->cascades[k].origin =
            origin_in(grid, eye.x - (double)shelter->lean.x * eye.z, eye.y - (double)shelter->lean.y * eye.z);
        numbers->cascades[k].scale = (float)(1 / grid->cell);
        numbers->cascades[k].texel = (float)grid->cell;
        const float *heights = shelter->heights[k];
        uint64_t *texels = map->texels;
        for (size_t at = 0, count = gh_grid_count(grid); at < count; at++)
            texels[at] |= gh_map_channel(k, (heights[at] - low) * per_metre);
    }
}

static void add_drip_marks(const gh_composer *composer, const gh_drainage *drainage, float *marks)
{
    const gh_grid *grid = &drainage->grid;
    const gh_levels *levels = &composer->accumulation->levels;
    GH_EACH (spout, drainage->spouts) {
        /* It outlasts the flow that made it, and dries last. */
        double soaking = gh_spout_area(drainage, spout) / SOAKING_AREA * gh_max(levels->flow, 0.5 * levels->wetness);
        double radius = gh_min(0.22 + 0.1 * sqrt(soaking), 0.6) / grid->cell;
        vec3s landing = gh_spout_landing(composer, spout);
        double x = landing.x / grid->cell - grid->x, y = landing.y / grid->cell - grid->y;
        for (int j = (int)(y - radius); j <= y + radius; j++)
            for (int i = (int)(x - radius); i <= x + radius; i++)
                if (gh_grid_has(grid, i, j) && drainage->tops[gh_grid_index(grid, i, j)] < spout->lip.z - 0.2f)
                    marks[gh_grid_index(grid, i, j)] +=
                        (float)(gh_min(soaking, 1) *
                                gh_max(1 - ((i - x) * (i - x) + (j - y) * (j - y)) / (radius * radius), 0));
    }
}

/* Between samples, where the map is finer than the grid. */
static float resampled(const gh_grid *grid, const float *values, int ratio, int i, int j)
{
    size_t at = gh_grid_index(grid, i / ratio, j / ratio);
    if (ratio == 1)
        return values[at];
    size_t east = i % 2 && i / 2 + 1 < grid->size, north = j % 2 && j / 2 + 1 < grid->size ? (size_t)grid->size : 0;
    return (values[at] + values[at + east] + values[at + north] + values[at + east + north]) / 4;
}

static void add_water(gh_composer *composer, gh_map *map, const gh_drainage *drainage)
{
    const gh_grid *grid = &drainage->grid;
    gh_arena scratch = {0};
    float *marks = GH_NEW(&scratch, float, gh_grid_count(grid)), *depths = GH_NEW(&scratch, float, gh_grid_count(grid));
    if (!scratch.exhausted) {
        add_drip_marks(composer, drainage, marks);
        gh_fill_hollows(grid, drainage->tops, DEEPEST_PUDDLE * (float)composer->accumulation->levels.puddles, depths);
        for (int j = 0, at = 0, ratio = map->width / grid->size; j < map->height; j++)
            for (int i = 0; i < map->width; i++, at++)
                map->texels[at] |= gh_map_channel(2, resampled(grid, marks, ratio, i, j)) |
                                   gh_map_channel(3, resampled(grid, depths, ratio, i, j) / DEEPEST_PUDDLE);
    }
    gh_scratch_free(&scratch, composer->arena);
}

/* The cover goes from none to full within a cell, and would show the grid's steps unless it were blurred. */
static void add_snow(gh_composer *composer, gh_map *map)
{
    const gh_snowfield *snow = &composer->accumulation->near;
    size_t count = gh_grid_count(&snow->grid);
    gh_arena scratch = {0};
    float *cover = GH_NEW(&scratch, float, count), *spare = GH_NEW(&scratch, float, count);
    if (cover && spare) {
        for (size_t at = 0; at < count; at++)
            cover[at] = (float)gh_min(gh_snow_showing(composer->accumulation, snow, at) * (1 / GH_COATING_DEPTH), 1);
        gh_snow_blur(snow, composer->frame->eye.position, true, cover, spare);
        for (size_t at = 0; at < count; at++)
            map->texels[at] |= gh_map_channel(1, cover[at]);
    }
    gh_scratch_free(&scratch, composer->arena);
}

void gh_map_ground(gh_composer *composer, const gh_drainage *drainage)
{
    gh_weathering *weathering = composer->frame->weathering;
    const gh_snowfield *snow = &composer->accumulation->near;
    const gh_grid *grid = snow->grid.size ? &snow->grid : &drainage->grid;
    gh_weathering_numbers *numbers = &weathering->numbers;
    gh_map *map = &weathering->maps[GH_MAP_GROUND];
    if (!grid->size || !gh_map_allocate(composer->arena, map, grid->size, grid->size))
        return;
    vec3s eye = composer->frame->eye.position;
    height_range(composer, &numbers->ground_low, &numbers->ground_span);
    numbers->ground_origin = origin_in(grid, eye.x, eye.y);
    numbers->ground_scale = (float)(1 / grid->cell);
    float low = eye.z + numbers->ground_low, per_metre = 1 / numbers->ground_span, per_unit = 1.0f / GH_SNOW_UNITS;
    size_t count = gh_grid_count(grid);
    for (size_t at = 0; at < count; at++) {
        float top = snow->grid.size ? (float)snow->base[at] * per_unit : drainage->tops[at];
        map->texels[at] = gh_map_channel(0, (top - low) * per_metre);
    }
    if (snow->grid.size)
        add_snow(composer, map);
    if (drainage->grid.size)
        add_water(composer, map, drainage);
}
