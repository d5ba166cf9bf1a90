/* A shadow catcher: an unlit surface, as of a baked stage, that darkens where shadows fall on it. */
#include "ref/shade/kernel/models/model.h"

#include "ref/shade/kernel/falloff.h"
#include "ref/shade/kernel/shadow.h"

void STAGE(gh_shade_catcher)(gh_tile_work *work)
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
            window[i] = source->kind != GH_LIGHT_POINT
                            ? real_constant(1)
                            : light_window(real3_length_squared(real3_sub(position, batch->position[i])),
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
