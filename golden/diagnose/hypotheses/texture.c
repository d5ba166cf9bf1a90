#include "golden/diagnose/hypotheses/leads.h"

#include <string.h>

/* Sampling is set for a texture or for all, not for one object. */
static bool is_broad(const gh_injection *m)
{
    return m->subject->scope == GH_SCOPE_ALL || m->subject->scope == GH_SCOPE_SCENERY ||
           m->subject->scope == GH_SCOPE_LAYER;
}

static bool flip(const gh_injection *m, gh_surface *surface)
{
    int axis = (int)m->parameter[0] - 1;
    surface->uv_scale.raw[axis] *= -1;
    surface->uv_offset.raw[axis] = 1 + surface->uv_offset.raw[axis] * (m->parameter[1] != 0 ? -1.0f : 1.0f);
    return surface->texture;
}

static bool flipped(gh_injection *m)
{
    const char *kind = gh_kind_for(m, "texture");
    char axis = m->parameter[0] == 1 ? 'U' : 'V';
    return gh_alter_draws(m, flip) && (m->subject->scope == GH_SCOPE_LAYER && strcmp(kind, "sky") == 0
                                           ? gh_say(m, kind, "the sky's %c is flipped", axis)
                                           : gh_say(m, kind, "%c is flipped on @", axis));
}

/* Flipping the image, and not the coordinates, also turns its scrolling round. */
static bool image_flipped(gh_injection *m)
{
    gh_injection own = *m;
    own.parameter = (const double[]){2, 1};
    return is_broad(m) && flipped(&own);
}

static bool slide(const gh_injection *m, gh_surface *surface)
{
    surface->uv_offset = glms_vec2_add(surface->uv_offset, gh_vec2(m->parameter[0], m->parameter[1]));
    return surface->texture;
}

static bool offset(gh_injection *m)
{
    return gh_alter_draws(m, slide) && gh_say(m, gh_kind_for(m, "texture"), "the UVs of @ are off by about %.4f %.4f",
                                              m->parameter[0], m->parameter[1]);
}

static bool slide_by_texels(const gh_injection *m, gh_surface *surface)
{
    if (surface->texture)
        surface->uv_offset =
            glms_vec2_add(surface->uv_offset, gh_vec2(m->parameter[0] / surface->texture->levels->width,
                                                      m->parameter[1] / surface->texture->levels->height));
    return surface->texture;
}

static bool texel_offset(gh_injection *m)
{
    return m->subject->scope <= GH_SCOPE_SCENERY && gh_alter_draws(m, slide_by_texels) &&
           gh_say(m, "texture", "textures are read about %.2f %.2f texels aside", m->parameter[0], m->parameter[1]);
}

static bool rescroll(const gh_injection *m, gh_surface *surface)
{
    bool scrolls = !glms_vec2_eq(surface->uv_offset, 0);
    surface->uv_offset = glms_vec2_scale(surface->uv_offset, (float)(1 + m->parameter[0]));
    return scrolls && surface->texture;
}

bool gh_scroll_uvs(gh_injection *m)
{
    return is_broad(m) && gh_alter_draws(m, rescroll) &&
           gh_say(m, gh_kind_for(m, "texture"), "the UV offsets of @ are about %.0f %% of ours",
                  100 * (1 + m->parameter[0]));
}

static bool stretch(const gh_injection *m, gh_surface *surface)
{
    surface->uv_scale = glms_vec2_mul(surface->uv_scale, gh_vec2(1 + m->parameter[0], 1 + m->parameter[1]));
    return surface->texture;
}

static bool scale(gh_injection *m)
{
    return is_broad(m) && gh_alter_draws(m, stretch) &&
           gh_say(m, gh_kind_for(m, "texture"), "the UVs of @ are multiplied by about %.3f %.3f", 1 + m->parameter[0],
                  1 + m->parameter[1]);
}

static bool bias(const gh_injection *m, gh_surface *surface)
{
    surface->lod_bias += (float)gh_clamp(m->parameter[0], -16, 16);
    return surface->texture && gh_has_mips(surface->texture);
}

static bool lod_bias(gh_injection *m)
{
    return gh_alter_draws(m, bias) &&
           (m->parameter[0] < -4
                ? gh_say(m, "texture", "textures have no mip levels")
                : gh_say(m, "texture", "the level of detail is biased by about %+.1f", m->parameter[0]));
}

static gh_texture *own_texture(const gh_injection *m, gh_surface *surface)
{
    gh_texture *copy = surface->texture ? GH_NEW(&m->variant->scratch, gh_texture, 1) : NULL;
    if (copy) {
        *copy = *surface->texture;
        surface->texture = copy;
    }
    return copy;
}

