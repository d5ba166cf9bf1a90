/* The texels that a GPU's sampler could return for a batch: from a little aside, a level too fine or too coarse, and
 * rounded in 8 bits along the way. */
#define GH_BOUNDS
#include "ref/shade/kernel/bounds/taps.h"

#include "ref/shade/kernel/tone.h"

/* A lookup that may be off by more texels than this could find one that the taps around it step over. */
#define WIDEST_TAPS 0.2f

enum { WIDEST_SEARCH = 6 };

static bool interpolates(const gh_texture *texture)
{
    return texture->sampling.filter.mag == GH_TEXEL_LINEAR || texture->sampling.filter.min == GH_TEXEL_LINEAR;
}

/* In texels of the finest level; 1 where there are no others. */
GH_INLINE vf texel_side(const gh_texture *texture, const gh_lookups *lookups, int i)
{
    return gh_has_mips(texture) ? vf_sqrt(vf_clamp(lookups->footprint[i], 1, 1e12f)) : vf_splat(1);
}

GH_INLINE vf towards_centre(vf coordinate, vf reach, int size)
{
    vf centre = (vf_round(vf_clamp(coordinate * (float)size, -1e6f, 1e6f) - 0.5f) + 0.5f) / (float)size;
    return vf_min(vf_max(centre, coordinate - reach), coordinate + reach);
}

/* How far a lookup may be off along one axis, in UVs. */
GH_INLINE vf drift_at(const gh_tile_work *work, int axis, int i)
{
    const gh_batch *batch = &work->batch;
    return batch->uv_drift[axis][i] +
           vf_abs(axis ? batch->lookups.v[i] : batch->lookups.u[i]) * batch->coordinate_error[i];
}

/* Sets `aside` to how far lookups may move from their values in `centre`, by the drift of their coordinates. */
static void tap_aside(const gh_tile_work *work, const gh_texture *texture, const gh_lookups *lookups,
                      const gh_texels *centre, deviations *aside)
{
    const gh_batch *batch = &work->batch;
    clear(aside, batch->count);
    if (work->precision->drift == 0)
        return;
    float per_texel[2] = {work->precision->weight / (float)texture->levels->width,
                          work->precision->weight / (float)texture->levels->height};
    gh_lookups moved = *lookups;
    for (int corner = 0; corner < 4; corner++) {
        for (int i = 0; i < batch->count; i++) {
            vf side = texel_side(texture, lookups, i);
            moved.u[i] = lookups->u[i] + (drift_at(work, 0, i) + side * per_texel[0]) * (corner & 1 ? 1.0f : -1.0f);
            moved.v[i] = lookups->v[i] + (drift_at(work, 1, i) + side * per_texel[1]) * (corner & 2 ? 1.0f : -1.0f);
        }
        widen_by_tap(texture, &moved, centre, batch->count, aside);
    }
    /* Without mip levels the drift can be a good part of a texel, and hide a peak at the texel's centre. */
    for (int i = 0; i < batch->count && !gh_has_mips(texture); i++) {
        moved.u[i] = towards_centre(lookups->u[i], drift_at(work, 0, i), texture->levels->width);
        moved.v[i] = towards_centre(lookups->v[i], drift_at(work, 1, i), texture->levels->height);
    }
    if (!gh_has_mips(texture) && interpolates(texture))
        widen_by_tap(texture, &moved, centre, batch->count, aside);
    /* A filtered value may turn at a texel's centre, short of a corner. The opposite corner shows the slope up to it.
     */
    for (int i = 0; i < batch->count && interpolates(texture); i++)
        for (int c = 0; c < 4; c++)
            aside->down[i].channel[c] = aside->up[i].channel[c] =
                vf_max(aside->down[i].channel[c], aside->up[i].channel[c]);
}

GH_INLINE vf within(vf coordinate, gh_wrap wrap)
{
    return wrap == GH_WRAP_CLAMP ? vf_clamp(coordinate, 0, 1) : coordinate;
}

/* A GPU takes differences between neighbours, and so finds the footprint half a pixel away. Towards a horizon its side
 * grows as the square of the depth. Rows err each way in turn, so the mean bounds need not allow for it. */
