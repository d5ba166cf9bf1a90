/* Bounded fragments into the canvas: each may or may not be there, and each write may be rounded.
 *
 * Rounding never reverses an order, so rounding an interval's ends bounds it closely, however many layers pile up. */
#define GH_BOUNDS
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/target.h"

#define ANY_BRIGHTNESS 1e6f

/* A half float's step, as a share of its value. */
#define HALF_FLOAT_STEP (1.0f / 1024)

/* For x from 0 to 1: itself, or a level near it. */
GH_INLINE real maybe_rounded(real x, float reach)
{
    return (real){vf_min(x.low, vf_round(x.low * 255 - (reach - 0.5f)) * (1.0f / 255)),
                  vf_max(x.high, vf_round(x.high * 255 + (reach - 0.5f)) * (1.0f / 255))};
}

GH_INLINE vf rounded_apart(vf stored, vf color, vf alpha)
{
    return (vf_round(color * alpha * 255) + vf_round(stored * (1 - alpha) * 255)) * (1.0f / 255);
}

/* A fixed-point blender takes 8-bit operands, and may round its products apart. */
GH_INLINE real written_in_8_bits(real stored, real color, real alpha, gh_blend blend, const gh_precision *precision)
{
    real result = gh_blended(stored, color, alpha, blend, real_constant(1));
    if (blend == GH_BLEND_ALPHA) {
        vf loss = vf_min(alpha.high * 255, vf_splat(1)) * vf_min((1 - alpha.low) * 255, vf_splat(1));
        result.low -= loss * (precision->blend_floor / 255);
        result.high = vf_max(result.high, vf_max(rounded_apart(stored.high, color.high, alpha.low),
                                                 rounded_apart(stored.high, color.high, alpha.high)));
    }
    return maybe_rounded(real_known_within(result, 0, 1), precision->rounding);
}

/* It may be cut off, not rounded. */
GH_INLINE real written_as_float(real stored, real color, real alpha, gh_blend blend)
{
    const float step = HALF_FLOAT_STEP;
    real result = gh_blended(stored, color, alpha, blend, real_constant(FLT_MAX));
    vf change = vf_max(vf_abs(result.low - stored.low), vf_abs(result.high - stored.high));
    return (real){result.low - vf_min(result.low * step, change),
                  result.high + vf_min(result.high * (step / 2), change)};
}

/* The blender may take its operands in the target's format too. */
static real written_coarsely(const gh_tile_work *work, int channel, real stored, real color, real alpha, gh_blend blend)
{
    const gh_frame *frame = work->job->frame;
    float rounding = work->precision->rounding;
    if (blend != GH_BLEND_OPAQUE)
        color = maybe_stored_in(frame->conventions.target, channel, color, rounding);
    real result = gh_blended(stored, color, alpha, blend, real_constant(gh_target_stops_at_one(frame) ? 1 : FLT_MAX));
    return maybe_stored_in(frame->conventions.target, channel, result, rounding);
}

GH_INLINE vf brightness(const real3 *color)
{
    return color->c[0].high + color->c[1].high + color->c[2].high;
}

/* The owner is whatever gives the pixel most. A base counts for less than what is laid over it, which is rarer. */
GH_INLINE void note_owner(gh_tile_work *work, int i, gh_blend blend)
{
    const gh_conservative_packet *packet = &work->batch.packets[i];
    vf part = brightness(&work->batch.color[i]), *held = &work->owners_part[packet->vector];
    vi takes = vi_mask(packet->pixels);
    if (blend == GH_BLEND_OPAQUE) {
        part *= 0.2f;
    } else {
        if (blend == GH_BLEND_ALPHA)
            part = vf_abs(part - brightness(&work->canvas.color[0][packet->vector]));
        part *= work->batch.alpha[i].high;
        takes &= part > *held;
    }
    *held = vf_select(takes, part, *held);
    work->owner[packet->vector] = vi_select(takes, vi_splat((int32_t)packet->item), work->owner[packet->vector]);
}

static void begin_if_covered(gh_tile_work *work, unsigned vector)
{
    work->has_if_covered[vector] = true;
    if (work->tile.target.samples > 1)
        gh_split_samples(&work->canvas, vector);
    for (int sample = 0; sample < work->tile.target.samples; sample++)
        work->if_covered[sample][vector] = (real3){{real_empty(), real_empty(), real_empty()}};
}

GH_INLINE void store(real *stored, real written, vi outer, vi inner)
{
    *stored = real_select(inner, written, real_select(outer, real_hull(*stored, written), *stored));
}

