/* The stages that take a batch from its attributes to its colours, in order. */
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/fog.h"
#include "ref/shade/kernel/models/model.h"
#include "ref/shade/kernel/tone.h"
#include "ref/shade/kernel/weathering.h"

/* Linear light is not clamped, but it must stay finite through any number of blends. */
#define BRIGHTEST_LINEAR 1e18f

/* What Babylon.js's materials write at most, when a later pass has the tone curve. */
#define BRIGHTEST_IN_BABYLON 30

static void apply_texture(gh_tile_work *work, gh_texel_values *texels)
{
    gh_batch *batch = &work->batch;
    STAGE(gh_read_map)(work, batch->surface->texture, texels);
    for (int i = 0, count = batch->count; i < count; i++) {
        batch->color[i] = real3_mul(batch->color[i], texels[i].color);
        batch->alpha[i] = real_mul(batch->alpha[i], texels[i].alpha);
    }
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
    if (own)
        STAGE(gh_read_map)(work, own, texels);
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
    const gh_shading_conventions *conventions = &frame->conventions;
    bool hides = gh_fades_to_black(batch->surface);
    real3 color = real3_constant(hides ? glms_vec3_zero() : frame->lighting.fog.color);
    for (int c = 0; c < 3 && !hides && conventions->encoding == GH_ENCODE_BEFORE_FOG; c++)
        color.c[c] = display_encode(real_clamp(color.c[c], 0, 1), frame->tone_map.gamma);
    real3 forward = real3_constant(frame->eye.forward);
    fog_curve curve = fog_curve_of(&frame->lighting.fog);
    float eye_above = frame->eye.position.z - frame->height_fog.level, height_density = frame->height_fog.density;
    bool by_depth = conventions->fog_by_depth, smooth = conventions->smooth_fog && curve.mode == GH_FOG_LINEAR;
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
        if (conventions->decodes_fog)
            amount = real_one_minus(real_pow(real_at_least(real_one_minus(amount), 1e-9f), 2.2f));
        if (height_density != 0)
            amount = real_max(amount, height_fog_amount(real_plus(position.c[2], eye_above), height_density));
        batch->color[i] = real3_mix(batch->color[i], color, amount);
        if (in_volume && !hides)
            batch->color[i] = real3_add(batch->color[i], scattered[i]);
    }
}

/* The blender always multiplies colours by alpha. This makes up for a shader or a blend state that does otherwise. */
static void apply_alpha_convention(gh_batch *batch)
{
    const gh_surface *surface = batch->surface;
    for (int i = 0, count = batch->count; i < count; i++) {
        real *alpha = &batch->alpha[i];
        if (surface->premultiplies) {
            batch->color[i] = real3_scale(batch->color[i], *alpha);
        } else if (surface->blend == GH_BLEND_ADD) {
            *alpha = real_constant(1);
        } else {
            *alpha = real_at_least(*alpha, 1e-4f);
            batch->color[i] = real3_scale(batch->color[i], real_div(real_constant(1), *alpha));
        }
    }
}

/* Where its materials have the tone curve, three.js shows a skybox of display values as it is. */
static gh_tone_map tone_map_of(const gh_frame *frame, const gh_surface *surface)
{
    bool as_it_is = surface->shading == GH_SHADING_SKYBOX && frame->conventions.environment == GH_AS_THREE &&
                    frame->skybox.map && frame->skybox.map->format != GH_PIXELS_FLOAT;
    return as_it_is ? (gh_tone_map){.exposure = 1, .gamma = frame->tone_map.gamma} : frame->tone_map;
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
    gh_shading_model *shade = gh_model_of(surface);
    if (shade)
        shade(work);
    if (!surface->unlit && frame->flash > 0)
        add_emission(batch, gh_scaled(GH_FLASH_COLOR, frame->flash), NULL);
    if (glms_vec3_max(surface->emission) > 0)
        add_glow(work, texels);
    gh_encoding encoding = frame->conventions.encoding;
    limit(batch, (float)gh_min(surface->ceiling, frame->linear || encoding ? BRIGHTEST_LINEAR : 1));
    if (encoding == GH_ENCODE_BEFORE_FOG)
        STAGE(gh_tone_map)(batch->color, batch->count, tone_map_of(frame, surface));
    if (batch->fogged)
        apply_fog(work);
    if (encoding == GH_ENCODE_AFTER_FOG)
        STAGE(gh_tone_map)(batch->color, batch->count, frame->tone_map);
    if (frame->linear && frame->conventions.brdf == GH_AS_BABYLON)
        limit(batch, BRIGHTEST_IN_BABYLON);
    if (surface->premultiplies != surface->blends_premultiplied && surface->blend != GH_BLEND_OPAQUE)
        apply_alpha_convention(batch);
    if (frame->linear && gh_target_stops_at_one(frame))
        limit(batch, 1);
    STAGE(gh_blend_batch)(work);
    batch->count = 0;
    batch->aimed = batch->first_map;
}
