/* What the weather has left on a scene's surfaces, found by replaying its history in fixed steps. */
#ifndef GH_EFFECTS_ACCUMULATION_ACCUMULATION_H
#define GH_EFFECTS_ACCUMULATION_ACCUMULATION_H

#include "ref/effects/accumulation/snowfield.h"
#include "ref/scene/history.h"
#include "ref/world/state.h"

enum { GH_STEPS_A_SECOND = 32 };
#define GH_STEP_SECONDS (1.0 / GH_STEPS_A_SECOND)

/* All that a replay depends on, but for how far it goes. */
typedef struct {
    const gh_world *world;
    const gh_bvh *bvh;
    const gh_history *history;
    unsigned effects;
    gh_route_key eye;
    const gh_route *eye_path; /* in its place, unless NULL */
    bool scripted;            /* by the history's weather */
    double fair_temperature;  /* all through a scripted history */
    /* Without a script, this weather has always been so. */
    gh_weather weather;
    gh_ground ground;
} gh_replay_inputs;

/* In the open. All but the depth run from 0 to 1. */
typedef struct {
    double wetness, puddles;
    double flow; /* of run-off, where 1 is a downpour's */
    double snow_depth;
} gh_levels;

typedef struct gh_accumulation {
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
} gh_accumulation;

/* Start from zero, and free the arena in the end. It goes on from where it was if it can, and starts again if not; the
 * result is the same. False when out of memory. The pool may be NULL. */
bool gh_accumulation_replay(gh_accumulation *accumulation, const gh_replay_inputs *replay, double seconds,
                            gh_pool *pool, int simd);

/* Whether replaying would change nothing. */
bool gh_accumulation_is_at(const gh_accumulation *accumulation, const gh_replay_inputs *replay, double seconds);

/* In metres. It includes what has fallen or melted since the field's last step, so that frames change smoothly. */
static inline double gh_snow_showing(const gh_accumulation *accumulation, const gh_snowfield *field, size_t at)
{
    double depth = field->depth[at] * (1.0 / GH_SNOW_UNITS);
    return depth > 0 ? gh_max(depth + accumulation->fallen * field->open[at] / GH_OPEN - accumulation->melted, 0) : 0;
}

/* The middle of the near grids, which lies ahead of the eye. */
vec3s gh_accumulation_focus(const gh_accumulation *accumulation);

/* One step of what movers do to the snow, and it to them. */
void gh_movers_tread(gh_accumulation *accumulation, double seconds);
void gh_movers_gather(gh_accumulation *accumulation, double seconds, double fallen, double melted);

/* Takes back what has just fallen under the movers that stand on the ground. */
void gh_movers_keep_off(gh_accumulation *accumulation, double seconds, double fallen);

#endif
