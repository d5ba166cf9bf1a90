/* From a shot to the replay that it needs. */
#ifndef GH_COVER_SHOT_COVER_H
#define GH_COVER_SHOT_COVER_H

#include "ref/effects/accumulation/cover.h"
#include "ref/scene/scene.h"

gh_replay_inputs gh_replay_inputs_of(const gh_shot *shot, const gh_state *state, const gh_solids *solids);

#endif
