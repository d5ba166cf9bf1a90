/* Where the weather's effects on surfaces join a frame. */
#include "ref/frame/weather/weather.h"

#include "ref/cover/shot_cover.h"

enum { DRAINAGE_SIZE = 256, NEEDS_COVER = GH_EFFECT_SHELTER | GH_EFFECT_WET | GH_EFFECT_SNOW };

/* How far each finish darkens when wet, shines, holds puddles (2 is always one) and holds snow. */
static const vec4s finishes[] = {
    [GH_FINISH_HARD] = {{0.55f, 0.8f, 1, 1}},    [GH_FINISH_LOOSE] = {{0.5f, 0.12f, 0.72f, 1.3f}},
    [GH_FINISH_SOFT] = {{0.35f, 0.1f, 0, 0.9f}}, [GH_FINISH_GLASS] = {{0.05f, 1, 0, 0.8f}},
    [GH_FINISH_WATER] = {{0, 1, 2, 0}},          [GH_FINISH_NONE] = {{0}}};

gh_weathering *gh_weathering_of(gh_builder *builder)
{
    gh_frame *frame = builder->frame;
    if (!frame->weathering && (frame->weathering = GH_NEW(builder->arena, gh_weathering, 1)))
        frame->weathering->numbers = (gh_weathering_numbers){.pixel = (float)(1 / frame->eye.focal_length),
                                                             .right = glms_vec4(frame->eye.right, 0),
                                                             .up = glms_vec4(frame->eye.up, 0),
                                                             .forward = glms_vec4(frame->eye.forward, 0)};
    return frame->weathering;
}

vec3s gh_view_ray(const gh_frame *frame, double x, double y)
{
    double half_pixel = 0.5 / frame->eye.focal_length;
    return gh_along(gh_along(frame->eye.forward, frame->eye.right, x * frame->target.width * half_pixel), frame->eye.up,
                    y * frame->target.height * half_pixel);
}

bool gh_is_in_view(const gh_frame *frame, vec3s centre, double radius)
{
    vec3s offset = glms_vec3_sub(centre, frame->eye.position);
    double depth = glms_vec3_dot(offset, frame->eye.forward);
    for (int axis = 0; axis < 2; axis++) {
        double slope = (axis ? frame->target.height : frame->target.width) / (2 * frame->eye.focal_length);
        if (!(fabsf(glms_vec3_dot(offset, axis ? frame->eye.up : frame->eye.right)) - slope * depth <
              radius * sqrt(1 + slope * slope)))
            return false;
    }
    return depth > -radius;
}

const gh_texture *gh_texture_of(gh_builder *builder, const vec4s *texels, int width, int height, gh_wrap wrap)
{
    enum { STEPS = 1024 };
    gh_image *image = gh_image_allocate(width, height, GH_PIXELS_8, NULL);
    builder->arena->exhausted |= !image;
    if (!image)
        return NULL;
    bool linear = builder->frame->linear;
    uint8_t by_root[STEPS + 1], *out = gh_image_at(image, 0, 0);
    for (int i = 0; i <= STEPS && linear; i++)
        by_root[i] = (uint8_t)(255 * gh_srgb_encode((double)(i * i) / (STEPS * STEPS)) + 0.5);
    for (int i = 0; i < 4 * width * height; i++) {
        double value = gh_clamp(texels[i / 4].raw[i % 4], 0, 1);
        out[i] =
            linear && i % 4 < 3 ? by_root[(int)floor(sqrt(value) * STEPS + 0.5)] : (uint8_t)floor(255 * value + 0.5);
    }
    const gh_texture *texture = gh_texture_create(
        builder->arena, image,
        (gh_sampling){wrap == GH_WRAP_REPEAT ? GH_FILTER_TRILINEAR : GH_FILTER_BILINEAR, wrap, wrap, linear});
    gh_image_free(image);
    return texture;
}

void gh_begin_weather(gh_builder *builder, gh_cover *spare)
{
    const gh_shot *shot = builder->shot;
    builder->effects = builder->state.moment.viewer.no_weather || builder->state.slot.indoor ? 0 : shot->effects;
    builder->solids = &shot->scene->solids;
    gh_solids *own = builder->effects && !builder->solids->nodes.count ? GH_NEW(builder->arena, gh_solids, 1) : NULL;
    if (own) {
        gh_gather_solids(shot->scene, builder->arena, own);
        builder->solids = own;
    }
    if (builder->effects & NEEDS_COVER && !builder->arena->exhausted) {
        gh_replay replay = gh_replay_of(shot, &builder->state, builder->solids);
        double seconds = shot->moment.seconds;
        if (shot->cover && gh_cover_is_at(shot->cover, &replay, seconds))
            builder->cover = shot->cover;
        else if (gh_cover_replay(spare, &replay, seconds, builder->pool))
            builder->cover = spare;
        else
            builder->arena->exhausted = true;
    }
    gh_set_scene_in_motion(builder);
}

vec3s gh_wind_on(const gh_builder *builder, const gh_emitter *emitter)
{
    double speed = -emitter->velocity.vector.z;
    if (!gh_has_effect(builder, GH_EFFECT_SHELTER) || !builder->cover || !emitter->precipitation ||
        emitter->wind <= 0 || speed <= 0)
        return builder->state.wind;
    /* Presets fall at speeds chosen for their looks; this gives them the map's slant, and the gusts on top of it. */
    vec2s lean = builder->cover->shelter.lean;
    vec3s slanting = glms_vec3_sub(gh_vec3(-lean.x * speed, -lean.y * speed, 0), emitter->drift.vector);
    return glms_vec3_add(gh_scaled(slanting, 1 / emitter->wind),
                         glms_vec3_sub(builder->state.wind, builder->state.weather.wind));
}

