/* A rig's own parts of a frame: the sky's bands, the moon, lanterns, and the shadows, real or painted. */
#include "ref/effects/composer.h"

#include "ref/frame/shadow_aim.h"

#include <string.h>

#define LANTERN_RANGE 11.0f
#define LANTERN_ENERGY 5.0
#define UNDER_A_BLOB 0.3 /* how bright the ground looks at its centre */

unsigned gh_shadows_in_force(const gh_composer *composer)
{
    const gh_state *state = &composer->state;
    const gh_rig *rig = state->rig;
    if (!gh_shows(composer, GH_LAYER_SHADOWS))
        return 0;
    unsigned shadows = 0;
    /* Keyframes have one distant light, which is the moon once it is dark. */
    bool sun_casts = state->slot.row || state->darkness < 0.5 ? rig->sun_shadows : rig->moon_shadows;
    if (sun_casts && state->lighting.sun_brightness > 0)
        shadows |= GH_CASTS_SUN;
    if (rig->moon_shadows && state->rig_light.moon.brightness > 0)
        shadows |= GH_CASTS_MOON;
    if (rig->post_lights && gh_shows(composer, GH_LAYER_LAMPS))
        shadows |= GH_CASTS_LANTERNS;
    /* A catcher would show the shadow of any other light at full depth, however faint that light is. */
    if (rig->catcher)
        return shadows;
    if (gh_lightning_shines(state))
        shadows |= GH_CASTS_LIGHTNING;
    if (state->night_lights > 0 && (composer->scene->lamps.count || composer->scene->vehicles.count))
        shadows |= GH_CASTS_NIGHT_LIGHTS;
    return shadows;
}

void gh_build_sky_bands(gh_composer *composer)
{
    static const double pitches[] = {-90, 0, 3, 7, 12, 19, 28, 40, 60, 90};
    const gh_rig_light *light = &composer->state.rig_light;
    if (!composer->state.slot.row || composer->state.weather.cloud >= 1)
        return;
    gh_mesh dome = {0};
    for (size_t ring = 0; ring < GH_COUNT(pitches); ring++) {
        double low = 1 - gh_ramp(0, 60, pitches[ring]);
        vec4s color = glms_vec4(gh_between(light->sky_top, light->sky_horizon, low * low * low * low), 1);
        gh_add_dome_ring(composer->arena, &dome, pitches[ring], color);
    }
    gh_join_rings(composer->arena, &dome, GH_DOME_SEGMENTS);
    gh_surface surface = gh_unlit_surface(GH_BLEND_OPAQUE);
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, dome, &surface, "sky bands");
}

enum { LANTERN_SIZE_DIVISOR = 8 };

static size_t add_distant_shadow(gh_composer *composer, vec3s to_light, gh_caster casters)
{
    const gh_rig *rig = composer->state.rig;
    gh_shadow_aim aim = {.arena = composer->arena,
                         .frame = composer->frame,
                         .size = rig->shadow_size,
                         .distance = rig->shadow_distance,
                         .blend = rig->shadow_blend};
    return gh_aim_distant_shadow(&aim, to_light, (gh_shadow){.casters = casters});
}

static size_t add_point_shadow(gh_composer *composer, const gh_light *light, gh_caster casters, float near)
{
    gh_shadow_aim aim = {.arena = composer->arena,
                         .frame = composer->frame,
                         .size = composer->state.rig->shadow_size / LANTERN_SIZE_DIVISOR,
                         .near = near};
    return gh_aim_point_shadow(&aim, light, (gh_shadow){.casters = casters});
}

size_t gh_add_night_light_shadow(gh_composer *composer, const gh_light *light, float housing)
{
    if (!(composer->shadows & GH_CASTS_NIGHT_LIGHTS))
        return 0;
    return add_point_shadow(composer, light, GH_CASTS_NIGHT_LIGHTS, housing);
}

