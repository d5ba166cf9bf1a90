/* Lambert's diffuse reflection, with a simple gloss. */
#include "ref/shade/kernel/models/model.h"

#include "ref/shade/kernel/weathering.h"

/* A reflection of the horizon that grows towards grazing angles, and a highlight from the sun. */
static void add_gloss(gh_tile_work *work)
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

void STAGE(gh_shade_lambert)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    gh_batch *batch = &work->batch;
    gh_water water[BATCH];
    real3 light[BATCH];
    bool weathered = gh_is_weathered(frame, batch->surface);
    if (weathered)
        STAGE(gh_weather_albedo)(work, water);
    STAGE(gh_gather_light)(work, light);
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_mul(batch->color[i], light[i]);
    if (batch->surface->gloss > 0)
        add_gloss(work);
    if (weathered)
        STAGE(gh_reflect_in_water)(work, water);
}