GH_INLINE vf spread_by_differences(const gh_tile_work *work, int i)
{
    vf side = 1 + vf_clamp(work->batch.slant[i], 0, work->precision->lod > 0 ? 1 : 0);
    return side * side;
}

/* In texels: how far the differences between neighbours may be off, from where and how finely those are interpolated.
 */
GH_INLINE vf step_error_at(const gh_tile_work *work, const gh_texture *texture, int i)
{
    const gh_lookups *lookups = &work->batch.lookups;
    vf texels =
        vf_abs(lookups->u[i]) * (float)texture->levels->width + vf_abs(lookups->v[i]) * (float)texture->levels->height;
    return work->batch.step_error[i] * vf_sqrt(lookups->footprint[i]) + texels * work->batch.coordinate_error[i];
}

/* Whether coordinates may be off by much more than snapping makes them. */
static bool is_unsteady(const gh_precision *precision)
{
    return precision->centroid || precision->coordinate_error > 0;
}

/* Sets `out` to the hull of the lookups at every LOD that a GPU may choose, each with its own drift. It leaves `aside`
 * as the drift at the finest. False if the LOD makes no difference. */
static bool tap_other_levels(const gh_tile_work *work, const gh_texture *texture, const gh_texels *exact,
                             deviations *aside, deviations *out)
{
    const gh_batch *batch = &work->batch;
    const gh_precision *precision = work->precision;
    vf usual = vf_exp2(vf_splat(2 * precision->lod)), clamped = vf_exp2(vf_splat(2 * precision->clamped_lod)),
       more = vf_exp2(vf_splat(2 * precision->coarser_lod)), finest[BATCH], coarsest[BATCH];
    bool unsteady = is_unsteady(precision);
    vi minified = {0};
    for (int i = 0; i < batch->count; i++) {
        vf u = batch->lookups.u[i], v = batch->lookups.v[i], own = batch->lookups.footprint[i];
        vf spread = vf_select((u != within(u, texture->sampling.wrap_u)) | (v != within(v, texture->sampling.wrap_v)),
                              clamped, usual) *
                    spread_by_differences(work, i);
        finest[i] = own / spread;
        coarsest[i] = own * spread * more;
        if (unsteady) {
            vf error = vf_min(step_error_at(work, texture, i) / vf_sqrt(vf_max(own, vf_splat(1e-6f))), vf_splat(1e3f));
            vf shorter = vf_max(1 - error, vf_splat(0.125f));
            finest[i] *= shorter * shorter;
            coarsest[i] *= (1 + error) * (1 + error);
        }
        minified |= (coarsest[i] > 1) & (coarsest[i] > finest[i]);
    }
    if (!vi_signs(minified))
        return false;
    clear(out, batch->count);
    gh_lookups moved = batch->lookups;
    /* The value may turn at a whole level between the two ends, and jump where two filters meet at the first level. */
    enum { MINIFIED, MAGNIFIED, LEVEL_ABOVE, LEVEL_BELOW, COARSEST, WHOLE, FINEST };
    static const float factors[] = {
        [LEVEL_ABOVE] = 4, [LEVEL_BELOW] = 0.25f, [COARSEST] = 1e12f, [WHOLE] = 1, [FINEST] = 0};
    gh_filters filter = texture->sampling.filter;
    for (int tap = filter.mag == filter.min ? LEVEL_ABOVE : MINIFIED; tap <= FINEST; tap++) {
        if ((tap == LEVEL_ABOVE || tap == LEVEL_BELOW) && !unsteady && precision->coarser_lod == 0)
            continue;
        for (int i = 0; i < batch->count; i++) {
            vf wanted =
                factors[tap] * vf_exp2(2 * vf_round(0.5f * vf_log2(vf_clamp(batch->lookups.footprint[i], 1, 1e12f))));
            if (tap <= MAGNIFIED)
                wanted = vf_splat(tap == MAGNIFIED ? 1 : 1.0001f);
            moved.footprint[i] = vf_min(vf_max(wanted, finest[i]), coarsest[i]);
            /* OpenGL ES lets such a pair go on magnifying for half a level. */
            if (tap == MAGNIFIED && filter.mag == GH_TEXEL_LINEAR && gh_has_mips(texture))
                moved.footprint[i] = vf_select(finest[i] <= 2, vf_min(finest[i], wanted), finest[i]);
        }
        gh_texels centre[BATCH];
        KERNEL(gh_sample)(texture, &moved, batch->count, centre);
        tap_aside(work, texture, &moved, centre, aside);
        for (int i = 0; i < batch->count; i++) {
            for (int c = 0; c < 4; c++) {
                vf change = centre[i].channel[c] - exact[i].channel[c];
                out->down[i].channel[c] = vf_max(out->down[i].channel[c], aside->down[i].channel[c] - change);
                out->up[i].channel[c] = vf_max(out->up[i].channel[c], aside->up[i].channel[c] + change);
            }
        }
    }
    return true;
}

