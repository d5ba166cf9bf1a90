/* A strike: a forked ribbon in the sky at its bearing, and in the strobe style a light from there. */
#include "ref/effects/composer.h"

#include "base/hash.h"

enum { TRUNK_STEPS = 36, BRANCH_EVERY = 6, BRANCH_STEPS = 9 };

#define CLOUD_BASE 900.0
#define SKY_DISTANCE 1000.0
/* The channel is far brighter than the light that it throws, so it stays white well into the decay. */
#define CHANNEL_BRIGHTNESS 120.0

/* A place in the sky, and how strong the channel is there. */
typedef struct {
    double heading, pitch, strength;
} joint;

static void add_segment(gh_composer *composer, gh_mesh *mesh, joint from, joint to)
{
    /* A thin core and a wide glow; neither narrower than the pixels can show. */
    static const struct {
        double half_width, alpha;
    } coats[] = {{2.2, 1}, {14, 0.05}};
    double thinnest = SKY_DISTANCE / composer->frame->eye.focal_length;
    vec3s a = gh_scaled(gh_direction(from.heading, from.pitch), SKY_DISTANCE);
    vec3s b = gh_scaled(gh_direction(to.heading, to.pitch), SKY_DISTANCE);
    vec3s across = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(b, a), a));
    for (size_t i = 0; i < GH_COUNT(coats); i++) {
        double half_width = coats[i].half_width * to.strength, drawn = gh_max(half_width, thinnest);
        /* Twice as long as the step: the sprite fades to both ends, and neighbours make up the rest. */
        gh_mesh_add_quad(composer->arena, mesh, glms_vec3_center(a, b), gh_scaled(across, drawn),
                         gh_scaled(glms_vec3_sub(b, a), 0.85),
                         glms_vec4(glms_vec3_one(), (float)(coats[i].alpha * to.strength * half_width / drawn)));
    }
}

static joint next_joint(joint from, double step, double lean, uint32_t *stream)
{
    from.heading += step * (lean + 0.9 * gh_random_signed(stream));
    from.pitch -= step * (1 + 0.4 * gh_random_signed(stream));
    return from;
}

static void add_branch(gh_composer *composer, gh_mesh *mesh, joint at, double step, uint32_t stream)
{
    double lean = gh_random(&stream) < 0.5 ? -0.9 : 0.9;
    for (int i = 0; i < BRANCH_STEPS; i++) {
        joint next = next_joint(at, 0.8 * step, lean, &stream);
        next.strength = 0.6 * (1 - (double)i / BRANCH_STEPS);
        add_segment(composer, mesh, at, next);
        at = next;
    }
}

static void add_strobe_light(gh_composer *composer)
{
    const gh_lightning *lightning = &composer->state.lightning;
    vec3s color = gh_scaled(gh_working_color(gh_vec3(0.78, 0.86, 1), composer->frame->linear), 2 * lightning->flash);
    GH_PUSH(composer->arena, composer->frame->lights,
            gh_far_light(composer, gh_direction(lightning->last.bearing, 40), color, "lightning"));
}

void gh_build_lightning(gh_composer *composer)
{
    const gh_strike *strike = &composer->state.lightning.last;
    double brightness = gh_min(composer->state.lightning.flash * CHANNEL_BRIGHTNESS, 3);
    if (brightness < 0.01)
        return;
    if (composer->state.moment.strobe)
        add_strobe_light(composer);
    gh_mesh mesh = {0};
    uint32_t stream = strike->shape;
    joint at = {strike->bearing, 14 + 50 * CLOUD_BASE / (CLOUD_BASE + 1.5 * strike->distance), 0};
    double step = at.pitch / TRUNK_STEPS;
    for (int i = 1; i <= TRUNK_STEPS; i++) {
        joint next = next_joint(at, step, 0, &stream);
        next.strength = gh_smoothstep(0, 4, i); /* it comes out of the cloud */
        add_segment(composer, &mesh, at, next);
        if (i % BRANCH_EVERY == 0 && i < TRUNK_STEPS)
            add_branch(composer, &mesh, next, step, gh_hash(stream));
        at = next;
    }
    gh_surface surface = gh_sprite_surface(composer, GH_SPRITE_STREAK, GH_BLEND_ADD);
    surface.color = gh_scaled(gh_working_color(gh_vec3(0.86, 0.88, 1), composer->frame->linear), brightness);
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, mesh, &surface, "lightning");
}
