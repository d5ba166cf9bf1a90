/* Water and snow on surfaces: which draws take them, and the maps that say where. */
#include "ref/effects/weather/weather.h"

enum { DRAINAGE_SIZE = 256 };

/* How far each finish darkens when wet, shines, holds puddles (2 is always one) and holds snow. */
static const vec4s finishes[] = {
    [GH_FINISH_HARD] = {{0.55f, 0.8f, 1, 1}},    [GH_FINISH_LOOSE] = {{0.5f, 0.12f, 0.72f, 1.3f}},
    [GH_FINISH_SOFT] = {{0.35f, 0.1f, 0, 0.9f}}, [GH_FINISH_GLASS] = {{0.05f, 1, 0, 0.8f}},
    [GH_FINISH_WATER] = {{0, 1, 2, 0}},          [GH_FINISH_NONE] = {{0}}};

static bool has_open_water(const gh_pass *pass)
{
    GH_EACH (draw, pass->draws)
        if (draw->surface.finish == GH_FINISH_WATER)
            return true;
    return false;
}

static void expose(gh_composer *composer, gh_pass *pass, double wetness)
{
    const gh_sprites *sprites = &composer->scene->sprites;
    GH_EACH (draw, pass->draws) {
        gh_surface *surface = &draw->surface;
        /* Light laid on the ground darkens with it. */
        for (gh_sprite sprite = GH_SPRITE_POOL; sprite <= GH_SPRITE_SPILL; sprite++)
            if (sprite != GH_SPRITE_HALO && surface->texture == sprites->texture[sprite])
                surface->color =
                    gh_scaled(surface->color, gh_apparent_gain(1 - 0.4 * wetness, composer->frame->linear));
        if (draw->layer != GH_LAYER_WORLD || surface->unlit || surface->blend == GH_BLEND_ADD)
            continue;
        surface->weathering = finishes[surface->finish];
        if (!composer->frame->linear)
            surface->weathering.x *= 0.6f;
        if (!gh_has_effect(composer, GH_EFFECT_WET))
            surface->weathering.z = 0;
        if (surface->actor)
            surface->weathering = (vec4s){{surface->weathering.x / 2, surface->weathering.y / 2, 0, 0}};
    }
}

static bool is_wet(const gh_composer *composer)
{
    gh_levels levels = composer->accumulation->levels;
    return gh_has_effect(composer, GH_EFFECT_WET) && levels.wetness + levels.puddles + levels.flow > 1e-3;
}

void gh_expose_surfaces(gh_composer *composer)
{
    if (!composer->accumulation)
        return;
    gh_frame *frame = composer->frame;
    gh_levels levels = composer->accumulation->levels;
    bool snowy =
        gh_has_effect(composer, GH_EFFECT_SNOW) && (levels.snow_depth > 0 || composer->accumulation->near.grid.size);
    composer->has_water = is_wet(composer) ||
                          (gh_has_effect(composer, GH_EFFECT_WET) && (has_open_water(&frame->passes[GH_PASS_OPAQUE]) ||
                                                                      has_open_water(&frame->passes[GH_PASS_BLENDED])));
    gh_weathering *weathering = composer->has_water || snowy ? gh_weathering_of(composer) : NULL;
    if (!weathering)
        return;
    gh_weathering_numbers *numbers = &weathering->numbers;
    if (is_wet(composer)) {
        numbers->wetness = (float)levels.wetness;
        numbers->puddles = (float)levels.puddles;
        numbers->flow = gh_has_effect(composer, GH_EFFECT_RUN_OFF) ? (float)levels.flow : 0;
    }
    numbers->snow = snowy ? (float)gh_min(levels.snow_depth / GH_COATING_DEPTH, 1) : 0;
    numbers->snow_color = gh_snow_surface(composer).color;
    expose(composer, &frame->passes[GH_PASS_OPAQUE], numbers->wetness);
    expose(composer, &frame->passes[GH_PASS_BLENDED], numbers->wetness);
}

static gh_drainage drainage_of(gh_composer *composer)
{
    vec3s focus = gh_accumulation_focus(composer->accumulation);
    gh_drainage drainage = {.grid = gh_grid_around(focus.x, focus.y, DRAINAGE_SIZE,
                                                   GH_NEAR_SNOW_CELL * GH_SNOW_SIZE / DRAINAGE_SIZE, GH_SNOW_SNAP)};
    drainage.tops = GH_NEW(composer->arena, float, gh_grid_count(&drainage.grid));
    if (!drainage.tops || !gh_trace_tops(composer->bvh, &drainage.grid, drainage.tops, composer->pool)) {
        composer->arena->exhausted = true;
        return (gh_drainage){0};
    }
    gh_shelter shelter = composer->accumulation->shelter;
    shelter.exact = false;
    if (gh_has_effect(composer, GH_EFFECT_RUN_OFF))
        gh_drain(&drainage, &shelter, composer->arena, composer->pool);
    return drainage;
}

static void show_drainage(gh_composer *composer, const void *drainage, size_t part)
{
    (part ? gh_map_ground : gh_build_drips)(composer, drainage);
}

static void add_run_off(gh_composer *composer)
{
    gh_drainage drainage = is_wet(composer) ? drainage_of(composer) : (gh_drainage){0};
    gh_build_each(composer, show_drainage, &drainage, 2);
}

static void add_splashes(gh_composer *composer)
{
    if (is_wet(composer))
        gh_build_splashes(composer);
}

void gh_mark_surfaces(gh_composer *composer)
{
    static gh_step *const steps[] = {add_run_off, add_splashes, gh_map_tiles, gh_map_shelter, gh_place_mirrors};
    if (composer->frame->weathering)
        gh_build_together(composer, steps, GH_COUNT(steps));
}
