/* The lights of driven vehicles: beams and a red glow on the ground, glare at the lamps, and the player's spotlight. */
#include "ref/effects/weather/hooks.h"

#define TAIL_REACH 3.6

typedef enum { NOSE, TAIL } vehicle_end;

typedef struct {
    vec3s position, direction, color;
    gh_box housing; /* the body, in case the vehicle is not an actor and so is in the BVH */
    const char *name;
} vehicle_lamp;

/* `side` is -1 for the left of a pair, 1 for the right, and 0 for the middle. */
static vehicle_lamp lamp_on(const gh_composer *composer, const gh_vehicle *vehicle, vehicle_end end, int side)
{
    const gh_object *object = &composer->scene->objects.items[vehicle->object];
    gh_box body = vehicle->body;
    vec3s local = gh_vec3(gh_mix(body.min.x, body.max.x, 0.5 + 0.33 * side), end == NOSE ? body.max.y : body.min.y,
                          body.min.z + vehicle->lamp_height);
    vec3s ahead = glms_vec3_normalize(glms_vec3(object->placement.col[1]));
    vec3s color =
        gh_working_color(end == NOSE ? gh_vec3(1, 0.95, 0.8) : gh_vec3(1, 0.13, 0.08), composer->frame->linear);
    return (vehicle_lamp){.position = gh_transform_point(&object->placement, local),
                          .direction = end == NOSE ? ahead : glms_vec3_negate(ahead),
                          .color = gh_scaled(color, object->opacity),
                          .housing = object->actor ? gh_box_empty()
                                                   : gh_housing_around(gh_transform_box(&object->placement, body)),
                          .name = object->name};
}

static void light_ground(gh_composer *composer, vehicle_lamp lamp, gh_decal decal, double strength)
{
    gh_patch_area *area = &decal.area;
    area->forward = glms_vec3_normalize(gh_vec3(lamp.direction.x, lamp.direction.y, 0));
    area->centre = gh_along(lamp.position, area->forward, area->half_length);
    /* A beam climbs a hill of 1 in 2, but stays off a bridge overhead on the flat. */
    double rise = gh_max(lamp.direction.z, 0) * 2 * area->half_length;
    area->lowest = lamp.position.z - 1 - area->half_length;
    area->highest = lamp.position.z + rise + area->half_length / 2;
    area->occluded = true;
    area->source = lamp.position;
    area->housing = lamp.housing;
    decal.color = gh_night_color(composer, lamp.color, strength);
    decal.name = lamp.name;
    gh_add_decal(composer, GH_LAYER_HEADLIGHTS, &decal);
}

static void add_beams(gh_composer *composer, const void *vehicles, size_t number)
{
    const gh_vehicle *vehicle = (const gh_vehicle *)vehicles + number;
    double length = composer->scene->night.beam_length;
    bool moves = composer->scene->objects.items[vehicle->object].moves;
    gh_cache_slot *slots = &composer->scene->cache->beams[GH_DECALS_OF_A_VEHICLE * number];
    gh_decal beam = {.sprite = GH_SPRITE_BEAM, .area = {.half_width = 0.24 * length, .half_length = length / 2}};
    for (int side = 1 - vehicle->beams; side < vehicle->beams; side += 2) {
        beam.slot = moves ? NULL : &slots[side > 0];
        light_ground(composer, lamp_on(composer, vehicle, NOSE, side), beam, composer->frame->linear ? 1.5 : 0.8);
    }
    double size = composer->scene->night.halo_size;
    gh_decal glow = {.sprite = GH_SPRITE_SPILL,
                     .area = {.half_width = 0.8 * vehicle->beams * size, .half_length = TAIL_REACH / 2 * size},
                     .slot = moves ? NULL : &slots[2]};
    light_ground(composer, lamp_on(composer, vehicle, TAIL, 0), glow, 0.9);
}

void gh_build_beams(gh_composer *composer)
{
    gh_build_each(composer, add_beams, composer->scene->vehicles.items, composer->scene->vehicles.count);
}

static void add_glare(gh_composer *composer, vehicle_lamp lamp, double radius)
{
    vec3s to_eye = glms_vec3_normalize(glms_vec3_sub(composer->frame->eye.position, lamp.position));
    double facing = gh_smoothstep(-0.1, 0.7, glms_vec3_dot(to_eye, lamp.direction));
    if (facing > 0)
        gh_add_halo(composer, GH_LAYER_HEADLIGHTS,
                    (gh_halo){.centre = lamp.position,
                              .color = gh_night_color(composer, lamp.color, 1.5 * facing),
                              .radius = radius,
                              .housing = lamp.housing,
                              .name = lamp.name});
}

static void add_spotlight(gh_composer *composer, vehicle_lamp lamp)
{
    gh_light spotlight = {.name = lamp.name,
                          .position = gh_along(lamp.position, lamp.direction, 0.05),
                          .color = gh_scaled(lamp.color, 7 * composer->state.night_lights),
                          .range = (float)(2.2 * composer->scene->night.beam_length),
                          .falloff = 1,
                          .direction = lamp.direction,
                          .cos_outer = (float)gh_cos(34),
                          .cos_inner = (float)gh_cos(12)};
    spotlight.shadow = gh_add_night_light_shadow(composer, &spotlight, 0.05f);
    GH_PUSH(composer->arena, composer->frame->lights, spotlight);
}

void gh_build_spotlights(gh_composer *composer)
{
    GH_EACH (vehicle, composer->scene->vehicles)
        if (vehicle->player && gh_shows(composer, GH_LAYER_HEADLIGHTS))
            add_spotlight(composer, lamp_on(composer, vehicle, NOSE, 0));
}

void gh_build_vehicle_lamps(gh_composer *composer)
{
    GH_EACH (vehicle, composer->scene->vehicles) {
        for (int side = 1 - vehicle->beams; side < vehicle->beams; side += 2) {
            for (vehicle_end end = NOSE; end <= TAIL && gh_shows(composer, GH_LAYER_HEADLIGHTS); end++) {
                vehicle_lamp lamp = lamp_on(composer, vehicle, end, side);
                gh_add_beam_to_air(composer, lamp.position, lamp.direction, lamp.color, end == NOSE);
            }
            add_glare(composer, lamp_on(composer, vehicle, NOSE, side), 1.05);
            add_glare(composer, lamp_on(composer, vehicle, TAIL, side), 0.7);
        }
    }
}