/* The first level that was halved from an odd side, or the count of levels. */
static int first_uneven_level(const gh_texture *texture)
{
    int level = 1;
    for (; level < texture->level_count; level++) {
        const gh_texture_level *from = &texture->levels[level - 1];
        if ((from->width > 1 && from->width % 2) || (from->height > 1 && from->height % 2))
            break;
    }
    return level;
}

/* We halve an odd side by area. A driver that makes its own levels may take any texels nearby, and all later levels
 * inherit that. */
static void tap_uneven_levels(const gh_tile_work *work, const gh_texture *texture, const gh_texels *exact,
                              deviations *out)
{
    const gh_batch *batch = &work->batch;
    int uneven = first_uneven_level(texture);
    if (uneven == texture->level_count)
        return;
    vf sure = vf_exp2(vf_splat(2 * ((float)uneven - 1 - work->precision->lod))),
       last = vf_exp2(vf_splat(2 * (float)(texture->level_count - 1)));
    gh_lookups moved = batch->lookups;
    for (int tap = 0; tap < 18; tap++) {
        int across = tap % 3 - 1, down = tap / 3 % 3 - 1;
        for (int i = 0; i < batch->count; i++) {
            vf own = batch->lookups.footprint[i], finer = vf_min(own, last) / (tap < 9 ? 4.0f : 16.0f);
            vf reach = vf_select(own > sure, vf_sqrt(vf_min(own, last)) * (tap < 9 ? 0.6f : 0.3f), vf_splat(0));
            moved.footprint[i] = vf_select(own > sure, vf_max(finer, sure), own);
            moved.u[i] = within(batch->lookups.u[i], texture->sampling.wrap_u) +
                         reach * ((float)across / (float)texture->levels->width);
            moved.v[i] = within(batch->lookups.v[i], texture->sampling.wrap_v) +
                         reach * ((float)down / (float)texture->levels->height);
        }
        widen_by_tap(texture, &moved, exact, batch->count, out);
    }
    /* The last level may be no more than the middle of the one before, wherever it is read. */
    vf near_last = last / vf_exp2(vf_splat(2 * (1 + work->precision->lod)));
    moved = batch->lookups;
    for (int i = 0; i < batch->count; i++) {
        vi reaches = moved.footprint[i] > near_last;
        moved.footprint[i] = vf_select(reaches, last / 4, moved.footprint[i]);
        moved.u[i] = vf_select(reaches, vf_splat(0.5f), moved.u[i]);
        moved.v[i] = vf_select(reaches, vf_splat(0.5f), moved.v[i]);
    }
    widen_by_tap(texture, &moved, exact, batch->count, out);
}

static int wrapped(int index, int size, gh_wrap wrap)
{
    if (wrap == GH_WRAP_CLAMP)
        return gh_min_int(gh_max_int(index, 0), size - 1);
    int period = wrap == GH_WRAP_MIRROR ? 2 * size : size, place = (index % period + period) % period;
    return place < size ? place : period - 1 - place;
}

