#include "raster/kernel/sampler.h"

/* Floats this large have no fraction left to sample by. */
#define FARTHEST_REPEAT 2097152.0f

/* Where each lane's texels are, worked out in a pass of its own so that the loads need not wait for it. */
typedef struct {
    _Alignas(vf) uint32_t at[MAX_LOOKUPS][LANES];
    vf across[MAX_LOOKUPS], down[MAX_LOOKUPS];
} addresses;

/* Folds coordinates into [0, 1]; the level's border does the rest. */
static void wrap(gh_wrap mode, const vf *coordinates, int count, vf *out)
{
    for (int i = 0; i < count && mode == GH_WRAP_CLAMP; i++)
        out[i] = vf_clamp(coordinates[i], 0, 1);
    for (int i = 0; i < count && mode == GH_WRAP_REPEAT; i++) {
        vf x = vf_clamp(coordinates[i], -FARTHEST_REPEAT, FARTHEST_REPEAT), rest = x - vf_round(x);
        out[i] = rest + (vf)((rest < 0) & (vi)vf_splat(1));
    }
    for (int i = 0; i < count && mode == GH_WRAP_MIRROR; i++) {
        vf x = vf_clamp(coordinates[i], -FARTHEST_REPEAT, FARTHEST_REPEAT);
        out[i] = vf_abs(x - 2 * vf_round(x * 0.5f));
    }
}

GH_INLINE vf channel_of(const vi words[2], int channel)
{
    return vi_to_float(channel % 2 ? (vi)((vu)words[channel / 2] >> 16) : words[channel / 2] & 0xffff);
}

static void sample_nearest(const gh_texture_level *level, const vf *u, const vf *v, int count, gh_texels *out)
{
    float width = (float)level->width, height = (float)level->height;
    for (int i = 0; i < count; i++) {
        vi x = vf_truncate(vf_min(u[i] * width, vf_splat(width - 1))), words[4];
        vi y = vf_truncate(vf_min(v[i] * height, vf_splat(height - 1))), index = y * (level->width + 2) + x;
        uint32_t at[LANES];
        memcpy(at, &index, sizeof at);
        vi_gather4(gh_texel(level, 0, 0), at, words);
        for (int channel = 0; channel < 4; channel++)
            out[i].channel[channel] = channel_of(words, channel) * (1.0f / 65535);
    }
}

static void locate(const gh_texture_level *level, const vf *u, const vf *v, int count, addresses *out)
{
    float width = (float)level->width, height = (float)level->height;
    for (int i = 0; i < count; i++) {
        vf x = u[i] * width + 0.5f, y = v[i] * height + 0.5f; /* from the centre of the border's corner */
        vi column = vf_truncate(x), row = vf_truncate(y), index = row * (level->width + 2) + column;
        memcpy(out->at[i], &index, sizeof index);
        out->across[i] = x - vi_to_float(column);
        out->down[i] = y - vi_to_float(row);
    }
}

GH_INLINE gh_texels first_texel(const gh_texture_level *level)
{
    gh_texels texel;
    for (int c = 0; c < 4; c++)
        texel.channel[c] = vf_splat((float)(*level->texels >> 16 * c & 0xffff));
    return texel;
}

/* From 0 to 65535. It replaces the channels that vary. */
GH_INLINE gh_texels bilinear(const gh_texture_level *level, const addresses *where, int i, gh_variation varies,
                             gh_texels mixed)
{
    vi upper[4], lower[4];
    vi_gather4(level->texels, where->at[i], upper);
    vi_gather4(level->texels + level->width + 2, where->at[i], lower);
    for (int c = varies == GH_VARIES_IN_ALPHA ? 3 : 0; c < (varies == GH_VARIES_IN_COLOR ? 3 : 4); c++)
        mixed.channel[c] =
            vf_mix(vf_mix(channel_of(upper, c), channel_of(upper + 2, c), where->across[i]),
                   vf_mix(channel_of(lower, c), channel_of(lower + 2, c), where->across[i]), where->down[i]);
    return mixed;
}

GH_INLINE void sample_bilinear(const gh_texture_level *level, const vf *u, const vf *v, int count, gh_variation varies,
                               gh_texels *out)
{
    addresses where;
    locate(level, u, v, count, &where);
    gh_texels constant = first_texel(level);
    for (int i = 0; i < count; i++) {
        gh_texels mixed = bilinear(level, &where, i, varies, constant);
        for (int channel = 0; channel < 4; channel++)
            out[i].channel[channel] = mixed.channel[channel] * (1.0f / 65535);
    }
}

/* Every level adds its share to every lane. Most shares are zero and add nothing, so a lane's value does not depend
 * on the levels that its neighbours need. Unless `nearest` is NULL, its lanes take one texel. */
GH_INLINE void add_level(const gh_texture *texture, int number, const vf *u, const vf *v, const vf *lod,
                         const vi *nearest, int count, gh_variation varies, gh_texels *out)
{
    addresses where;
    locate(&texture->levels[number], u, v, count, &where);
    for (int i = 0; i < count && nearest; i++) {
        where.across[i] = vf_select(nearest[i], (vf)((where.across[i] >= 0.5f) & (vi)vf_splat(1)), where.across[i]);
        where.down[i] = vf_select(nearest[i], (vf)((where.down[i] >= 0.5f) & (vi)vf_splat(1)), where.down[i]);
    }
    gh_texels constant = first_texel(texture->levels);
    for (int i = 0; i < count; i++) {
        vf share = vf_max(1 - vf_abs(lod[i] - (float)number), vf_splat(0)) * (1.0f / 65535);
        if (!vf_above(share, vf_splat(0)))
            continue;
        gh_texels mixed = bilinear(&texture->levels[number], &where, i, varies, constant);
        for (int channel = 0; channel < 4; channel++)
            out[i].channel[channel] += mixed.channel[channel] * share;
    }
}

