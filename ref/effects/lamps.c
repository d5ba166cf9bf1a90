/* Street lamps: a pool, a halo, and real light for the actors near the middle of the view. */
#include "ref/effects/weather/hooks.h"

enum { ACTOR_LIGHTS = 3 };

/* A lamp's light on actors has faded out by the time that another, this much farther off, takes its place. */
#define HANDOVER_METRES 4.0

static const gh_object *post_of(const gh_composer *composer, const gh_lamp *lamp)
{
    return &composer->scene->objects.items[lamp->object];
}

static void add_pool(gh_composer *composer, const void *lamps, size_t number)
{
    const gh_lamp *lamp = (const gh_lamp *)lamps + number;
    double radius = composer->scene->night.pool_radius;
    gh_decal pool = {.sprite = GH_SPRITE_POOL,
                     .area = {.centre = lamp->head,
                              .forward = {{0, 1, 0}},
                              .half_width = radius,
                              .half_length = radius,
                              .lowest = gh_min(lamp->foot, lamp->head.z) - radius,
                              .highest = lamp->head.z - 0.5,
                              .occluded = true,
                              .source = lamp->head,
                              .housing = lamp->housing},
                     .slot = post_of(composer, lamp)->moves ? NULL : &composer->scene->cache->pools[number],
                     .color = gh_night_color(composer, lamp->color, 1.15),
                     .name = post_of(composer, lamp)->name};
    gh_add_decal(composer, GH_LAYER_LAMPS, &pool);
}

void gh_build_lamp_pools(gh_composer *composer)
{
    gh_build_each(composer, add_pool, composer->scene->lamps.items, composer->scene->lamps.count);
}

void gh_build_lamp_halos(gh_composer *composer)
{
    /* Damp air spreads a halo. */
    double radius = gh_mix(2.6, 1.7, gh_ramp(60, 300, gh_visibility(composer)));
    GH_EACH (lamp, composer->scene->lamps) {
        gh_add_halo(composer, GH_LAYER_LAMPS,
                    (gh_halo){.centre = lamp->head,
                              .color = gh_night_color(composer, lamp->color, 1.3),
                              .radius = radius,
                              .housing = lamp->housing,
                              .name = post_of(composer, lamp)->name});
        if (gh_shows(composer, GH_LAYER_LAMPS))
            gh_add_lamp_to_air(composer, lamp);
    }
}

typedef struct {
    const gh_lamp *lamp;
    double distance;
} candidate;

/* A shadow costs six maps, so a lamp gets one only when a wall stands between it and an actor. */
static bool has_hidden_actor(const gh_composer *composer, const gh_lamp *lamp, float range)
{
    GH_EACH (object, composer->scene->objects) {
        if (!object->actor || !object->model.piece_count)
            continue;
        gh_box bounds = composer->scene->pieces.items[object->model.first_piece].mesh->bounds;
        vec3s centre = gh_transform_point(&object->transform, gh_box_centre(bounds));
        if (glms_vec3_distance(centre, lamp->head) < range &&
            gh_bvh_hides(composer->bvh, centre, lamp->head, &lamp->housing))
            return true;
    }
    return false;
}

void gh_build_actor_lights(gh_composer *composer)
{
    vec3s look_at = gh_camera_of(composer->shot).look_at;
    candidate nearest[ACTOR_LIGHTS + 1];
    for (int i = 0; i <= ACTOR_LIGHTS; i++)
        nearest[i] = (candidate){NULL, INFINITY};
    GH_EACH (lamp, composer->scene->lamps) {
        candidate moving = {lamp, glms_vec3_distance(lamp->head, look_at)};
        for (int i = 0; i <= ACTOR_LIGHTS; i++) {
            if (moving.distance < nearest[i].distance) {
                candidate displaced = nearest[i];
                nearest[i] = moving;
                moving = displaced;
            }
        }
    }
    for (int i = 0; i < ACTOR_LIGHTS && nearest[i].lamp && gh_shows(composer, GH_LAYER_LAMPS); i++) {
        const gh_lamp *lamp = nearest[i].lamp;
        double weight = gh_smoothstep(0, HANDOVER_METRES, nearest[ACTOR_LIGHTS].distance - nearest[i].distance);
        double height = gh_max(lamp->head.z - lamp->foot, 1), radius = composer->scene->night.pool_radius;
        /* As strong at the lamp's foot whatever its height, and reaching a little past its pool. */
        gh_light light = {.name = post_of(composer, lamp)->name,
                          .position = lamp->head,
                          .color = gh_scaled(lamp->color, composer->state.night_lights * weight * height),
                          .range = (float)(1.2 * sqrt(height * height + radius * radius)),
                          .falloff = 1,
                          .actors_only = true};
        if (has_hidden_actor(composer, lamp, light.range))
            light.shadow = gh_add_night_light_shadow(composer, &light, GH_BULB_HOUSING);
        GH_PUSH(composer->arena, composer->frame->lights, light);
    }
}
