/* A strike: a forked ribbon at its bearing, the glow in the clouds, and its light on the scene. */
#include "ref/effects/composer.h"

#include "base/hash.h"

enum { TRUNK_STEPS = 36, BRANCH_EVERY = 6, BRANCH_STEPS = 9 };

#define CLOUD_BASE 900.0
/* The channel is far brighter than the light that it throws, so it stays white well into the decay. */
#define CHANNEL_BRIGHTNESS 120.0

/* Below this, a flash adds less than half a level to white. */
#define FAINTEST_FLASH 0.0002

/* A place in the sky, and how strong the channel is there. */
typedef struct {
    double heading, pitch, strength;
} joint;

/* The same channel, twice. The sky's copy shows through any fog. A placed bolt also stands in the world, in front of
 * whatever is beyond it. */
typedef struct {
    gh_composer *composer;
    const gh_strike *strike;
    gh_mesh in_sky, in_world;
} channel;

static void add_segment(channel *self, joint from, joint to)
{
    gh_composer *composer = self->composer;
    /* A thin core and a wide glow; neither narrower than the pixels can show. */
    static const struct {
        double half_width, alpha;
    } coats[] = {{2.2, 1}, {14, 0.05}};
    double thinnest = GH_DOME_RADIUS / composer->frame->eye.focal_length;
    vec3s a = gh_scaled(gh_direction(from.heading, from.pitch), GH_DOME_RADIUS);
    vec3s b = gh_scaled(gh_direction(to.heading, to.pitch), GH_DOME_RADIUS);
    vec3s across = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(b, a), a));
    for (size_t i = 0; i < GH_COUNT(coats); i++) {
        double half_width = coats[i].half_width * to.strength, drawn = gh_max(half_width, thinnest);
        /* Twice as long as the step: the sprite fades to both ends, and neighbours make up the rest. */
        vec3s centre = glms_vec3_center(a, b), half_length = gh_scaled(glms_vec3_sub(b, a), 0.85);
        vec4s color = glms_vec4(glms_vec3_one(), (float)(coats[i].alpha * to.strength * half_width / drawn));
        gh_mesh_add_quad(composer->arena, &self->in_sky, centre, gh_scaled(across, drawn), half_length, color);
        if (!self->strike->placed)
            continue;
        double scale = self->strike->distance / gh_max(glms_vec2_norm(glms_vec2(centre)), 1);
        gh_mesh_add_quad(composer->arena, &self->in_world, gh_along(composer->frame->eye.position, centre, scale),
                         gh_scaled(across, drawn * scale), gh_scaled(half_length, scale), color);
    }
}

static joint next_joint(joint from, double step, double lean, uint32_t *stream)
{
    from.heading += step * (lean + 0.9 * gh_random_signed(stream));
    from.pitch -= step * (1 + 0.4 * gh_random_signed(stream));
    return from;
}

static void add_branch(channel *self, joint at, double step, uint32_t stream)
{
    double lean = gh_random(&stream) < 0.5 ? -0.9 : 0.9;
    for (int i = 0; i < BRANCH_STEPS; i++) {
        joint next = next_joint(at, 0.8 * step, lean, &stream);
        next.strength = 0.6 * (1 - (double)i / BRANCH_STEPS);
        add_segment(self, at, next);
        at = next;
    }
}

static double top_pitch(const gh_strike *strike)
{
    return 14 + 50 * CLOUD_BASE / (CLOUD_BASE + 1.5 * strike->distance);
}

/* Bends the trunk so that it ends on the place that the script named. */
static void aim_trunk(joint trunk[TRUNK_STEPS + 1], const gh_strike *strike, double foot_pitch)
{
    double aside = strike->bearing - trunk[TRUNK_STEPS].heading, above = foot_pitch - trunk[TRUNK_STEPS].pitch;
    for (int i = 1; i <= TRUNK_STEPS; i++) {
        trunk[i].heading += aside * i / TRUNK_STEPS;
        trunk[i].pitch += above * i / TRUNK_STEPS;
    }
}