static bool resample(const gh_injection *m, gh_surface *surface)
{
    gh_texture *texture = own_texture(m, surface);
    if (!texture)
        return false;
    gh_sampling *now = &texture->sampling, was = *now;
    if (m->parameter[0] == 1)
        now->filter = gh_filters_of(GH_FILTER_NEAREST);
    else if (m->parameter[0] == 2)
        now->filter.mag = now->filter.min = GH_TEXEL_LINEAR;
    else
        now->wrap_u = now->wrap_v = m->parameter[0] == 3 ? GH_WRAP_CLAMP : GH_WRAP_REPEAT;
    return memcmp(&now->filter, &was.filter, sizeof was.filter) != 0 || now->wrap_u != was.wrap_u ||
           now->wrap_v != was.wrap_v;
}

static bool sampling(gh_injection *m)
{
    static const char *const ways[] = {"", "are not filtered", "that should be nearest are filtered", "are clamped",
                                       "that should not repeat do"};
    return gh_alter_draws(m, resample) && gh_say(m, "texture", "textures %s", ways[(int)m->parameter[0]]);
}

/* The seam comes from the texels beyond the edge, so the texture must be made again. */
static bool rewrap(const gh_injection *m, gh_surface *surface)
{
    gh_wrap wrap = m->parameter[0] == 1 ? GH_WRAP_REPEAT : GH_WRAP_CLAMP;
    if (!surface->texture || (surface->texture->sampling.wrap_u == wrap && surface->texture->sampling.wrap_v == wrap))
        return false;
    gh_sampling wrong = surface->texture->sampling;
    wrong.wrap_u = wrong.wrap_v = wrap;
    surface->texture = gh_texture_resampled(&m->variant->scratch, surface->texture, wrong);
    return true;
}

static bool sky_wraps(gh_injection *m)
{
    return m->subject->pass == GH_PASS_SKY && m->subject->scope == GH_SCOPE_LAYER && gh_alter_draws(m, rewrap) &&
           gh_say(m, "sky", "the sky's sampler has the wrong wrap mode: it %s",
                  m->parameter[0] == 1 ? "repeats, and should clamp to the edge" : "clamps, and should repeat");
}

static bool raise_cutoff(const gh_injection *m, gh_surface *surface)
{
    if (surface->cutoff <= 0 || !surface->texture)
        return false;
    surface->cutoff = (float)gh_clamp(surface->cutoff + m->parameter[0], 0.01, 1);
    return true;
}

static bool cutoff(gh_injection *m)
{
    return gh_alter_draws(m, raise_cutoff) &&
           gh_say(m, "texture", "cut-outs are %s, as if their alpha cutoff were about %.2f %s",
                  m->parameter[0] > 0 ? "thinner" : "thicker", fabs(m->parameter[0]),
                  m->parameter[0] > 0 ? "higher" : "lower");
}

static bool give_mips(const gh_injection *m, gh_surface *surface)
{
    if (surface->cutoff <= 0 || !surface->texture || gh_has_mips(surface->texture))
        return false;
    gh_sampling with_mips = surface->texture->sampling;
    with_mips.filter.mip = GH_MIP_LINEAR;
    surface->texture = gh_texture_resampled(&m->variant->scratch, surface->texture, with_mips);
    return true;
}

static bool cut_outs_have_mips(gh_injection *m)
{
    return gh_alter_draws(m, give_mips) &&
           gh_say(m, "texture",
                  "cut-outs are thinned by mip levels, which average their alpha; we draw them with none");
}

static bool drop(const gh_injection *m, gh_surface *surface)
{
    (void)m;
    bool had = surface->texture;
    surface->texture = NULL;
    return had;
}

static bool untextured(gh_injection *m)
{
    return gh_alter_draws(m, drop) && gh_say(m, "texture", "there is no texture on @");
}

const gh_cause_hypothesis gh_texture_hypotheses[] = {
    {.make = flipped, .traits = GH_OF_SUBJECT, .starts = {2, 1}},
    {.make = image_flipped, .traits = GH_OF_SUBJECT},
    {.make = texel_offset, .traits = GH_OF_SUBJECT, .parameter_count = 2, .step = 0.5},
    {.make = gh_scroll_uvs, .traits = GH_OF_SUBJECT, .parameter_count = 1, .step = 0.005, .starts = {-1, -2}},
    {.make = gh_scroll_uvs, .traits = GH_OF_SUBJECT | GH_ROUGH, .parameter_count = 1, .step = 0.04},
    {.make = offset, .traits = GH_OF_SUBJECT, .parameter_count = 2, .step = 0.002},
    {.make = scale, .traits = GH_OF_SUBJECT, .parameter_count = 2, .step = 0.002},
    {.make = lod_bias, .parameter_count = 1, .step = 0.5, .starts = {-8, 2}},
    {.make = sampling, .traits = GH_PATCHY, .starts = {1, 2, 3, 4}},
    {.make = untextured, .traits = GH_OF_SUBJECT},
    {.make = sky_wraps, .traits = GH_OF_SUBJECT | GH_DEAR | GH_ALL_OR_NONE, .starts = {1, 2}},
    {.make = cutoff, .traits = GH_OF_SCENERY | GH_ROUGH, .parameter_count = 1, .step = 0.1},
    {.make = cut_outs_have_mips, .traits = GH_OF_SCENERY | GH_DEAR | GH_ALL_OR_NONE},
    {0},
};
