#include "ref/effects/accumulation/shot_accumulation.h"

#include "base/cpu.h"
#include "base/float_mode.h"

#include <goldenhour/sequence.h>
#include <stdlib.h>

static bool any_precipitates(const gh_emitter_list *emitters)
{
    GH_EACH (named, *emitters)
        if (named->emitter.precipitation)
            return true;
    return false;
}

static bool anything_falls(const gh_scene *scene, const gh_weather *weather)
{
    bool falls = gh_wet_fall(weather) + weather->snow + weather->sand + weather->sheets > 0 ||
                 any_precipitates(&scene->emitters);
    GH_EACH (list, scene->stage_lists)
        falls |= any_precipitates(&list->emitters);
    GH_EACH (role, scene->sky_roles)
        falls |= role->emitter && role->emitter->precipitation;
    return falls;
}

unsigned gh_effects_in_force(const gh_shot *shot, const gh_state *state)
{
    const gh_scene *scene = shot->scene;
    if (state->moment.viewer.no_weather || state->slot.indoor)
        return 0;
    if (gh_history_rules(&scene->history, &shot->moment))
        return shot->effects;
    bool wet = state->ground.wetness > 0, snowy = state->ground.snow_cover > 0 || scene->history.snow_depth > 0;
    bool falls = anything_falls(scene, &state->weather);
    unsigned idle = snowy ? 0 : GH_EFFECT_SNOW | GH_EFFECT_DEEP_SNOW;
    if (!wet && !falls && !scene->has_water)
        idle |= GH_EFFECT_WET | GH_EFFECT_REFLECTIONS | GH_EFFECT_RUN_OFF;
    if (!wet && !falls && !snowy)
        idle |= GH_EFFECT_SHELTER | GH_EFFECT_EXACT_SHELTER;
    return shot->effects & ~idle;
}

/* Outside this range every temperature melts alike, so a time-lapse can go on from its last frame. */
static double telling_temperature(const gh_world *world, const gh_state *state)
{
    double freezing = world->parameters.melting_point;
    return gh_clamp(gh_fair_temperature(world, &state->moment, state->clock.time), freezing,
                    freezing + 1 + GH_COOLING_BY_GLOOM);
}

gh_replay_inputs gh_replay_inputs_of(const gh_shot *shot, const gh_state *state, const gh_bvh *bvh)
{
    const gh_scene *scene = shot->scene;
    return (gh_replay_inputs){.world = &scene->world,
                              .bvh = bvh,
                              .history = &scene->history,
                              .effects = gh_effects_in_force(shot, state),
                              .eye = {.position = shot->camera->position, .look_at = shot->camera->look_at},
                              .eye_path = shot->camera->path.count ? &shot->camera->path : NULL,
                              .scripted = gh_history_rules(&scene->history, &shot->moment),
                              .fair_temperature = telling_temperature(&scene->world, state),
                              .weather = state->forecast.amounts,
                              .ground = state->ground};
}

/* False when out of memory. */
static bool carry(gh_shot *shot, gh_shot *earlier)
{
    gh_script_step steps[GH_MOST_SCRIPT_STEPS];
    gh_state state = gh_state_of(shot, steps);
    if (!(gh_effects_in_force(shot, &state) & GH_ACCUMULATING))
        return true;
    if (earlier && earlier->accumulation && earlier->scene == shot->scene) {
        gh_accumulation *own = shot->accumulation;
        shot->accumulation = earlier->accumulation;
        earlier->accumulation = own;
    }
    if (!shot->accumulation)
        shot->accumulation = calloc(1, sizeof *shot->accumulation);
    const gh_bvh *bvh = gh_scene_bvh(shot->scene);
    if (!shot->accumulation || !bvh)
        return false;
    gh_replay_inputs replay = gh_replay_inputs_of(shot, &state, bvh);
    int widest;
    gh_simd_choose(NULL, &widest, NULL);
    return gh_accumulation_replay(shot->accumulation, &replay, shot->moment.seconds, NULL, widest);
}

bool gh_shot_carry(gh_shot *shot, gh_shot *earlier, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    bool done = carry(shot, earlier);
    gh_float_mode_leave(&callers);
    return done || gh_fail_memory(err);
}
