/* Shaded fragments into the canvas. */
#include "ref/shade/kernel/fragments.h"

GH_INLINE void blend_lanes(real3 *stored, real3 color, real alpha, unsigned lanes, gh_blend blend, real ceiling)
{
    vi mask = vi_mask(lanes);
    for (int c = 0; c < 3; c++) {
        real result = color.c[c];
        if (blend == GH_BLEND_ALPHA)
            result = real_mix(stored->c[c], result, alpha);
        if (blend == GH_BLEND_ADD)
            result = real_min(real_add(stored->c[c], real_mul(result, alpha)), ceiling);
        stored->c[c] = real_select(mask, result, stored->c[c]);
    }
}

GH_INLINE void blend_all(gh_tile_work *work, gh_blend blend)
{
    const gh_batch *batch = &work->batch;
    gh_canvas *canvas = &work->canvas;
    real ceiling = real_constant(work->job->frame->linear ? FLT_MAX : 1);
    for (int i = 0, count = batch->count; i < count; i++) {
        const gh_packet *packet = &batch->packets[i];
        unsigned v = packet->vector;
        if (packet->whole_pixels && !canvas->split[v]) {
            blend_lanes(&canvas->color[0][v], batch->color[i], batch->alpha[i], packet->pixels, blend, ceiling);
            continue;
        }
        for (int sample = 1; sample < GH_MAX_SAMPLES && !canvas->split[v]; sample++)
            canvas->color[sample][v] = canvas->color[0][v];
        canvas->split[v] = true;
        for (int sample = 0; sample < GH_MAX_SAMPLES; sample++)
            blend_lanes(&canvas->color[sample][v], batch->color[i], batch->alpha[i], packet->samples[sample], blend,
                        ceiling);
    }
}

void KERNEL(gh_blend_batch)(gh_tile_work *work)
{
    gh_blend blend = work->batch.surface->blend;
    if (blend == GH_BLEND_OPAQUE)
        blend_all(work, GH_BLEND_OPAQUE);
    else if (blend == GH_BLEND_ALPHA)
        blend_all(work, GH_BLEND_ALPHA);
    else
        blend_all(work, GH_BLEND_ADD);
}
