/* Faults in shadows, the shadow catcher, baked light and height fog. */
#include "backends/faults/fault.h"

static bool is_caster(const item *thing)
{
    return thing->casts;
}

static void cast_nothing(item *thing)
{
    thing->casts = 0;
}

static void shadows_lost(const victim *self)
{
    change_share(self, is_caster, cast_nothing);
}

static void bias_too_large(const victim *self)
{
    EACH (map, self->plan->shadows.maps)
        map->depth_bias += 60 * self->strength;
}

static void bias_lost(const victim *self)
{
    EACH (map, self->plan->shadows.maps) {
        map->depth_bias *= 1 - self->strength;
        map->normal_bias *= 1 - self->strength;
    }
}

static bool is_baked(const item *thing)
{
    return thing->writes_depth && !thing->lit;
}

static void relight(item *thing)
{
    thing->lit = true;
    thing->catcher = false;
}

/* Its vertices have no normals but straight up, as when the attribute is left unbound. */
static void bake_relit(const victim *self)
{
    change_share(self, is_baked, relight);
}

static void receivers_ignored(const victim *self)
{
    plan *source = self->plan;
    for (size_t i = 0, count = source->lights.count; i < count; i++) {
        gh_light_info spill = source->lights.items[i];
        if (spill.actors_only == spill.stage_only)
            continue;
        spill.actors_only = !spill.actors_only;
        spill.stage_only = !spill.stage_only;
        glm_vec3_scale(spill.color, self->strength, spill.color);
        PUSH(source->lights, spill);
    }
}

static void height_fog_level(const victim *self)
{
    self->plan->info.height_fog_level += 2 * self->strength;
}

static void height_fog_density(const victim *self)
{
    self->plan->info.height_fog_density *= 1 - self->strength;
}

const fault rig_faults[] = {
    {"shadows-lost", "missing", "nothing casts a shadow", .in_plan = shadows_lost},
    {"shadow-bias", "unknown", "a large bias parts shadows from their casters", .in_plan = bias_too_large},
    {"shadow-acne", "unknown", "shadows have no bias", .in_plan = bias_lost},
    {"catcher-brightens", "sun", "the catcher adds the sun to the bake",
     .in_shader = {"mix(min(ambient, 1.0), vec3(1.0), lit)",
                   "mix(min(ambient, 1.0), 1.0 + STRENGTH * sunColor * sunBrightness, lit)"}},
    {"bake-relit", "light", "baked surfaces are lit again", .in_plan = bake_relit},
    {"receivers-ignored", "light", "lights for actors or for the stage light both", .in_plan = receivers_ignored},
    {"height-fog-level", "fog", "height fog is 2 m too high", .in_plan = height_fog_level},
    {"height-fog-lost", "fog", "there is no height fog", .in_plan = height_fog_density},
    {0}};
