/* The stages that take a batch from its attributes to its colours, in order. */
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/fog.h"
#include "ref/shade/kernel/tone.h"
#include "ref/shade/kernel/weathering.h"

/* Linear light is not clamped, but it must stay finite through any number of blends. */
#define BRIGHTEST_LINEAR 1e18f

static void apply_texture(gh_tile_work *work, gh_texel_values *texels)
{
    gh_batch *batch = &work->batch;
    STAGE(gh_read_texture)(work, batch->surface->texture, texels);
    for (int i = 0, count = batch->count; i < count; i++) {
        batch->color[i] = real3_mul(batch->color[i], texels[i].color);
        batch->alpha[i] = real_mul(batch->alpha[i], texels[i].alpha);
    }
}

static void apply_light(gh_tile_work *work)
{
    gh_batch *batch = &work->batch;
    real3 light[BATCH];
    STAGE(gh_gather_light)(work, light);
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_mul(batch->color[i], light[i]);
}

/* `texels` may be NULL. */
static void add_emission(gh_batch *batch, vec3s color, const gh_texel_values *texels)
{
    real3 emission = real3_constant(color);
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_add(batch->color[i], texels ? real3_mul(emission, texels[i].color) : emission);
}

/* `texels` hold the surface's texture, if it has one. */
static void add_glow(gh_tile_work *work, gh_texel_values *texels)
{
    gh_batch *batch = &work->batch;
    const gh_texture *base = batch->surface->texture, *own = batch->surface->emission_texture;
    if (gh_emission_has_own_lod(batch->surface) && own->sampling.filter == GH_FILTER_TRILINEAR)
        memcpy(batch->lookups.footprint, batch->emission_footprint, (size_t)batch->count * sizeof(vf));
    if (own)
        STAGE(gh_read_texture)(work, own, texels);
    add_emission(batch, batch->surface->emission, own || base ? texels : NULL);
}

static void limit(gh_batch *batch, float ceiling)
{
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_clamp(batch->color[i], 0, ceiling);
}

static void apply_fog(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    gh_batch *batch = &work->batch;
    const gh_quirks *quirks = batch->source->quirks;
    /* Fog hides added light; it does not tint it. */
    bool hides = (batch->surface->blend == GH_BLEND_ADD) != quirks->fog_swapped;
    real3 color = real3_constant(hides ? glms_vec3_zero() : frame->lighting.fog.color);
    for (int c = 0; c < 3 && !hides && quirks->encoding == GH_ENCODE_BEFORE_FOG; c++)
        color.c[c] = srgb_encode(real_clamp(color.c[c], 0, 1));
    real3 forward = real3_constant(frame->eye.forward);
    fog_curve curve = fog_curve_of(&frame->lighting.fog);
    float eye_above = frame->eye.position.z - frame->height_fog.level, height_density = frame->height_fog.density;
    bool by_depth = quirks->fog_by_depth, smooth = quirks->smooth_fog && curve.mode == GH_FOG_LINEAR;
    bool in_volume = frame->weathering && frame->weathering->maps[GH_MAP_AIR].texels;
    real thickness[BATCH];
    real3 scattered[BATCH];
    if (in_volume)
        STAGE(gh_look_through_air)(work, thickness, scattered);
    for (int i = 0, count = batch->count; i < count; i++) {
        real3 position = batch->position[i];
        real distance =
            by_depth ? real_at_least(real3_dot(position, forward), 0) : real_sqrt(real3_length_squared(position));
        real amount = fog_amount(curve, in_volume ? real_mul(distance, thickness[i]) : distance);
        if (smooth)
            amount = real_smoothstep(amount);
        if (height_density != 0)
            amount = real_max(amount, height_fog_amount(real_plus(position.c[2], eye_above), height_density));
        batch->color[i] = real3_mix(batch->color[i], color, amount);
        if (in_volume && !hides)
            batch->color[i] = real3_add(batch->color[i], scattered[i]);
    }
}

static void misuse_alpha(gh_batch *batch, gh_alpha_use use)
{
    for (int i = 0, count = batch->count; i < count; i++) {
        real *alpha = &batch->alpha[i];
        if (use == GH_ALPHA_TWICE) {
            batch->color[i] = real3_scale(batch->color[i], *alpha);
        } else if (batch->surface->blend == GH_BLEND_ADD) {
            *alpha = real_constant(1);
        } else {
            /* The blend multiplies by it again. */
            *alpha = real_at_least(*alpha, 1e-4f);
            batch->color[i] = real3_scale(batch->color[i], real_div(real_constant(1), *alpha));
        }
    }
}

void STAGE(gh_flush)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    gh_batch *batch = &work->batch;
    const gh_surface *surface = batch->surface;
    if (!batch->count)
        return;
    gh_texel_values texels[BATCH];
    if (surface->texture)
        apply_texture(work, texels);
    if (!surface->unlit) {
        gh_water water[BATCH];
        bool weathered = frame->weathering && frame->weathering->maps[GH_MAP_PATTERN].texels &&
                         !glms_vec4_eq(surface->weathering, 0);
        if (weathered)
            STAGE(gh_weather_albedo)(work, water);
        apply_light(work);
        if (surface->gloss > 0)
            STAGE(gh_add_gloss)(work);
        if (weathered)
            STAGE(gh_reflect_in_water)(work, water);
        if (frame->flash > 0)
            add_emission(batch, gh_scaled(GH_FLASH_COLOR, frame->flash), NULL);
    } else if (surface->catcher) {
        STAGE(gh_catch_shadows)(work);
    }
    if (glms_vec3_max(surface->emission) > 0)
        add_glow(work, texels);
    gh_encoding encoding = batch->source->quirks->encoding;
    limit(batch, (float)gh_min(surface->ceiling, frame->linear || encoding ? BRIGHTEST_LINEAR : 1));
    if (encoding == GH_ENCODE_BEFORE_FOG)
        STAGE(gh_tone_map)(batch->color, batch->count, frame->tone_map);
    if (batch->fogged)
        apply_fog(work);
    if (encoding == GH_ENCODE_AFTER_FOG)
        STAGE(gh_tone_map)(batch->color, batch->count, frame->tone_map);
    if (batch->source->quirks->alpha_use != GH_ALPHA_ONCE && surface->blend != GH_BLEND_OPAQUE)
        misuse_alpha(batch, batch->source->quirks->alpha_use);
    STAGE(gh_blend_batch)(work);
    batch->count = 0;
}
