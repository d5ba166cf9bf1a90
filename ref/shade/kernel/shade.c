/* The stages that take a batch from its attributes to its colours, in order. */
#include "ref/shade/kernel/fragments.h"

#define LOG2_E 1.44269504f
/* Linear light is not clamped, but it must stay finite through any number of blends. */
#define BRIGHTEST_LINEAR 1e18f

GH_INLINE real3 color_of(const gh_texels *texels)
{
    return (real3){{real_of(texels->channel[0]), real_of(texels->channel[1]), real_of(texels->channel[2])}};
}

static void apply_texture(gh_batch *batch, gh_texels *texels)
{
    KERNEL(gh_sample)(batch->surface->texture, &batch->lookups, batch->count, texels);
    for (int i = 0, count = batch->count; i < count; i++) {
        batch->color[i] = real3_mul(batch->color[i], color_of(&texels[i]));
        batch->alpha[i] = real_mul(batch->alpha[i], real_of(texels[i].channel[3]));
    }
}

static void apply_light(gh_tile_work *work)
{
    gh_batch *batch = &work->batch;
    real3 light[BATCH];
    KERNEL(gh_gather_light)(work, light);
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_mul(batch->color[i], light[i]);
}

/* `texels` may be NULL. */
static void add_emission(gh_batch *batch, vec3s color, const gh_texels *texels)
{
    real3 emission = real3_constant(color);
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_add(batch->color[i], texels ? real3_mul(emission, color_of(&texels[i])) : emission);
}

static void limit(gh_batch *batch, float ceiling)
{
    for (int i = 0, count = batch->count; i < count; i++)
        batch->color[i] = real3_clamp(batch->color[i], 0, ceiling);
}

static void apply_fog(gh_batch *batch, const gh_fog *fog)
{
    /* Fog hides added light; it does not tint it. */
    real3 color = real3_constant(batch->surface->blend == GH_BLEND_ADD ? glms_vec3_zero() : fog->color);
    float start = (float)fog->start, per_metre = (float)(1 / gh_max(fog->end - fog->start, 1e-20));
    float density = (float)fog->density;
    gh_fog_mode mode = fog->mode;
    for (int i = 0, count = batch->count; i < count; i++) {
        real distance = real_sqrt(real3_length_squared(batch->position[i])), amount;
        if (mode == GH_FOG_LINEAR) {
            amount = real_clamp(real_times(real_plus(distance, -start), per_metre), 0, 1);
        } else {
            real depth = real_times(distance, density);
            amount = real_one_minus(real_exp2(real_times(mode == GH_FOG_EXP ? depth : real_square(depth), -LOG2_E)));
        }
        batch->color[i] = real3_mix(batch->color[i], color, amount);
    }
}

void KERNEL(gh_flush)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    gh_batch *batch = &work->batch;
    const gh_surface *surface = batch->surface;
    if (!batch->count)
        return;
    gh_texels texels[BATCH];
    if (surface->texture)
        apply_texture(batch, texels);
    if (!surface->unlit) {
        apply_light(work);
        if (surface->gloss > 0)
            KERNEL(gh_add_gloss)(work);
        if (frame->flash > 0)
            add_emission(batch, gh_scaled(gh_vec3(1.5, 1.5, 1.8), frame->flash), NULL);
    }
    if (glms_vec3_max(surface->emission) > 0)
        add_emission(batch, surface->emission, surface->texture ? texels : NULL);
    limit(batch, (float)gh_min(surface->ceiling, frame->linear ? BRIGHTEST_LINEAR : 1));
    if (batch->fogged)
        apply_fog(batch, &frame->lighting.fog);
    KERNEL(gh_blend_batch)(work);
    batch->count = 0;
}
