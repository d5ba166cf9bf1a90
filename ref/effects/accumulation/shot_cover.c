#include "ref/effects/accumulation/shot_cover.h"

#include "base/float_mode.h"

#include <goldenhour/sequence.h>
#include <stdlib.h>

gh_replay_inputs gh_replay_inputs_of(const gh_shot *shot, const gh_state *state, const gh_solids *solids)
{
    const gh_scene *scene = shot->scene;
    return (gh_replay_inputs){.world = &scene->world,
                              .solids = solids,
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
    if (!shot->effects || !scene->solids.nodes.count)
        return true;
    if (earlier && earlier->cover && earlier->scene == scene) {
        gh_cover *own = shot->cover;
        shot->cover = earlier->cover;
        earlier->cover = own;
    }
    if (!shot->cover && !(shot->cover = calloc(1, sizeof *shot->cover)))
        return gh_fail_memory(err);
    fenv_t callers = gh_float_mode_enter();
    gh_state state = gh_state_at(&scene->world, shot->moment);
    gh_replay_inputs replay = gh_replay_inputs_of(shot, &state, &scene->solids);
    bool done = gh_cover_replay(shot->cover, &replay, shot->moment.seconds, NULL);
    gh_float_mode_leave(&callers);
    return done || gh_fail_memory(err);
}
