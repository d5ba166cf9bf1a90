/* Ambient light, the sun, point lights and spotlights, and their shadows. */
#include "ref/shade/kernel/light.h"

#include "ref/shade/kernel/falloff.h"
#include "ref/shade/kernel/shadow.h"

GH_INLINE real cone_share(real t, gh_cone cone)
{
    return cone == GH_CONE_SQUARED ? real_square(t) : cone == GH_CONE_SMOOTH ? real_smoothstep(t) : t;
}

/* A fragment out of range gains exactly 0, so skipping a vector of them cannot tell one width from another. */
static void add_point_light(const gh_tile_work *work, const gh_light *source, real3 *light)
{
    const gh_batch *batch = &work->batch;
    const gh_shadow *shadow = gh_shadow_numbered(work->job->frame, source->shadow);
    real3 position = real3_constant(glms_vec3_sub(source->position, work->job->frame->eye.position));
    real3 color = real3_constant(source->color), backwards = real3_constant(glms_vec3_negate(source->direction));
    float range_squared = source->range * source->range, per_range_squared = 1 / range_squared;
    bool hard_range = work->job->frame->conventions.hard_range, spot = source->cos_inner > source->cos_outer;
    gh_cone cone = work->job->frame->conventions.cone;
    float falloff = source->falloff, cone_outer = source->cos_outer;
    float cone_width = (cone == GH_CONE_RIM ? 1 : source->cos_inner) - cone_outer;
    real gains[BATCH], unshadowed[BATCH];
    for (int i = 0, count = batch->count; i < count; i++) {
        if (shadow)
            gains[i] = real_constant(0);
        real3 offset = real3_sub(position, batch->position[i]);
        real distance_squared = real3_length_squared(offset);
        real window = hard_range ? real_if_above(distance_squared, range_squared, real_constant(0), real_constant(1))
                                 : light_window(distance_squared, per_range_squared);
        if (!real_any_positive(window))
            continue;
        real inverse_distance = real_div(real_constant(1), real_sqrt(real_at_least(distance_squared, 1e-20f)));
        real facing = real_clamp(real_mul(real3_dot(batch->normal[i], offset), inverse_distance), 0, 1);
        real gain = real_mul(real_mul(facing, window), light_attenuation(inverse_distance, falloff));
        if (spot) {
            real cosine = real_mul(real3_dot(backwards, offset), inverse_distance);
            real t = real_clamp(real_times(real_plus(cosine, -cone_outer), 1 / cone_width), 0, 1);
            gain = real_mul(gain, cone_share(t, cone));
        }
        if (shadow)
            gains[i] = gain;
        else
            light[i] = real3_add(light[i], real3_scale(color, gain));
    }
    if (shadow)
        STAGE(gh_unshadowed)(work, shadow, gains, unshadowed);
    for (int i = 0; i < batch->count && shadow; i++)
        light[i] = real3_add(light[i], real3_scale(color, real_mul(gains[i], unshadowed[i])));
}

void STAGE(gh_gather_light)(gh_tile_work *work, real3 *light)
{
    const gh_frame *frame = work->job->frame;
    const gh_shadow *shadow = gh_shadow_numbered(frame, frame->sun_shadow);
    gh_batch *batch = &work->batch;
    real3 ambient = real3_constant(ambient_light(&frame->lighting));
    real3 sun = sunlight(&frame->lighting), to_sun = real3_constant(work->job->to_sun);
    for (int i = 0, count = batch->count; i < count && !shadow; i++)
        light[i] = real3_add(ambient, real3_scale(sun, real_at_least(real3_dot(batch->normal[i], to_sun), 0)));
    if (shadow) {
        real facing[BATCH];
        for (int i = 0, count = batch->count; i < count; i++)
            facing[i] = real_at_least(real3_dot(batch->normal[i], to_sun), 0);
        STAGE(gh_unshadowed)(work, shadow, facing, batch->sunlit);
        for (int i = 0, count = batch->count; i < count; i++)
            light[i] = real3_add(ambient, real3_scale(sun, real_mul(facing[i], batch->sunlit[i])));
    }
    for (size_t i = 0; i < work->light_count; i++)
        if (!(batch->surface->actor ? work->lights[i]->stage_only : work->lights[i]->actors_only))
            add_point_light(work, work->lights[i], light);
}
