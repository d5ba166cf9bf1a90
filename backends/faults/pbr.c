/* Faults in PBR materials, the environment light and the skybox. */
#include "backends/faults/fault.h"

#include <string.h>

static void rougher(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.roughness = powf(thing->material.roughness, 1 - self->strength / 2);
}

static void smoother(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.roughness *= 1 - 0.6f * self->strength;
}

static void metal_lost(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.metallic *= 1 - self->strength;
}

static void normal_maps_lost(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.normal_scale *= 1 - self->strength;
}

static bool has_normal_map(const item *thing)
{
    return thing->maps[NORMAL_MAP] != GH_NO_TEXTURE;
}

static void flip_green(item *thing)
{
    thing->material.flips_green = !thing->material.flips_green;
}

static void green_flipped(const victim *self)
{
    change_share(self, has_normal_map, flip_green);
}

static void occlusion_lost(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.occlusion_strength *= 1 - self->strength;
}

static void specular_lost(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.specular *= 1 - self->strength;
}

static void decode_as_srgb(const victim *self, int map)
{
    EACH (thing, self->plan->items)
        if (thing->maps[map] != GH_NO_TEXTURE)
            self->plan->textures.items[thing->maps[map]].info.srgb = true;
}

static void normal_maps_as_srgb(const victim *self)
{
    decode_as_srgb(self, NORMAL_MAP);
}

static void roughness_maps_as_srgb(const victim *self)
{
    decode_as_srgb(self, METALLIC_ROUGHNESS_MAP);
}

static void scale_cube(gh_cube_info *cube, float factor)
{
    glm_vec3_scale(cube->color, factor, cube->color);
}

static void turn_cube(gh_cube_info *cube, float degrees)
{
    mat3s from_world;
    memcpy(from_world.raw, cube->from_world, sizeof cube->from_world);
    from_world = glms_mat3_mul(from_world, glms_mat4_pick3(glms_rotate_make(glm_rad(degrees), GLMS_ZUP)));
    memcpy(cube->from_world, from_world.raw, sizeof cube->from_world);
}

static void environment_lost(const victim *self)
{
    scale_cube(&self->plan->cubes[GH_CUBE_ENVIRONMENT], 1 - self->strength);
}

static void environment_brighter(const victim *self)
{
    scale_cube(&self->plan->cubes[GH_CUBE_ENVIRONMENT], 1 + self->strength);
}

static void environment_turned(const victim *self)
{
    turn_cube(&self->plan->cubes[GH_CUBE_ENVIRONMENT], 90 * self->strength);
}

static void skybox_turned(const victim *self)
{
    turn_cube(&self->plan->cubes[GH_CUBE_SKYBOX], 90 * self->strength);
}

const fault pbr_faults[] = {
    {"roughness-as-alpha", "material", "the roughness is not squared", .in_plan = rougher},
    {"roughness-low", "material", "the roughness is 60 % too low", .in_plan = smoother},
    {"metal-lost", "material", "metal is drawn as paint", .in_plan = metal_lost},
    {"normal-maps-lost", "material", "there are no normal maps", .in_plan = normal_maps_lost},
    {"normal-green-flipped", "material", "normal maps have their green channel flipped", .in_plan = green_flipped},
    {"normal-maps-as-srgb", "material", "normal maps are decoded as sRGB", .in_plan = normal_maps_as_srgb,
     .one_size = true},
    {"roughness-maps-as-srgb", "material", "metallic-roughness maps are decoded as sRGB",
     .in_plan = roughness_maps_as_srgb, .one_size = true},
    {"occlusion-lost", "material", "there are no occlusion maps", .in_plan = occlusion_lost},
    {"specular-lost", "material", "only metal reflects", .in_plan = specular_lost},
    {"environment-lost", "environment", "there is no environment light", .in_plan = environment_lost},
    {"environment-brighter", "environment", "the environment light is twice as bright",
     .in_plan = environment_brighter},
    {"environment-turned", "environment", "the environment light is turned by 90 degrees",
     .in_plan = environment_turned},
    {"skybox-turned", "sky", "the skybox is turned by 90 degrees", .in_plan = skybox_turned},
    {0}};
