/* Where the weather's effects on surfaces join a frame. */
#include "ref/effects/weather/weather.h"

#include "ref/effects/accumulation/shot_accumulation.h"

gh_weathering *gh_weathering_of(gh_composer *composer)
{
    gh_frame *frame = composer->frame;
    if (frame->weathering)
        return frame->weathering;
    frame->weathering = GH_NEW(composer->arena, gh_weathering, 1);
    if (frame->weathering)
        frame->weathering->numbers = (gh_weathering_numbers){.pixel = (float)(1 / frame->eye.focal_length),
                                                             .right = glms_vec4(frame->eye.right, 0),
                                                             .up = glms_vec4(frame->eye.up, 0),
                                                             .forward = glms_vec4(frame->eye.forward, 0)};
    return frame->weathering;
}

const gh_texture *gh_texture_of(gh_composer *composer, const vec4s *texels, int width, int height, gh_wrap wrap)
{
    enum { STEPS = 1024 };
    gh_image *image = gh_image_allocate(width, height, GH_PIXELS_8, NULL);
    composer->arena->exhausted |= !image;
    if (!image)
        return NULL;
    bool linear = composer->frame->linear;
    uint8_t by_root[STEPS + 1], *out = gh_image_at(image, 0, 0);
    for (int i = 0; i <= STEPS && linear; i++)
        by_root[i] = (uint8_t)(255 * gh_srgb_encode((double)(i * i) / (STEPS * STEPS)) + 0.5);
    for (int i = 0; i < 4 * width * height; i++) {
        double value = gh_clamp(texels[i / 4].raw[i % 4], 0, 1);
        out[i] =
            linear && i % 4 < 3 ? by_root[(int)floor(sqrt(value) * STEPS + 0.5)] : (uint8_t)floor(255 * value + 0.5);
    }
    gh_sampling sampling = {.filter = gh_filters_of(wrap == GH_WRAP_REPEAT ? GH_FILTER_TRILINEAR : GH_FILTER_BILINEAR),
                            .wrap_u = wrap,
                            .wrap_v = wrap,
                            .decode_srgb = linear};
    const gh_texture *texture = gh_texture_create(composer->arena, image, sampling);
    gh_image_free(image);
    return texture;
}

/* NULL when out of memory. */
static const gh_accumulation *accumulate(const gh_composer *composer, gh_accumulation *spare)
{
    const gh_shot *shot = composer->shot;
    gh_replay_inputs replay = gh_replay_inputs_of(shot, &composer->state, composer->bvh);
    if (shot->accumulation && gh_accumulation_is_at(shot->accumulation, &replay, shot->moment.seconds))
        return shot->accumulation;
    return gh_accumulation_replay(spare, &replay, shot->moment.seconds, composer->pool, composer->simd) ? spare : NULL;
}

bool gh_begin_weather(gh_composer *composer, gh_accumulation *spare)
{
    if (composer->effects & GH_ACCUMULATING) {
        composer->accumulation = accumulate(composer, spare);
        if (!composer->accumulation)
            return false;
    }
    gh_set_scene_in_motion(composer);
    return true;
}

vec3s gh_wind_on(const gh_composer *composer, const gh_emitter *emitter)
{
    double speed = -emitter->velocity.vector.z;
    if (!gh_has_effect(composer, GH_EFFECT_SHELTER) || !composer->accumulation || !emitter->precipitation ||
        emitter->wind <= 0 || speed <= 0)
        return composer->state.wind;
    /* Presets fall at speeds chosen for their looks; this gives them the map's slant, and the gusts on top of it. */
    vec2s lean = composer->accumulation->shelter.lean;
    vec3s slanting = glms_vec3_sub(gh_vec3(-lean.x * speed, -lean.y * speed, 0), emitter->drift.vector);
    return glms_vec3_add(gh_scaled(slanting, 1 / emitter->wind),
                         glms_vec3_sub(composer->state.wind, composer->state.weather.wind));
}

bool gh_is_sheltered(const gh_composer *composer, vec3s point)
{
    return composer->accumulation && gh_has_effect(composer, GH_EFFECT_SHELTER) &&
           gh_openness(&composer->accumulation->shelter, point, 0) < 0.5;
}

float gh_snow_overhead(const gh_composer *composer)
{
    double depth = composer->accumulation && composer->accumulation->ring.grid.size
                       ? composer->accumulation->levels.snow_depth
                       : 0;
    return (float)gh_min(1.2 * depth, depth + 0.04);
}

vec4s gh_snow_over_decals(const gh_composer *composer)
{
    if (!composer->accumulation || !gh_has_effect(composer, GH_EFFECT_SNOW))
        return glms_vec4_zero();
    /* Pools are made to show on dark roads, and would burn out on white. */
    return glms_vec4(gh_scaled(gh_snow_surface(composer).color, 0.4),
                     (float)gh_min(composer->accumulation->levels.snow_depth / GH_COATING_DEPTH, 1));
}

void gh_build_lying_snow(gh_composer *composer)
{
    if (composer->accumulation && gh_has_effect(composer, GH_EFFECT_SNOW)) {
        gh_build_deep_snow(composer);
        gh_build_snow_caps(composer);
    }
}
