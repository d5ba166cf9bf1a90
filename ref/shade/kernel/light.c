/* Ambient light, the sun, point lights and spotlights. */
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/falloff.h"

/* A fragment out of range gains exactly 0, so skipping a vector of them cannot tell one width from another. */
static void add_point_light(const gh_batch *batch, const gh_light *source, vec3s eye, real3 *light)
{
    real3 position = real3_constant(glms_vec3_sub(source->position, eye)), color = real3_constant(source->color);
    real3 backwards = real3_constant(glms_vec3_negate(source->direction));
    float per_range_squared = 1 / (source->range * source->range), falloff = source->falloff;
    float cone_outer = source->cos_outer, cone_width = source->cos_inner - source->cos_outer;
    for (int i = 0, count = batch->count; i < count; i++) {
        real3 offset = real3_sub(position, batch->position[i]);
        real distance_squared = real3_length_squared(offset);
        real window = light_window(distance_squared, per_range_squared);
        if (!real_any_positive(window))
            continue;
        real inverse_distance = real_div(real_constant(1), real_sqrt(real_at_least(distance_squared, 1e-20f)));
        real facing = real_clamp(real_mul(real3_dot(batch->normal[i], offset), inverse_distance), 0, 1);
        real gain = real_mul(real_mul(facing, window), light_attenuation(inverse_distance, falloff));
        if (cone_width > 0) {
            real cosine = real_mul(real3_dot(backwards, offset), inverse_distance);
            gain = real_mul(gain,
                            real_square(real_clamp(real_times(real_plus(cosine, -cone_outer), 1 / cone_width), 0, 1)));
        }
        light[i] = real3_add(light[i], real3_scale(color, gain));
    }
}

GH_INLINE real3 sunlight(const gh_lighting *lighting)
{
    return real3_constant(gh_scaled(lighting->sun_color, lighting->sun_brightness));
}

void STAGE(gh_gather_light)(const gh_tile_work *work, real3 *light)
{
    const gh_frame *frame = work->job->frame;
    const gh_batch *batch = &work->batch;
    real3 ambient = real3_constant(gh_scaled(frame->lighting.ambient_color, frame->lighting.ambient_brightness));
    real3 sun = sunlight(&frame->lighting), to_sun = real3_constant(work->job->to_sun);
    for (int i = 0, count = batch->count; i < count; i++)
        light[i] = real3_add(ambient, real3_scale(sun, real_at_least(real3_dot(batch->normal[i], to_sun), 0)));
    for (size_t i = 0; i < work->light_count; i++)
        if (batch->surface->actor || !work->lights[i]->actors_only)
            add_point_light(batch, work->lights[i], frame->eye.position, light);
}

/* A reflection of the horizon that grows towards grazing angles, and a highlight from the sun. */
void STAGE(gh_add_gloss)(gh_tile_work *work)
{
    const gh_lighting *lighting = &work->job->frame->lighting;
    gh_batch *batch = &work->batch;
    real3 horizon = real3_constant(lighting->fog.color), sun = sunlight(lighting),
          to_sun = real3_constant(work->job->to_sun);
    real gloss = real_constant(batch->surface->gloss);
    for (int i = 0, count = batch->count; i < count; i++) {
        real3 away = real3_unit(batch->position[i]), normal = batch->normal[i];
        real grazing = real_clamp(real_plus(real3_dot(normal, away), 1), 0, 1);
        real sheen = real_plus(real_times(real_mul(real_square(grazing), grazing), 0.8f), 0.2f);
        real highlight = real_clamp(real3_dot(normal, real3_unit(real3_sub(to_sun, away))), 0.5f, 1);
        for (int doubling = 0; doubling < 6; doubling++)
            highlight = real_square(highlight);
        highlight = real_mul(highlight, real_clamp(real_times(real3_dot(normal, to_sun), 4), 0, 1));
        real3 reflected = real3_add(real3_scale(horizon, sheen), real3_scale(sun, highlight));
        batch->color[i] = real3_add(batch->color[i], real3_scale(reflected, gloss));
    }
}
