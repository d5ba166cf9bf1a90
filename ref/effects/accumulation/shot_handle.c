/* Making, freeing and describing a program's own shot. These functions are in this folder because a shot may own an
 * accumulation, and because its state depends on the roof over its camera. */
#include "ref/effects/accumulation/shot_accumulation.h"

#include "base/float_mode.h"
#include "base/names.h"

#include <stdlib.h>
#include <string.h>

static bool find_shot(const gh_scene *scene, const char *name, gh_shot *out, gh_error *err)
{
    GH_EACH (shot, scene->shots) {
        if (strcmp(shot->name, name) == 0) {
            *out = *shot;
            return true;
        }
    }
    gh_suggestion suggestion = {.wrong = name};
    GH_EACH (shot, scene->shots)
        gh_suggestion_offer(&suggestion, shot->name);
    gh_error cause;
    gh_suggestion_report(&suggestion, "shot", &cause);
    return gh_fail_in(err, scene->path, "%s", cause.message);
}

gh_shot *gh_shot_create(const gh_scene *scene, const char *name, gh_error *err)
{
    gh_shot found = gh_default_shot(scene);
    if (name && !find_shot(scene, name, &found, err))
        return NULL;
    gh_shot *shot = malloc(sizeof *shot);
    if (shot)
        *shot = found;
    else
        gh_fail_memory(err);
    return shot;
}

void gh_shot_free(gh_shot *shot)
{
    if (!shot)
        return;
    if (shot->accumulation)
        gh_arena_free(&shot->accumulation->arena);
    free(shot->accumulation);
    gh_arena_free(&shot->arena);
    free(shot);
}

/* A roof over the camera muffles the rain and the wind. False when out of memory. */
static bool muffle(const gh_shot *shot, gh_state *state)
{
    bool audible = gh_wet_fall(&state->weather) > 0 || glms_vec3_norm2(state->wind) > 0;
    if (!audible || !(shot->effects & GH_EFFECT_SHELTER))
        return true;
    const gh_bvh *bvh = gh_scene_bvh(shot->scene);
    if (bvh)
        state->moment.cover = gh_max(state->moment.cover, gh_roofed_share(bvh, gh_camera_of(shot).position));
    return bvh;
}

gh_fields *gh_shot_state(const gh_shot *shot, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    const gh_world *world = &shot->scene->world;
    double lamp_light = 0;
    for (size_t i = 0; shot->has_spot && i < shot->scene->lamps.count; i++)
        lamp_light =
            gh_max(gh_lamp_light(&world->parameters, shot->scene->lamps.items[i].head, shot->spot), lamp_light);
    gh_script_step steps[GH_MOST_SCRIPT_STEPS];
    gh_state state = gh_state_of(shot, steps);
    gh_fields *fields = NULL;
    if (muffle(shot, &state))
        fields = gh_state_fields(world, &state, lamp_light, err);
    else
        gh_fail_memory(err);
    gh_float_mode_leave(&callers);
    return fields;
}