bool gh_is_sheltered(const gh_builder *builder, vec3s point)
{
    return builder->cover && gh_has_effect(builder, GH_EFFECT_SHELTER) &&
           gh_openness(&builder->cover->shelter, point, 0) < 0.5;
}

float gh_snow_overhead(const gh_builder *builder)
{
    double depth = builder->cover && builder->cover->ring.grid.size ? builder->cover->levels.snow_depth : 0;
    return (float)gh_min(1.2 * depth, depth + 0.04);
}

vec3s gh_under_snow(const gh_builder *builder, vec3s albedo)
{
    if (!builder->cover || !gh_has_effect(builder, GH_EFFECT_SNOW) || builder->cover->levels.snow_depth <= 0)
        return albedo;
    /* Pools are made to show on dark roads, and would burn out on white. */
    return gh_between(albedo, gh_scaled(gh_snow_surface(builder).color, 0.4),
                      gh_min(builder->cover->levels.snow_depth / GH_COATING_DEPTH, 1));
}

static bool has_open_water(const gh_pass *pass)
{
    GH_EACH (draw, pass->draws)
        if (draw->surface.finish == GH_FINISH_WATER)
            return true;
    return false;
}

static void expose(gh_builder *builder, gh_pass *pass, double wetness)
{
    const gh_sprites *sprites = &builder->scene->sprites;
    GH_EACH (draw, pass->draws) {
        gh_surface *surface = &draw->surface;
        /* Light laid on the ground darkens with it. */
        for (gh_sprite sprite = GH_SPRITE_POOL; sprite <= GH_SPRITE_SPILL; sprite++)
            if (sprite != GH_SPRITE_HALO && surface->texture == sprites->texture[sprite])
                surface->color = gh_scaled(surface->color, gh_apparent_gain(1 - 0.4 * wetness, builder->frame->linear));
        if (draw->layer != GH_LAYER_WORLD || surface->unlit || surface->blend == GH_BLEND_ADD)
            continue;
        surface->weathering = finishes[surface->finish];
        if (!builder->frame->linear)
            surface->weathering.x *= 0.6f;
        if (!gh_has_effect(builder, GH_EFFECT_WET))
            surface->weathering.z = 0;
        if (surface->actor)
            surface->weathering = (vec4s){{surface->weathering.x / 2, surface->weathering.y / 2, 0, 0}};
    }
}

static void add_water(gh_builder *builder, gh_drainage *drainage)
{
    const gh_cover *cover = builder->cover;
    vec3s focus = gh_cover_focus(cover);
    drainage->grid =
        gh_grid_around(focus.x, focus.y, DRAINAGE_SIZE, GH_NEAR_SNOW_CELL * GH_SNOW_SIZE / DRAINAGE_SIZE, GH_SNOW_SNAP);
    drainage->tops = GH_NEW(builder->arena, float, gh_grid_count(&drainage->grid));
    if (!drainage->tops || !gh_trace_tops(builder->solids, &drainage->grid, drainage->tops)) {
        builder->arena->exhausted = true;
        *drainage = (gh_drainage){0};
    } else if (gh_has_effect(builder, GH_EFFECT_RUN_OFF)) {
        gh_shelter shelter = cover->shelter;
        shelter.exact = false;
        gh_drain(drainage, &shelter, builder->arena);
        gh_build_drips(builder, drainage);
    }
    gh_build_splashes(builder);
}

static void mark_surfaces(gh_builder *builder)
{
    gh_frame *frame = builder->frame;
    gh_levels levels = builder->cover->levels;
    bool wet = gh_has_effect(builder, GH_EFFECT_WET) && levels.wetness + levels.puddles + levels.flow > 1e-3;
    bool snowy = gh_has_effect(builder, GH_EFFECT_SNOW) && (levels.snow_depth > 0 || builder->cover->near.grid.size);
    bool afloat = gh_has_effect(builder, GH_EFFECT_WET) &&
                  (has_open_water(&frame->passes[GH_PASS_OPAQUE]) || has_open_water(&frame->passes[GH_PASS_BLENDED]));
    gh_weathering *weathering = wet || snowy || afloat ? gh_weathering_of(builder) : NULL;
    if (!weathering)
        return;
    gh_weathering_numbers *numbers = &weathering->numbers;
    gh_drainage drainage = {0};
    if (wet) {
        numbers->wetness = (float)levels.wetness;
        numbers->puddles = (float)levels.puddles;
        numbers->flow = gh_has_effect(builder, GH_EFFECT_RUN_OFF) ? (float)levels.flow : 0;

        add_water(builder, &drainage);
    }
    numbers->snow = snowy ? (float)gh_min(levels.snow_depth / GH_COATING_DEPTH, 1) : 0;
    numbers->snow_color = gh_snow_surface(builder).color;
    expose(builder, &frame->passes[GH_PASS_OPAQUE], numbers->wetness);
    expose(builder, &frame->passes[GH_PASS_BLENDED], numbers->wetness);
    gh_map_tiles(builder, weathering);
    gh_map_shelter(builder, weathering);
    gh_map_ground(builder, weathering, &drainage);
    if ((wet || afloat) && gh_has_effect(builder, GH_EFFECT_REFLECTIONS))
        gh_place_mirrors(builder, weathering);
}

void gh_build_lying_snow(gh_builder *builder)
{
    if (builder->cover && gh_has_effect(builder, GH_EFFECT_SNOW)) {
        gh_build_deep_snow(builder);
        gh_build_snow_caps(builder);
    }
}

void gh_build_weather(gh_builder *builder)
{
    gh_finish_air_lights(builder);
    if (builder->cover)
        mark_surfaces(builder);
    if (gh_has_effect(builder, GH_EFFECT_VOLUMETRIC_FOG))
        gh_build_air(builder);
}
