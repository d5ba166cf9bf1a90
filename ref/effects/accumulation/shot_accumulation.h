/* From a shot to the replay that it needs. */
#ifndef GH_EFFECTS_ACCUMULATION_SHOT_ACCUMULATION_H
#define GH_EFFECTS_ACCUMULATION_SHOT_ACCUMULATION_H

#include "ref/effects/accumulation/accumulation.h"
#include "ref/scene/scene.h"

/* The shot's effects, without those that its weather leaves nothing to do. */
unsigned gh_effects_in_force(const gh_shot *shot, const gh_state *state);

/* The effects that need a replay. */
enum { GH_ACCUMULATING = GH_EFFECT_SHELTER | GH_EFFECT_WET | GH_EFFECT_SNOW };

gh_replay_inputs gh_replay_inputs_of(const gh_shot *shot, const gh_state *state, const gh_bvh *bvh);

#endif