static void add_trunk(channel *self)
{
    const gh_strike *strike = self->strike;
    double foot_pitch = strike->placed ? gh_heading_of(strike->height, strike->distance) : 0;
    joint trunk[TRUNK_STEPS + 1] = {
        {.heading = strike->bearing, .pitch = gh_mix(top_pitch(strike), 90, gh_max(foot_pitch, 0) / 90)}};
    uint32_t streams[TRUNK_STEPS + 1] = {strike->shape};
    double step = (trunk->pitch - foot_pitch) / TRUNK_STEPS;
    for (int i = 1; i <= TRUNK_STEPS; i++) {
        streams[i] = streams[i - 1];
        trunk[i] = next_joint(trunk[i - 1], step, 0, &streams[i]);
        trunk[i].strength = gh_smoothstep(0, 4, i); /* it comes out of the cloud */
    }
    if (strike->placed)
        aim_trunk(trunk, strike, foot_pitch);
    for (int i = 1; i <= TRUNK_STEPS; i++) {
        add_segment(self, trunk[i - 1], trunk[i]);
        if (i % BRANCH_EVERY == 0 && i < TRUNK_STEPS)
            add_branch(self, trunk[i], step, gh_hash(streams[i]));
    }
}

void gh_build_bolt(gh_composer *composer)
{
    double brightness = gh_min(composer->state.lightning.flash * CHANNEL_BRIGHTNESS, 3);
    if (brightness < 0.01)
        return;
    channel self = {.composer = composer, .strike = &composer->state.lightning.last};
    add_trunk(&self);
    gh_surface surface = gh_sprite_surface(composer, GH_SPRITE_STREAK, GH_BLEND_ADD);
    surface.color = gh_scaled(gh_working_color(gh_vec3(0.86, 0.88, 1), composer->frame->linear), brightness);
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, self.in_sky, &surface, "lightning");
    gh_add_mesh(composer, GH_PASS_BLENDED, GH_LAYER_SKY, self.in_world, &surface, "lightning");
}

bool gh_lightning_shines(const gh_state *state)
{
    return state->moment.lightning == GH_LIGHTNING_DIRECTIONAL && state->lightning.flash > FAINTEST_FLASH;
}

static vec3s flash_color(const gh_composer *composer, double strength)
{
    return gh_scaled(gh_working_color(gh_vec3(0.78, 0.86, 1), composer->frame->linear),
                     strength * composer->state.lightning.flash);
}

vec3s gh_flash_in_clouds(const gh_composer *composer, vec3s direction)
{
    const gh_lightning *lightning = &composer->state.lightning;
    if (lightning->flash <= 0)
        return glms_vec3_zero();
    bool directional = composer->state.moment.lightning == GH_LIGHTNING_DIRECTIONAL;
    vec3s source = gh_direction(lightning->last.bearing, directional ? top_pitch(&lightning->last) : 25);
    double facing = 0.5 + 0.5 * glms_vec3_dot(direction, source);
    if (!directional) {
        facing *= facing;
        return gh_scaled(GH_FLASH_COLOR, lightning->flash * (0.8 + 2.4 * facing * facing * facing));
    }
    double apparent = 0.3 + 0.62 / (1 + 22 * (1 - facing));
    return flash_color(composer,
                       gh_apparent_gain(apparent, composer->frame->linear) * (composer->frame->linear ? 1.5 : 0.7));
}

static void add_light(gh_composer *composer, const char *name, vec3s towards, double strength)
{
    gh_add_far_light(composer, name, towards, flash_color(composer, strength), GH_CASTS_LIGHTNING);
}

void gh_build_lightning_lights(gh_composer *composer)
{
    const gh_state *state = &composer->state;
    double bearing = state->lightning.last.bearing;
    if (state->moment.lightning == GH_LIGHTNING_STROBE && state->lightning.flash * CHANNEL_BRIGHTNESS >= 0.01)
        add_light(composer, "lightning", gh_direction(bearing, 40), 2);
    if (!gh_lightning_shines(state))
        return;
    bool linear = composer->frame->linear;
    add_light(composer, "lightning", gh_direction(bearing, 0.8 * top_pitch(&state->lightning.last)),
              linear ? 1.7 : 0.9);
    /* The lit clouds fill in the far side. Ambient light would do that too, but would also get indoors. */
    add_light(composer, "lightning in the clouds", gh_direction(bearing + 150, 50), linear ? 0.45 : 0.3);
}
