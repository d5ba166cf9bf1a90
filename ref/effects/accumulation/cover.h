/* What the weather has left on a scene's surfaces, found by replaying its history in fixed steps. */
#ifndef GH_COVER_COVER_H
#define GH_COVER_COVER_H

#include "ref/effects/accumulation/snowfield.h"
#include "ref/scene/history.h"
#include "ref/world/state.h"

enum { GH_STEPS_A_SECOND = 32 };
#define GH_STEP_SECONDS (1.0 / GH_STEPS_A_SECOND)

/* All that a replay depends on, but for how far it goes. */
typedef struct {
    const gh_world *world;
    const gh_solids *solids;
    const gh_history *history;
    unsigned effects;
    gh_route_key eye;
    const gh_route *eye_path; /* in its place, unless NULL */
    /* Where the history's weather does not apply, this has always been so. */
    bool scripted;
    gh_weather weather;
    gh_ground ground;
} gh_replay_inputs;

/* In the open. All but the depth run from 0 to 1. */
typedef struct {
    double wetness, puddles;
    double flow; /* of run-off, where 1 is a downpour's */
    double snow_depth;
} gh_levels;

typedef struct gh_cover {
    gh_arena arena;
    gh_replay_inputs replay;
    int64_t steps;
    gh_levels levels;
    vec2s lean;              /* of the last fall */
    vec2s ripples;           /* the way that the snow last drifted; up to 1 long, as it goes on */
    double fallen, melted;   /* since the snowfields were last brought up to date */
    gh_shelter shelter;      /* without a map, if that effect is off */
    gh_snowfield near, ring; /* each has a size of 0 until it is needed */
    double *loads;           /* the depth of snow on each mover */
} gh_cover;

/* Start from zero, and free the arena in the end. It goes on from where it was if it can, and starts again if not; the
 * result is the same. False when out of memory. The pool may be NULL. */
bool gh_cover_replay(gh_cover *cover, const gh_replay_inputs *replay, double seconds, gh_pool *pool);

/* Whether replaying would change nothing. */
bool gh_cover_is_at(const gh_cover *cover, const gh_replay_inputs *replay, double seconds);

/* In metres. It includes what has fallen or melted since the field's last step, so that frames change smoothly. */
static inline double gh_snow_showing(const gh_cover *cover, const gh_snowfield *field, size_t at)
{
    double depth = field->depth[at] * (1.0 / GH_SNOW_UNITS);
    return depth > 0 ? gh_max(depth + cover->fallen * field->open[at] / 255 - cover->melted, 0) : 0;
}

/* The middle of the near grids, which lies ahead of the eye. */
vec3s gh_cover_focus(const gh_cover *cover);

/* One step of what movers do to the snow, and it to them. */
void gh_movers_tread(gh_cover *cover, double seconds);
void gh_movers_gather(gh_cover *cover, double seconds, double fallen, double melted);

/* Takes back what has just fallen under the movers that stand on the ground. */
void gh_movers_keep_off(gh_cover *cover, double seconds, double fallen);

#endif