void gh_add_far_light(gh_composer *composer, const char *name, vec3s towards, vec3s color, gh_caster caster)
{
    gh_light light = {
        .name = name, .position = gh_along(composer->frame->eye.position, towards, 1e6), .color = color, .range = 1e9f};
    if (composer->shadows & caster)
        light.shadow = add_distant_shadow(composer, towards, caster);
    GH_PUSH(composer->arena, composer->frame->lights, light);
}

typedef struct {
    const gh_lantern *lantern;
    float distance;
} ranked_lantern;

static int compare_lanterns(const void *left, const void *right)
{
    const ranked_lantern *a = left, *b = right;
    return GH_ORDER(a->distance, b->distance);
}

/* The lanterns nearest to the middle of the view get the shadows. */
static void add_lanterns(gh_composer *composer)
{
    const char *material = composer->state.rig->post_lights;
    vec3s look_at = gh_camera_of(composer->shot).look_at;
    GH_LIST(ranked_lantern) ranking = {0};
    GH_EACH (lantern, composer->scene->lanterns)
        if (material && gh_shows(composer, GH_LAYER_LAMPS) && strcmp(lantern->material, material) == 0)
            GH_PUSH(composer->arena, ranking,
                    (ranked_lantern){lantern, glms_vec3_distance(lantern->position, look_at)});
    GH_SORT(ranking, compare_lanterns);
    int shadows = composer->shadows & GH_CASTS_LANTERNS ? GH_MOST_LANTERN_SHADOWS : 0;
    GH_EACH (next, ranking) {
        gh_light light = {
            .name = next->lantern->name,
            .position = next->lantern->position,
            .color = gh_scaled(gh_working_color(gh_vec3(1, 0.7, 0.3), composer->frame->linear), LANTERN_ENERGY),
            .range = LANTERN_RANGE,
            .falloff = 1};
        light.shadow = shadows ? add_point_shadow(composer, &light, GH_CASTS_LANTERNS, 0) : 0;
        shadows -= light.shadow != 0;
        GH_PUSH(composer->arena, composer->frame->lights, light);
    }
}

void gh_build_rig_lights(gh_composer *composer)
{
    const gh_lighting *lighting = &composer->state.lighting;
    if (composer->shadows & GH_CASTS_SUN)
        composer->frame->sun_shadow =
            add_distant_shadow(composer, gh_direction(lighting->sun_heading, lighting->sun_pitch), GH_CASTS_SUN);
    const gh_distant_light *moon = &composer->state.rig_light.moon;
    if (moon->brightness > 0)
        gh_add_far_light(composer, "moon", gh_direction(moon->heading, moon->pitch),
                         gh_scaled(moon->color, moon->brightness), GH_CASTS_MOON);
    add_lanterns(composer);
}

void gh_build_blob_shadows(gh_composer *composer)
{
    if (!composer->state.slot.row || gh_rig_has_shadows(composer->state.rig) || !gh_shows(composer, GH_LAYER_WORLD))
        return;
    GH_EACH (footprint, composer->scene->footprints) {
        gh_box body = footprint->body;
        double radius = 0.8 * gh_max(body.max.x - body.min.x, body.max.y - body.min.y);
        if (!(radius > 0))
            continue;
        gh_decal blob = {.sprite = GH_SPRITE_FLAKE,
                         .area = {.centre = glms_vec3_center(body.min, body.max),
                                  .forward = {{0, 1, 0}},
                                  .half_width = radius,
                                  .half_length = radius,
                                  .lowest = body.min.z - 1 - radius,
                                  .highest = body.min.z + radius / 2},
                         .darkness = (1 - gh_apparent_gain(UNDER_A_BLOB, composer->frame->linear)) * footprint->opacity,
                         .name = footprint->name};
        if (blob.darkness > 0)
            gh_add_decal(composer, GH_LAYER_SHADOWS, &blob);
    }
}