/* The range of the texels that one lookup could touch. */
static void search_texels(const gh_texture *texture, const float at[2], const float reach[2], float range[4][2])
{
    const gh_texture_level *level = texture->levels;
    bool near = reach[0] < WIDEST_SEARCH && reach[1] < WIDEST_SEARCH && fabsf(at[0]) < 1e6f && fabsf(at[1]) < 1e6f;
    for (int c = 0; c < 4; c++) {
        range[c][0] = near;
        range[c][1] = !near;
    }
    if (!near)
        return;
    float half = interpolates(texture) ? 0.5f : 0;
    for (int y = (int)floorf(at[1] - reach[1] - half); y <= (int)floorf(at[1] + reach[1] + half); y++) {
        for (int x = (int)floorf(at[0] - reach[0] - half); x <= (int)floorf(at[0] + reach[0] + half); x++) {
            uint64_t texel = *gh_texel(level, wrapped(x, level->width, texture->sampling.wrap_u),
                                       wrapped(y, level->height, texture->sampling.wrap_v));
            for (int c = 0; c < 4; c++) {
                double value = (double)(texel >> (16 * c) & 0xffff) / 65535;
                range[c][0] = (float)gh_min(range[c][0], value);
                range[c][1] = (float)gh_max(range[c][1], value);
            }
        }
    }
}

/* Without mip levels, a distant lookup's drift spans whole texels, and so does an anisotropic filter. With them,
 * only an unsteady lookup's does. */
static void search_far_lookups(const gh_tile_work *work, const gh_texture *texture, const gh_texels *exact,
                               deviations *out)
{
    const gh_batch *batch = &work->batch;
    float width = (float)texture->levels->width, height = (float)texture->levels->height;
    for (int i = 0; i < batch->count; i++) {
        vf across = drift_at(work, 0, i) * width, down = drift_at(work, 1, i) * height;
        vf least = gh_has_mips(texture) ? texel_side(texture, &batch->lookups, i) : vf_splat(WIDEST_TAPS);
        if (gh_is_anisotropic(work, texture) && !gh_has_mips(texture)) {
            vf side = vf_select(batch->lookups.footprint[i] > 1, vf_sqrt(batch->lookups.footprint[i]), vf_splat(0));
            across += side;
            down += side;
        }
        unsigned far = vi_signs(vf_max(across, down) > least) & batch->packets[i].pixels;
        for (; far; far &= far - 1) {
            int lane = __builtin_ctz(far);
            float range[4][2];
            search_texels(texture, (float[]){batch->lookups.u[i][lane] * width, batch->lookups.v[i][lane] * height},
                          (float[]){across[lane], down[lane]}, range);
            for (int c = 0; c < 4; c++) {
                /* A coarser level reaches beyond these texels. */
                float down_before = gh_has_mips(texture) ? out->down[i].channel[c][lane] : 0;
                float up_before = gh_has_mips(texture) ? out->up[i].channel[c][lane] : 0;
                out->down[i].channel[c][lane] = (float)gh_max(exact[i].channel[c][lane] - range[c][0], down_before);
                out->up[i].channel[c][lane] = (float)gh_max(range[c][1] - exact[i].channel[c][lane], up_before);
            }
        }
    }
}

/* In levels, from interpolating and from making the mip levels. */
GH_INLINE real rounding_of(const gh_tile_work *work, const gh_texture *texture, int i)
{
    const gh_precision *precision = work->precision;
    vf stages = vf_splat(interpolates(texture) ? 2 : 0), reductions = {0};
    if (gh_has_mips(texture)) {
        vf lod = 0.5f * vf_log2(vf_clamp(work->batch.lookups.footprint[i], 1e-6f, 1e12f)) + precision->lod;
        reductions = vf_clamp(lod, 0, (float)(texture->level_count - 1));
        stages += vf_select(reductions > 0, vf_splat(1), vf_splat(0));
    }

    if (texture->sampling.decode_srgb && precision->decoded_evenly)
        return real_of(reductions * (precision->reduction.up / 4));
    return (real){stages * precision->filter.down + reductions * precision->reduction.down,
                  stages * precision->filter.up + reductions * precision->reduction.up};
}