static bool is_minified(const vf *footprint, int count)
{
    vf largest = {0};
    for (int i = 0; i < count; i++)
        largest = vf_max(footprint[i], largest);
    return vf_above(largest, vf_splat(1));
}

GH_INLINE void sample_filtered(const gh_texture *texture, const vf *u, const vf *v, const vf *footprint, int count,
                               gh_variation varies, gh_texels *out)
{
    if (!gh_has_mips(texture) || !is_minified(footprint, count)) {
        sample_bilinear(texture->levels, u, v, count, varies, out);
        return;
    }
    float last = (float)(texture->level_count - 1);
    vf lod[MAX_LOOKUPS], finest = vf_splat(last), coarsest = {0};
    for (int i = 0; i < count; i++) {
        vf level = vf_min(vf_log2(vf_clamp(footprint[i], 1, 1e12f)) * 0.5f, vf_splat(last));
        vi unused = footprint[i] == 0;
        lod[i] = vf_select(unused, vf_splat(-1), level);
        finest = vf_min(finest, vf_select(unused, finest, level));
        coarsest = vf_max(coarsest, level);
    }
    memset(out, 0, (size_t)count * sizeof *out);
    for (int number = (int)vf_lowest(finest), end = (int)ceilf(vf_highest(coarsest)); number <= end; number++)
        add_level(texture, number, u, v, lod, NULL, count, varies, out);
}

/* The nine pairs of filters that have no quicker way. */
static void sample_any(const gh_texture *texture, const vf *u, const vf *v, const vf *footprint, int count,
                       gh_texels *out)
{
    gh_filters filter = texture->sampling.filter;
    float last = gh_has_mips(texture) ? (float)(texture->level_count - 1) : 0;
    vf lod[MAX_LOOKUPS], finest = vf_splat(last), coarsest = {0};
    vi nearest[MAX_LOOKUPS];
    for (int i = 0; i < count; i++) {
        lod[i] = vf_min(vf_log2(vf_clamp(footprint[i], 1, 1e12f)) * 0.5f, vf_splat(last));
        if (filter.mip == GH_MIP_NEAREST)
            lod[i] = vf_round(lod[i]);
        nearest[i] = vi_select(footprint[i] > 1, vi_splat(-(filter.min == GH_TEXEL_NEAREST)),
                               vi_splat(-(filter.mag == GH_TEXEL_NEAREST)));
        finest = vf_min(finest, lod[i]);
        coarsest = vf_max(coarsest, lod[i]);
    }
    memset(out, 0, (size_t)count * sizeof *out);
    for (int number = (int)vf_lowest(finest), end = (int)ceilf(vf_highest(coarsest)); number <= end; number++)
        add_level(texture, number, u, v, lod, nearest, count, GH_VARIES_IN_BOTH, out);
}

void KERNEL(gh_sample)(const gh_texture *texture, const gh_lookups *lookups, int count, gh_texels *out)
{
    vf u[MAX_LOOKUPS], v[MAX_LOOKUPS];
    wrap(texture->sampling.wrap_u, lookups->u, count, u);
    wrap(texture->sampling.wrap_v, lookups->v, count, v);
    gh_filters filter = texture->sampling.filter;
    if (gh_filters_are(filter, GH_FILTER_NEAREST))
        sample_nearest(texture->levels, u, v, count, out);
    else if (!gh_filters_are(filter, GH_FILTER_TRILINEAR) && !gh_filters_are(filter, GH_FILTER_BILINEAR))
        sample_any(texture, u, v, lookups->footprint, count, out);
    else if (texture->varies == GH_VARIES_IN_ALPHA)
        sample_filtered(texture, u, v, lookups->footprint, count, GH_VARIES_IN_ALPHA, out);
    else if (texture->varies == GH_VARIES_IN_COLOR)
        sample_filtered(texture, u, v, lookups->footprint, count, GH_VARIES_IN_COLOR, out);
    else
        sample_filtered(texture, u, v, lookups->footprint, count, GH_VARIES_IN_BOTH, out);
}

void KERNEL(gh_sample_anisotropic)(const gh_texture *texture, const gh_lookups *lookups, int count, int degree,
                                   gh_texels *out)
{
    gh_lookups moved;
    vf taps[MAX_LOOKUPS], most = {0};
    for (int i = 0; i < count; i++) {
        vf length = vf_sqrt(vf_clamp(lookups->footprint[i], 1, 1e12f));
        vf ratio = vf_min(vf_clamp(lookups->elongation[i], 1, (float)degree), length);
        moved.footprint[i] = lookups->footprint[i] / (ratio * ratio);
        taps[i] = vf_round(ratio + 0.45f);
        most = vf_max(most, taps[i]);
    }
    memset(out, 0, (size_t)count * sizeof *out);
    for (int tap = 0; tap < (int)vf_highest(most); tap++) {
        for (int i = 0; i < count; i++) {
            vf along = ((float)tap + 0.5f) / taps[i] - 0.5f;
            moved.u[i] = lookups->u[i] + along * lookups->axis[0][i];
            moved.v[i] = lookups->v[i] + along * lookups->axis[1][i];
        }
        gh_texels tapped[MAX_LOOKUPS];
        KERNEL(gh_sample)(texture, &moved, count, tapped);
        for (int i = 0; i < count; i++)
            for (int c = 0; c < 4; c++)
                out[i].channel[c] += vf_select(taps[i] > (float)tap, tapped[i].channel[c] / taps[i], vf_splat(0));
    }
}
