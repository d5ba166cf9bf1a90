/* Ambient light, the sun, point lights and spotlights, and their shadows. */
#include "ref/shade/kernel/fragments.h"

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
    bool hard_range = batch->source->quirks->hard_range, spot = source->cos_inner > source->cos_outer;
    gh_cone cone = batch->source->quirks->cone;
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

GH_INLINE real3 sunlight(const gh_lighting *lighting)
{
    return real3_constant(gh_scaled(lighting->sun_color, lighting->sun_brightness));
}

GH_INLINE vec3s ambient_light(const gh_lighting *lighting)
{
    return gh_scaled(lighting->ambient_color, lighting->ambient_brightness);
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

void STAGE(gh_catch_shadows)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    const gh_shadow *sun = gh_shadow_numbered(frame, frame->sun_shadow);
    gh_batch *batch = &work->batch;
    real lit[BATCH], window[BATCH], unshadowed[BATCH];
    for (int i = 0; i < BATCH; i++)
        lit[i] = window[i] = real_constant(1);
    if (sun)
        STAGE(gh_unshadowed)(work, sun, window, lit);
    for (size_t k = 0; k < work->light_count; k++) {
        const gh_light *source = work->lights[k];
        const gh_shadow *shadow = gh_shadow_numbered(frame, source->shadow);
        if (!shadow)
            continue;
        real3 position = real3_constant(glms_vec3_sub(source->position, frame->eye.position));
        for (int i = 0; i < batch->count; i++)
            window[i] = light_window(real3_length_squared(real3_sub(position, batch->position[i])),
                                     1 / (source->range * source->range));
        STAGE(gh_unshadowed)(work, shadow, window, unshadowed);
        for (int i = 0; i < batch->count; i++)
            lit[i] = real_mul(lit[i], real_one_minus(real_mul(window[i], real_one_minus(unshadowed[i]))));
    }
    const real3 white = real3_constant(glms_vec3_one());
    real3 darkest = real3_constant(glms_vec3_minv(ambient_light(&frame->lighting), glms_vec3_one()));
    for (int i = 0; i < batch->count; i++)
        batch->color[i] = real3_mul(batch->color[i], real3_mix(white, darkest, real_one_minus(lit[i])));
}

/* A reflection of the horizon that grows towards grazing angles, and a highlight from the sun. */
void STAGE(gh_add_gloss)(gh_tile_work *work)
{
    const gh_lighting *lighting = &work->job->frame->lighting;
    gh_batch *batch = &work->batch;
    real3 horizon = real3_constant(lighting->fog.color), sun = sunlight(lighting),
          to_sun = real3_constant(work->job->to_sun);
    real gloss = real_constant(batch->surface->gloss);
    bool shadowed = gh_shadow_numbered(work->job->frame, work->job->frame->sun_shadow);
    for (int i = 0, count = batch->count; i < count; i++) {
        real3 away = real3_unit(batch->position[i]), normal = batch->normal[i];
        real grazing = real_clamp(real_plus(real3_dot(normal, away), 1), 0, 1);
        real sheen = real_plus(real_times(real_mul(real_square(grazing), grazing), 0.8f), 0.2f);
        real highlight = real_clamp(real3_dot(normal, real3_unit(real3_sub(to_sun, away))), 0.5f, 1);
        for (int doubling = 0; doubling < 6; doubling++)
            highlight = real_square(highlight);
        highlight = real_mul(highlight, real_clamp(real_times(real3_dot(normal, to_sun), 4), 0, 1));
        if (shadowed)
            highlight = real_mul(highlight, batch->sunlit[i]);
        real3 reflected = real3_add(real3_scale(horizon, sheen), real3_scale(sun, highlight));
        batch->color[i] = real3_add(batch->color[i], real3_scale(reflected, gloss));
    }
}
