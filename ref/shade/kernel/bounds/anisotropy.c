/* The texels that an anisotropic filter could return. */
#define GH_BOUNDS
#include "ref/shade/kernel/bounds/taps.h"

/* Of an anisotropic filter, in pixels. SwiftShader's taps span one, and Mesa's Gaussian is cut off at two. */
#define SHORTEST_SPAN 0.6f
#define LONGEST_SPAN 1.6f
#define HIGHEST_DEGREE 16
/* Mesa weighs whole texels inside an ellipse, which is as if the lookup were this many texels aside. Where a side is
 * not a power of two, it may also round to the texel before. */
#define UNEVEN_WEIGHTS 0.25f

/* APIs leave the anisotropic filter open, but each is a weighted mean along the pixel's longer step that is symmetric
 * and falls off. Any such mean is a mix of plain means over centred spans, so it lies in their hull. This takes in the
 * spans from SHORTEST_SPAN to LONGEST_SPAN steps, each `width` texels wide. */
static void tap_spans(const gh_batch *batch, const gh_texture *texture, const vf *width, const gh_texels *exact,
                      deviations *out)
{
    gh_lookups moved;
    gh_texels sum[BATCH], tapped[2][BATCH];
    vf spacing[BATCH], closest = vf_splat(1);
    for (int i = 0; i < batch->count; i++) {
        vf own = batch->lookups.footprint[i];
        moved.footprint[i] = vf_select(own > 0, width[i] * width[i], own);
        spacing[i] = vf_clamp(0.7f * vf_max(width[i], vf_splat(1)) / vf_sqrt(own), 1 / 32.0f, 0.5f);
        closest = vf_min(closest, spacing[i]);
    }
    memset(sum, 0, sizeof sum);
    for (int gaps = 1; (float)gaps * vf_lowest(closest) <= LONGEST_SPAN; gaps += 2) {
        float pairs = (float)(gaps + 1) / 2;
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < batch->count; i++) {
                vf along = spacing[i] * (side ? pairs - 0.5f : 0.5f - pairs);
                moved.u[i] = batch->lookups.u[i] + along * batch->lookups.axis[0][i];
                moved.v[i] = batch->lookups.v[i] + along * batch->lookups.axis[1][i];
            }
            KERNEL(gh_sample)(texture, &moved, batch->count, tapped[side]);
        }
        for (int i = 0; i < batch->count; i++) {
            vi counts = (2 * pairs * spacing[i] >= SHORTEST_SPAN) & ((2 * pairs - 1) * spacing[i] <= LONGEST_SPAN);
            for (int c = 0; c < 4; c++) {
                sum[i].channel[c] += tapped[0][i].channel[c] + tapped[1][i].channel[c];
                vf change = vf_select(counts, sum[i].channel[c] / (2 * pairs) - exact[i].channel[c], vf_splat(0));
                out->down[i].channel[c] = vf_max(out->down[i].channel[c], -change);
                out->up[i].channel[c] = vf_max(out->up[i].channel[c], change);
            }
        }
    }
}

/* Such a lookup is at half or twice its place, down or across or both. */
static void tap_rescaled(const gh_batch *batch, const gh_texture *texture, const gh_texels *exact, deviations *out)
{
    static const float scales[] = {1, 0.5f, 2};
    gh_lookups moved = batch->lookups;
    for (int way = 1; way < 9; way++) {
        for (int i = 0; i < batch->count; i++) {
            moved.u[i] = batch->lookups.u[i] * scales[way % 3];
            moved.v[i] = batch->lookups.v[i] * scales[way / 3];
            moved.footprint[i] = batch->lookups.footprint[i] / 4;
        }
        widen_by_tap(texture, &moved, exact, batch->count, out);
    }
}

void KERNEL(gh_tap_anisotropically)(const gh_tile_work *work, const gh_texture *texture, const gh_texels *exact,
                                    deviations *out)
{
    const gh_batch *batch = &work->batch;
    vf width[BATCH], narrowest[BATCH];
    for (int i = 0; i < batch->count; i++) {
        width[i] = vf_sqrt(batch->lookups.footprint[i]);
        narrowest[i] = vf_max(0.7f * width[i] / vf_clamp(batch->lookups.elongation[i], 1, HIGHEST_DEGREE), vf_splat(1));
    }
    for (bool more = true; more;) {
        tap_spans(batch, texture, width, exact, out);
        more = false;
        for (int i = 0; i < batch->count; i++) {
            more |= vf_above(width[i], narrowest[i]) != 0;
            width[i] = vf_select(width[i] > narrowest[i], vf_max(width[i] / 2, narrowest[i]), width[i]);
        }
    }
    if (work->precision->mixed_levels && gh_has_mips(texture))
        tap_rescaled(batch, texture, exact, out);
    gh_lookups moved = batch->lookups;
    deviations aside;
    clear(&aside, batch->count);
    int sides[2] = {texture->levels->width, texture->levels->height};
    bool uneven = sides[0] & (sides[0] - 1) || sides[1] & (sides[1] - 1);
    for (int corner = 0; corner < (uneven ? 8 : 4); corner++) {
        for (int i = 0; i < batch->count; i++) {
            vf reach =
                (gh_has_mips(texture) ? narrowest[i] : vf_splat(1)) * (UNEVEN_WEIGHTS + (corner < 4 ? 0.0f : 1.0f));
            moved.u[i] = batch->lookups.u[i] + reach / (float)(corner & 1 ? sides[0] : -sides[0]);
            moved.v[i] = batch->lookups.v[i] + reach / (float)(corner & 2 ? sides[1] : -sides[1]);
        }
        widen_by_tap(texture, &moved, exact, batch->count, &aside);
    }
    for (int i = 0; i < batch->count; i++) {
        for (int c = 0; c < 4; c++) {
            out->down[i].channel[c] += aside.down[i].channel[c];
            out->up[i].channel[c] += aside.up[i].channel[c];
        }
    }
}
