/* The texels that a GPU's sampler could return for a batch: from a little aside, a level too fine or too coarse, and
 * rounded in 8 bits along the way. */
#define GH_BOUNDS
#include "ref/shade/kernel/fragments.h"

/* A lookup that may be off by more texels than this could find one that the taps around it step over. */
#define WIDEST_TAPS 0.2f

enum { WIDEST_SEARCH = 6 };

/* Of an anisotropic filter, in pixels. SwiftShader's taps span one, and Mesa's Gaussian is cut off at two. */
#define SHORTEST_SPAN 0.6f
#define LONGEST_SPAN 1.6f
#define HIGHEST_DEGREE 16
/* Mesa weighs whole texels inside an ellipse, which is as if the lookup were this many texels aside. */
#define UNEVEN_WEIGHTS 0.25f

/* How far each channel may lie below and above its exact value. */
typedef struct {
    gh_texels down[BATCH], up[BATCH];
} deviations;

static bool interpolates(const gh_texture *texture)
{
    return texture->sampling.filter.mag == GH_TEXEL_LINEAR || texture->sampling.filter.min == GH_TEXEL_LINEAR;
}

static void clear(deviations *out, int count)
{
    memset(out->down, 0, (size_t)count * sizeof *out->down);
    memset(out->up, 0, (size_t)count * sizeof *out->up);
}

