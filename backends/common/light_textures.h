/* The environment, the skybox and the table of reflectance, in half floats. */
#ifndef BACKENDS_LIGHT_TEXTURES_H
#define BACKENDS_LIGHT_TEXTURES_H

#include "backends/common/plan.h"

#define LARGEST_HALF_FLOAT 65504.0f

void add_light_textures(plan *self, const gh_frame *frame);

#endif