GH_INLINE void blend_all(gh_tile_work *work, gh_blend blend, bool linear)
{
    const gh_batch *batch = &work->batch;
    gh_canvas *canvas = &work->canvas;
    bool coarse = has_coarse_target(work->job->frame);
    for (int i = 0; i < batch->count; i++) {
        const gh_conservative_packet *packet = &batch->packets[i];
        note_owner(work, i, blend);
        real3 color = batch->color[i];
        real alpha = real_known_within(batch->alpha[i], 0, 1);
        if (!linear && blend != GH_BLEND_OPAQUE) {
            alpha = maybe_rounded(alpha, work->precision->rounding);
            for (int c = 0; c < 3; c++)
                color.c[c] = maybe_rounded(color.c[c], work->precision->rounding);
        }
        unsigned vector = packet->vector;
        bool has_seams = work->seamed && work->tile.seams.is_open[vector];
        if (has_seams && !work->has_if_covered[vector])
            begin_if_covered(work, vector);
        if (!packet->whole_pixels)
            gh_split_samples(canvas, vector);
        for (int sample = 0; sample < (canvas->split[vector] ? canvas->samples : 1); sample++) {
            vi outer = vi_mask(packet->samples[sample]), inner = vi_mask(packet->inner[sample]);
            real3 *if_covered = &work->if_covered[sample][vector];
            /* A sample counts fragments from the first that joined its seam, whenever the vector's seams were opened.
             */
            vi counts =
                has_seams ? vi_mask(packet->joined[sample]) | (if_covered->c[0].low <= if_covered->c[0].high) : (vi){0};
            for (int c = 0; c < 3; c++) {
                real *stored = &canvas->color[sample][vector].c[c];
                real written = coarse   ? written_coarsely(work, c, *stored, color.c[c], alpha, blend)
                               : linear ? written_as_float(*stored, color.c[c], alpha, blend)
                                        : written_in_8_bits(*stored, color.c[c], alpha, blend, work->precision);
                store(stored, written, outer, inner);
                if (has_seams)
                    store(&if_covered->c[c], written, outer & counts, inner & counts);
            }
        }
    }
}

static void cut_holes_and_claim(gh_tile_work *work)
{
    gh_batch *batch = &work->batch;
    /* A hole's edge is a threshold, so even the mean bounds must allow for the texel's rounding. */
    float cutoff = batch->surface->cutoff, error_range = cutoff > 0 ? 1.0f / 255 : 0;
    for (int i = 0; i < batch->count; i++) {
        gh_conservative_packet *packet = &batch->packets[i];
        unsigned maybe = ~vi_signs(batch->alpha[i].high < cutoff - error_range),
                 surely = ~vi_signs(batch->alpha[i].low < (float)gh_min(cutoff + error_range, 1));
        packet->pixels &= (uint16_t)maybe;
        for (int sample = 0; sample < work->tile.target.samples; sample++) {
            if (work->tile.seams.is_open[packet->vector])
                gh_seam_puncture(&work->tile.seams.at[sample][packet->vector],
                                 vi_mask(packet->samples[sample] & ~surely));
            packet->samples[sample] &= (uint16_t)maybe;
            packet->inner[sample] &= (uint16_t)surely;
        }
    }
    KERNEL(gh_conservative_write_depth)(&work->tile, batch->claimant, batch->packets, batch->count);
}

static void allow_any_color(gh_tile_work *work)
{
    real any = {vf_splat(0), vf_splat(work->job->frame->linear ? ANY_BRIGHTNESS : 1)};
    for (int i = 0; i < work->batch.count; i++) {
        work->batch.color[i] = (real3){{any, any, any}};
        work->batch.alpha[i] = (real){vf_splat(0), vf_splat(1)};
    }
}

/* Each of a shader's operations may be off by a step. Its result is near a product of its inputs, so the errors add up
 * as shares of it. */
static void allow_arithmetic(gh_tile_work *work)
{
    real factor = real_around(vf_splat(1), vf_splat(work->precision->arithmetic));
    for (int i = 0; i < work->batch.count; i++) {
        work->batch.color[i] = real3_scale(work->batch.color[i], factor);
        work->batch.alpha[i] =
            real_select(work->batch.alpha[i].low < 1, real_mul(work->batch.alpha[i], factor), work->batch.alpha[i]);
    }
}

void STAGE(gh_blend_batch)(gh_tile_work *work)
{
    gh_blend blend = work->batch.surface->blend;
    if (work->precision->arithmetic > 0)
        allow_arithmetic(work);
    if (work->batch.claimant)
        cut_holes_and_claim(work);
    if (work->precision->any_layers >> work->batch.source->draw->layer & 1)
        allow_any_color(work);
    if (work->job->frame->linear)
        blend_all(work, blend, true);
    else
        blend_all(work, blend, false);
}
