/* From a shot to the replay that it needs. */
#ifndef GH_EFFECTS_ACCUMULATION_SHOT_ACCUMULATION_H
#define GH_EFFECTS_ACCUMULATION_SHOT_ACCUMULATION_H

#include "ref/effects/accumulation/accumulation.h"
#include "ref/scene/scene.h"

gh_replay_inputs gh_replay_inputs_of(const gh_shot *shot, const gh_state *state, const gh_bvh *bvh);

#endif
