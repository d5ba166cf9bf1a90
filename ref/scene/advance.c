#include "ref/scene/scene.h"

#include "base/float_mode.h"

#include <goldenhour/sequence.h>

static bool add(gh_shot *shot, gh_moment *moment, const char *key, double before, double more, gh_error *err)
{
    gh_error cause;
    return gh_moment_set(moment, &shot->scene->world, &shot->arena, key, (gh_setting){NULL, before + more}, &cause) ||
           gh_fail(err, "%s: %s", key, cause.message);
}

bool gh_shot_advance(gh_shot *shot, double seconds, double hours, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_moment moment = shot->moment;
    bool done = add(shot, &moment, "seconds", moment.seconds, seconds, err) &&
                add(shot, &moment, "skip", moment.skip, hours, err);
    if (done)
        shot->moment = moment;
    gh_float_mode_leave(&callers);
    return done;
}
