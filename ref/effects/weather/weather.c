/* Where the weather's effects on surfaces join a frame. */
#include "ref/effects/weather/weather.h"

#include "ref/effects/accumulation/shot_accumulation.h"

enum { NEEDS_ACCUMULATION = GH_EFFECT_SHELTER | GH_EFFECT_WET | GH_EFFECT_SNOW };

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

void gh_begin_weather(gh_builder *builder, gh_accumulation *spare)
{
    const gh_shot *shot = builder->shot;
    builder->effects = builder->state.moment.viewer.no_weather || builder->state.slot.indoor ? 0 : shot->effects;
    builder->bvh = &shot->scene->bvh;
    gh_bvh *own = builder->effects && !builder->bvh->nodes.count ? GH_NEW(builder->arena, gh_bvh, 1) : NULL;
    if (own) {
        gh_gather_bvh(shot->scene, builder->arena, own);
        builder->bvh = own;
    }
    if (builder->effects & NEEDS_ACCUMULATION && !builder->arena->exhausted) {
        gh_replay_inputs replay = gh_replay_inputs_of(shot, &builder->state, builder->bvh);
        double seconds = shot->moment.seconds;
        if (shot->accumulation && gh_accumulation_is_at(shot->accumulation, &replay, seconds))
            builder->accumulation = shot->accumulation;
        else if (gh_accumulation_replay(spare, &replay, seconds, builder->pool))
            builder->accumulation = spare;
        else
            builder->arena->exhausted = true;
    }
    gh_set_scene_in_motion(builder);
}

vec3s gh_wind_on(const gh_builder *builder, const gh_emitter *emitter)
{
    double speed = -emitter->velocity.vector.z;
    if (!gh_has_effect(builder, GH_EFFECT_SHELTER) || !builder->accumulation || !emitter->precipitation ||
        emitter->wind <= 0 || speed <= 0)
        return builder->state.wind;
    /* Presets fall at speeds chosen for their looks; this gives them the map's slant, and the gusts on top of it. */
    vec2s lean = builder->accumulation->shelter.lean;
    vec3s slanting = glms_vec3_sub(gh_vec3(-lean.x * speed, -lean.y * speed, 0), emitter->drift.vector);
    return glms_vec3_add(gh_scaled(slanting, 1 / emitter->wind),
                         glms_vec3_sub(builder->state.wind, builder->state.weather.wind));
}

bool gh_is_sheltered(const gh_builder *builder, vec3s point)
{
    return builder->accumulation && gh_has_effect(builder, GH_EFFECT_SHELTER) &&
           gh_openness(&builder->accumulation->shelter, point, 0) < 0.5;
}

float gh_snow_overhead(const gh_builder *builder)
{
    double depth =
        builder->accumulation && builder->accumulation->ring.grid.size ? builder->accumulation->levels.snow_depth : 0;
    return (float)gh_min(1.2 * depth, depth + 0.04);
}

vec3s gh_under_snow(const gh_builder *builder, vec3s albedo)
{
    if (!builder->accumulation || !gh_has_effect(builder, GH_EFFECT_SNOW) ||
        builder->accumulation->levels.snow_depth <= 0)
        return albedo;
    /* Pools are made to show on dark roads, and would burn out on white. */
    return gh_between(albedo, gh_scaled(gh_snow_surface(builder).color, 0.4),
                      gh_min(builder->accumulation->levels.snow_depth / GH_COATING_DEPTH, 1));
}

void gh_build_lying_snow(gh_builder *builder)
{
    if (builder->accumulation && gh_has_effect(builder, GH_EFFECT_SNOW)) {
        gh_build_deep_snow(builder);
        gh_build_snow_caps(builder);
    }
}
