#include "ref/effects/accumulation/shot_accumulation.h"

#include "base/float_mode.h"

#include <goldenhour/sequence.h>
#include <stdlib.h>

gh_replay_inputs gh_replay_inputs_of(const gh_shot *shot, const gh_state *state, const gh_bvh *bvh)
{
    const gh_scene *scene = shot->scene;
    return (gh_replay_inputs){.world = &scene->world,
                              .bvh = bvh,
                              .history = &scene->history,
                              .effects = shot->effects,
                              .eye = {.position = shot->camera->position, .look_at = shot->camera->look_at},
                              .eye_path = shot->camera->path.count ? &shot->camera->path : NULL,
                              .scripted = gh_history_rules(&scene->history, &shot->moment),
                              .weather = state->forecast.amounts,
                              .ground = state->ground};
}

bool gh_shot_carry(gh_shot *shot, gh_shot *earlier, gh_error *err)
{
    const gh_scene *scene = shot->scene;
    if (!shot->effects || !scene->bvh.nodes.count)
        return true;
    if (earlier && earlier->accumulation && earlier->scene == scene) {
        gh_accumulation *own = shot->accumulation;
        shot->accumulation = earlier->accumulation;
        earlier->accumulation = own;
    }
    if (!shot->accumulation && !(shot->accumulation = calloc(1, sizeof *shot->accumulation)))
        return gh_fail_memory(err);
    fenv_t callers = gh_float_mode_enter();
    gh_state state = gh_state_at(&scene->world, shot->moment);
    gh_replay_inputs replay = gh_replay_inputs_of(shot, &state, &scene->bvh);
    bool done = gh_accumulation_replay(shot->accumulation, &replay, shot->moment.seconds, NULL);
    gh_float_mode_leave(&callers);
    return done || gh_fail_memory(err);
}