static void widen_by_tap(const gh_texture *texture, const gh_lookups *moved, const gh_texels *exact, int count,
                         deviations *out)
{
    gh_texels tapped[BATCH];
    KERNEL(gh_sample)(texture, moved, count, tapped);
    for (int i = 0; i < count; i++) {
        for (int c = 0; c < 4; c++) {
            vf change = tapped[i].channel[c] - exact[i].channel[c];
            out->down[i].channel[c] = vf_max(out->down[i].channel[c], -change);
            out->up[i].channel[c] = vf_max(out->up[i].channel[c], change);
        }
    }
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
            moved.u[i] = lookups->u[i] + (batch->uv_drift[0][i] + side * per_texel[0]) * (corner & 1 ? 1.0f : -1.0f);
            moved.v[i] = lookups->v[i] + (batch->uv_drift[1][i] + side * per_texel[1]) * (corner & 2 ? 1.0f : -1.0f);
        }
        widen_by_tap(texture, &moved, centre, batch->count, aside);
    }
    /* Without mip levels the drift can be a good part of a texel, and hide a peak at the texel's centre. */
    for (int i = 0; i < batch->count && !gh_has_mips(texture); i++) {
        moved.u[i] = towards_centre(lookups->u[i], batch->uv_drift[0][i], texture->levels->width);
        moved.v[i] = towards_centre(lookups->v[i], batch->uv_drift[1][i], texture->levels->height);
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
 * grows as the square of the depth. Rows err each way in turn, so a trend need not allow for it. */
GH_INLINE vf spread_by_differences(const gh_tile_work *work, int i)
{
    vf side = 1 + vf_clamp(work->batch.slant[i], 0, work->precision->lod > 0 ? 1 : 0);
    return side * side;
}

/* Sets `out` to the hull of the lookups at every LOD that a GPU may choose, each with its own drift. It leaves `aside`
 * as the drift at the finest. False if the LOD makes no difference. */
static bool tap_other_levels(const gh_tile_work *work, const gh_texture *texture, const gh_texels *exact,
                             deviations *aside, deviations *out)
{
    const gh_batch *batch = &work->batch;
    vf usual = vf_exp2(vf_splat(2 * work->precision->lod)),
       clamped = vf_exp2(vf_splat(2 * work->precision->clamped_lod)), spread[BATCH];
    vi minified = {0};
    for (int i = 0; i < batch->count; i++) {
        vf u = batch->lookups.u[i], v = batch->lookups.v[i];
        spread[i] = vf_select((u != within(u, texture->sampling.wrap_u)) | (v != within(v, texture->sampling.wrap_v)),
                              clamped, usual) *
                    spread_by_differences(work, i);
        minified |= (batch->lookups.footprint[i] * spread[i] > 1) & (spread[i] > 1);
    }
    if (!vi_signs(minified))
        return false;
    clear(out, batch->count);
    gh_lookups moved = batch->lookups;
    /* Coarser, the whole level between, where the value may turn, and finer. Where two filters meet at the first level,
     * both sides of that come before them. */
    gh_filters filter = texture->sampling.filter;
    for (int tap = filter.mag == filter.min ? 0 : -2; tap < 3; tap++) {
        for (int i = 0; i < batch->count; i++) {
            vf own = batch->lookups.footprint[i], finer = own / spread[i], coarser = own * spread[i];
            vf whole = vf_exp2(2 * vf_round(0.5f * vf_log2(vf_clamp(own, 1, 1e12f))));
            if (tap < 0)
                whole = vf_splat(tap == -1 ? 1 : 1.0001f);
            /* OpenGL ES lets such a pair go on magnifying for half a level. */
            if (tap == -1 && filter.mag == GH_TEXEL_LINEAR && gh_has_mips(texture))
                finer = vf_select(finer <= 2, vf_min(finer, whole), finer);
            moved.footprint[i] = tap == 2 ? finer : tap == 0 ? coarser : vf_min(vf_max(whole, finer), coarser);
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
    for (float pairs = 1; (2 * pairs - 1) * vf_lowest(closest) <= LONGEST_SPAN; pairs++) {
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

/* Widens `out` by the filters of every degree. */
static void tap_anisotropically(const gh_tile_work *work, const gh_texture *texture, const gh_texels *exact,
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
    gh_lookups moved = batch->lookups;
    deviations aside;
    clear(&aside, batch->count);
    for (int corner = 0; corner < 4; corner++) {
        for (int i = 0; i < batch->count; i++) {
            vf reach = (gh_has_mips(texture) ? narrowest[i] : vf_splat(1)) * UNEVEN_WEIGHTS;
            moved.u[i] =
                batch->lookups.u[i] + reach / (float)(corner & 1 ? texture->levels->width : -texture->levels->width);
            moved.v[i] =
                batch->lookups.v[i] + reach / (float)(corner & 2 ? texture->levels->height : -texture->levels->height);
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

/* Without mip levels, a distant lookup's drift spans whole texels. */
static void search_far_lookups(const gh_batch *batch, const gh_texture *texture, const gh_texels *exact,
                               deviations *out)
{
    float width = (float)texture->levels->width, height = (float)texture->levels->height;
    for (int i = 0; i < batch->count; i++) {
        vf across = batch->uv_drift[0][i] * width, down = batch->uv_drift[1][i] * height;
        unsigned far = vi_signs(vf_max(across, down) > WIDEST_TAPS) & batch->packets[i].pixels;
        for (; far; far &= far - 1) {
            int lane = __builtin_ctz(far);
            float range[4][2];
            search_texels(texture, (float[]){batch->lookups.u[i][lane] * width, batch->lookups.v[i][lane] * height},
                          (float[]){across[lane], down[lane]}, range);
            for (int c = 0; c < 4; c++) {
                out->down[i].channel[c][lane] = (float)gh_max(exact[i].channel[c][lane] - range[c][0], 0);
                out->up[i].channel[c][lane] = (float)gh_max(range[c][1] - exact[i].channel[c][lane], 0);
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

void STAGE(gh_read_texture)(const gh_tile_work *work, const gh_texture *texture, gh_texel_values *out)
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
    if (work->precision->drift > 0 && !has_levels)
        search_far_lookups(batch, texture, exact, &by_lod);
    if (work->precision->drift > 0 && gh_is_anisotropic(work, texture))
        tap_anisotropically(work, texture, exact, &by_lod);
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
