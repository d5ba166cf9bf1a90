/* Shaded fragments into the canvas. */
#include "ref/shade/kernel/fragments.h"

GH_INLINE void blend_lanes(real3 *stored, real3 color, real alpha, unsigned lanes, gh_blend blend, real ceiling)
{
    vi mask = vi_mask(lanes);
    for (int c = 0; c < 3; c++)
        stored->c[c] = real_select(mask, gh_blended(stored->c[c], color.c[c], alpha, blend, ceiling), stored->c[c]);
}

GH_INLINE void blend_all(gh_tile_work *work, gh_blend blend)
{
    const gh_batch *batch = &work->batch;
    gh_canvas *canvas = &work->canvas;
    real ceiling = real_constant(gh_target_stops_at_one(work->job->frame) ? 1 : FLT_MAX);
    for (int i = 0, count = batch->count; i < count; i++) {
        const gh_packet *packet = &batch->packets[i];
        unsigned v = packet->vector;
        if (packet->whole_pixels && !canvas->split[v]) {
            blend_lanes(&canvas->color[0][v], batch->color[i], batch->alpha[i], packet->pixels, blend, ceiling);
            continue;
        }
        gh_split_samples(canvas, v);
        for (int sample = 0; sample < canvas->samples; sample++)
            blend_lanes(&canvas->color[sample][v], batch->color[i], batch->alpha[i], packet->samples[sample], blend,
                        ceiling);
    }
}

static void cut_holes_and_claim(gh_tile_work *work)
{
    gh_batch *batch = &work->batch;
    for (int i = 0; i < batch->count; i++) {
        gh_packet *packet = &batch->packets[i];
        unsigned kept = ~vi_signs(batch->alpha[i].value < batch->surface->cutoff);
        packet->pixels &= (uint16_t)kept;
        for (int sample = 0; sample < work->tile.target.samples; sample++)
            packet->samples[sample] &= (uint16_t)kept;
    }
    KERNEL(gh_tile_claim)(&work->tile, batch->claimant, batch->packets, batch->count);
}

void STAGE(gh_blend_batch)(gh_tile_work *work)
{
    gh_blend blend = work->batch.surface->blend;
    if (work->batch.claimant)
        cut_holes_and_claim(work);
    if (blend == GH_BLEND_OPAQUE)
        blend_all(work, GH_BLEND_OPAQUE);
    else if (blend == GH_BLEND_ALPHA)
        blend_all(work, GH_BLEND_ALPHA);
    else
        blend_all(work, GH_BLEND_ADD);
}
