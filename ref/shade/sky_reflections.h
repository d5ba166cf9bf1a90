/* Something for PBR surfaces to reflect, in a frame whose sky is made of draws. */
#ifndef GH_SHADE_SKY_REFLECTIONS_H
#define GH_SHADE_SKY_REFLECTIONS_H

#include "ref/frame/frame.h"

/* Draws the sky pass into a small cube, with plain ground below, and makes that the frame's environment. The ambient
 * light goes on giving the diffuse light. */
bool gh_reflect_sky(gh_frame *frame, int simd, gh_error *err);

#endif