/* Black and white are exact: they come only from texels that are all the same. */
GH_INLINE real rounded(real texel, real rounding, bool srgb)
{
    vf level = srgb ? vf_max(vf_sqrt(texel.high) * (2.3f / 255), vf_splat(1 / (255 * 12.92f))) : vf_splat(1.0f / 255);
    real widened = {vf_select(texel.low > 0.99999f, texel.low, texel.low - rounding.low * level),
                    vf_select(texel.high > 0, texel.high + rounding.high * level, texel.high)};
    return real_known_within(widened, 0, 1);
}

static void bound_filtering(const gh_tile_work *work, const gh_texture *texture, gh_texel_values *out)
{
    const gh_batch *batch = &work->batch;
    bool has_levels = gh_has_mips(texture);
    gh_texels exact[BATCH];
    KERNEL(gh_sample)(texture, &batch->lookups, batch->count, exact);
    deviations aside, by_lod, uneven;
    clear(&uneven, batch->count);
    if (has_levels)
        tap_uneven_levels(work, texture, exact, &uneven);
    if (!gh_depends_on_lod(texture) || !tap_other_levels(work, texture, exact, &aside, &by_lod)) {
        tap_aside(work, texture, &batch->lookups, exact, &aside);
        by_lod = aside;
    }
    if (work->precision->drift > 0 && (!has_levels || is_unsteady(work->precision)))
        search_far_lookups(work, texture, exact, &by_lod);
    if (work->precision->drift > 0 && gh_is_anisotropic(work, texture))
        KERNEL(gh_tap_anisotropically)(work, texture, exact, &by_lod);
    bool is_uneven = first_uneven_level(texture) < texture->level_count;
    for (int i = 0; i < batch->count; i++) {
        real rounding = rounding_of(work, texture, i);
        for (int c = 0; c < 4; c++) {
            vf down = by_lod.down[i].channel[c], up = by_lod.up[i].channel[c];
            if (is_uneven) {
                down = vf_max(down, uneven.down[i].channel[c] + aside.down[i].channel[c]);
                up = vf_max(up, uneven.up[i].channel[c] + aside.up[i].channel[c]);
            }
            real texel = {exact[i].channel[c] - down, exact[i].channel[c] + up};
            *(c < 3 ? &out[i].color.c[c] : &out[i].alpha) =
                rounded(texel, rounding, c < 3 && texture->sampling.decode_srgb);
        }
    }
}

/* A filter weighs the texels' errors as it does the texels. */
static void allow_compression(const gh_tile_work *work, const gh_texture *texture, gh_texel_values *out)
{
    const gh_batch *batch = &work->batch;
    gh_lookups finer = batch->lookups;
    gh_texels errors[2][BATCH];
    for (int i = 0; i < batch->count && gh_depends_on_lod(texture); i++)
        finer.footprint[i] *= 0.25f;
    KERNEL(gh_sample)(texture->error, &batch->lookups, batch->count, errors[0]);
    KERNEL(gh_sample)(texture->error, &finer, batch->count, errors[1]);
    for (int i = 0; i < batch->count; i++) {
        for (int c = 0; c < 4; c++) {
            real *texel = c < 3 ? &out[i].color.c[c] : &out[i].alpha;
            vf error = vf_max(errors[0][i].channel[c], errors[1][i].channel[c]) * work->precision->compression;
            *texel = real_known_within((real){texel->low - error, texel->high + error}, 0, 1);
        }
    }
}

/* Decoding is convex, so filtering first is never brighter. */
static void allow_late_decoding(const gh_tile_work *work, const gh_texture *texture, gh_texel_values *out)
{
    gh_texel_values encoded[BATCH];
    bound_filtering(work, texture->undecoded, encoded);
    for (int i = 0; i < work->batch.count; i++)
        for (int c = 0; c < 3; c++)
            out[i].color.c[c].low = vf_min(out[i].color.c[c].low, srgb_decode(real_of(encoded[i].color.c[c].low)).low);
}

void STAGE(gh_read_texture)(const gh_tile_work *work, const gh_texture *texture, gh_texel_values *out)
{
    bound_filtering(work, texture, out);
    if (texture->undecoded)
        allow_late_decoding(work, texture, out);
    if (texture->error)
        allow_compression(work, texture, out);
}
