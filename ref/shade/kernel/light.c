/* Ambient light, the sun, the other lights, and their shadows. */
#include "ref/shade/kernel/light.h"

#include "ref/shade/kernel/cubes.h"
#include "ref/shade/kernel/falloff.h"
#include "ref/shade/kernel/shadow.h"

/* A fragment out of range gains exactly 0, so skipping a vector of them cannot tell one width from another. */
static void add_point_light(const gh_tile_work *work, const gh_light *source, real3 *light)
{
    const gh_batch *batch = &work->batch;
    const gh_shadow *shadow = gh_shadow_numbered(work->job->frame, source->shadow);
    real3 position = real3_constant(glms_vec3_sub(source->position, work->job->frame->eye.position));
    real3 color = real3_constant(source->color), backwards = real3_constant(glms_vec3_negate(source->direction));
    falloff_terms terms = falloff_terms_of(source, &work->job->frame->conventions);
    real gains[BATCH], unshadowed[BATCH];
    for (int i = 0, count = batch->count; i < count; i++) {
        if (shadow)
            gains[i] = real_constant(0);
        real3 offset = real3_sub(position, batch->position[i]);
        real distance_squared = real3_length_squared(offset);
        real window = light_fade(&terms, distance_squared);
        if (!real_any_positive(window))
            continue;
        real inverse_distance = real_div(real_constant(1), real_sqrt(real_at_least(distance_squared, 1e-20f)));
        real facing = real_clamp(real_mul(real3_dot(batch->normal[i], offset), inverse_distance), 0, 1);
        real gain = real_mul(real_mul(facing, window), light_attenuation(&terms, inverse_distance));
        if (terms.is_spot)
            gain = real_mul(gain, light_cone(&terms, real_mul(real3_dot(backwards, offset), inverse_distance)));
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

static void arrive_from_point(const gh_tile_work *work, const gh_light *light, const real3 *normals, gh_arrival *out)
{
    real3 position = real3_constant(glms_vec3_sub(light->position, work->job->frame->eye.position));
    real3 backwards = real3_constant(glms_vec3_negate(light->direction));
    falloff_terms terms = falloff_terms_of(light, &work->job->frame->conventions);
    for (int i = 0, count = work->batch.count; i < count; i++) {
        real3 offset = real3_sub(position, work->batch.position[i]);
        real distance_squared = real3_length_squared(offset);
        out->facing[i] = out->strength[i] = light_fade(&terms, distance_squared);
        if (!real_any_positive(out->strength[i]))
            continue;
        real inverse_distance = real_div(real_constant(1), real_sqrt(real_at_least(distance_squared, 1e-20f)));
        out->to_light[i] = BOUNDING ? real3_unit(offset) : real3_scale(offset, inverse_distance);
        out->facing[i] = real_clamp(real3_dot(normals[i], out->to_light[i]), 0, 1);
        out->strength[i] = real_mul(out->strength[i], light_attenuation(&terms, inverse_distance));
        if (terms.is_spot)
            out->strength[i] = real_mul(out->strength[i], light_cone(&terms, real3_dot(backwards, out->to_light[i])));
    }
}

void STAGE(gh_find_arrival)(const gh_tile_work *work, const gh_light *light, const real3 *normals, gh_arrival *out)
{
    int count = work->batch.count;
    if (light->kind == GH_LIGHT_POINT)
        arrive_from_point(work, light, normals, out);
    for (int i = 0; i < count && light->kind != GH_LIGHT_POINT; i++) {
        out->to_light[i] = real3_constant(glms_vec3_negate(light->direction));
        out->facing[i] = real_clamp(real3_dot(normals[i], out->to_light[i]), 0, 1);
        out->strength[i] = real_constant(1);
    }
    const gh_shadow *shadow = gh_shadow_numbered(work->job->frame, light->shadow);
    if (!shadow || count < 1)
        return;
    real gains[BATCH], unshadowed[BATCH];
    for (int i = 0; i < count; i++)
        gains[i] = real_mul(out->strength[i], out->facing[i]);
    STAGE(gh_unshadowed)(work, shadow, gains, unshadowed);
    for (int i = 0; i < count; i++)
        out->strength[i] = real_mul(out->strength[i], unshadowed[i]);
}

static void add_distant_light(const gh_tile_work *work, const gh_light *source, real3 *light)
{
    const gh_batch *batch = &work->batch;
    if (source->kind == GH_LIGHT_HEMISPHERIC) {
        for (int i = 0; i < batch->count; i++)
            light[i] = real3_add(light[i], hemisphere_light(source, batch->normal[i]));
        return;
    }
    gh_arrival arrival;
    STAGE(gh_find_arrival)(work, source, batch->normal, &arrival);
    for (int i = 0; i < batch->count; i++)
        light[i] = real3_add(
            light[i], real3_scale(real3_constant(source->color), real_mul(arrival.strength[i], arrival.facing[i])));
}

static void add_environment(const gh_tile_work *work, real3 *light)
{
    real3 irradiance[BATCH];
    STAGE(gh_read_irradiance)(work, work->batch.normal, irradiance);
    for (int i = 0; i < work->batch.count; i++)
        light[i] = real3_add(light[i], irradiance[i]);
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
    for (size_t i = 0; i < work->light_count; i++) {
        const gh_light *source = work->lights[i];
        if (!gh_light_falls_on(source, batch->surface))
            continue;
        if (source->kind == GH_LIGHT_POINT)
            add_point_light(work, source, light);
        else
            add_distant_light(work, source, light);
    }
    if (work->job->environment.filtered && !frame->environment.reflections_only)
        add_environment(work, light);
}
