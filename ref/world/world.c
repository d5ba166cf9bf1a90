/* A world's defaults. */
#include "ref/world/rules.h"
#include "ref/world/state.h"

#include <stdlib.h>
#include <string.h>

void gh_world_init(gh_world *world)
{
    *world = (gh_world){.parameters = gh_default_parameters,
                        .sky = {.rules = &gh_modern_rules},
                        .scale = 1,
                        .rig = gh_empty_rig(),
                        .defaults = gh_default_moment()};
    memcpy(world->weathers, gh_default_weathers, sizeof world->weathers);
    memcpy(world->climates, gh_default_climates, sizeof world->climates);
}

void gh_add_plain_day(gh_arena *arena, const gh_world *world, gh_day_group *group)
{
    static const struct {
        vec3s sun, ambient, horizon;
        double sun_brightness, ambient_brightness;
    } night = {{{1, 0.45f, 0.25f}}, {{0.45f, 0.55f, 1}}, {{0.05f, 0.08f, 0.18f}}, 0, 0.3},
      low = {{{1, 0.68f, 0.4f}}, {{0.85f, 0.8f, 0.95f}}, {{0.9f, 0.7f, 0.58f}}, 0.65, 0.4},
      high = {{{1, 0.98f, 0.94f}}, {{0.88f, 0.93f, 1}}, {{0.62f, 0.76f, 0.9f}}, 0.7, 0.4};
    const gh_world_parameters *parameters = &world->parameters;
    double day = parameters->dusk_begins - parameters->dawn_ends;
    const struct {
        double hour, heading, pitch;
        const __typeof__(night) *look;
    } rows[] = {{parameters->dawn_begins, 85, -6, &night},
                {parameters->dawn_ends, 95, 8, &low},
                {parameters->dawn_ends + day / 4, 130, 42, &high},
                {parameters->dawn_ends + day / 2, 180, 58, &high},
                {parameters->dusk_begins - day / 4, 230, 42, &high},
                {parameters->dusk_begins, 265, 8, &low},
                {parameters->dusk_ends, 275, -6, &night}};
    for (size_t i = 0; i < GH_COUNT(rows); i++) {
        gh_lighting lighting = {.sun_heading = rows[i].heading,
                                .sun_pitch = rows[i].pitch,
                                .sun_brightness = rows[i].look->sun_brightness,
                                .ambient_brightness = rows[i].look->ambient_brightness,
                                .sun_color = gh_working_color(rows[i].look->sun, world->linear),
                                .ambient_color = gh_working_color(rows[i].look->ambient, world->linear),
                                .fog = {.color = gh_working_color(rows[i].look->horizon, world->linear)}};
        GH_PUSH(arena, group->keyframes, (gh_keyframe){.begin = rows[i].hour / 24, .lighting = lighting});
    }
}

gh_world *gh_world_create(gh_error *err)
{
    gh_world *world = malloc(sizeof *world);
    if (world) {
        gh_world_init(world);
        world->has_sky = true;
        gh_day_group group = {.name = "", .weight = 1};
        gh_add_plain_day(&world->arena, world, &group);
        if (GH_PUSH(&world->arena, world->sky.groups, group) && !world->arena.exhausted)
            return world;
    }
    gh_world_free(world);
    gh_fail_memory(err);
    return NULL;
}

void gh_world_free(gh_world *world)
{
    if (world)
        gh_arena_free(&world->arena);
    free(world);
}

bool gh_world_set_figure(gh_world *world, const char *name, double value, gh_error *err)
{
    gh_world_parameters changed = world->parameters;
    if (!gh_parameters_set(&changed, name, value, err) || !gh_parameters_check(&changed, err))
        return false;
    world->parameters = changed;
    /* The plain day follows the hours of dawn and dusk. Its keyframes reuse their memory, so this cannot fail. */
    world->sky.groups.items[0].keyframes.count = 0;
    gh_add_plain_day(&world->arena, world, world->sky.groups.items);
    return true;
}
