/* From a plan to an image. */
#ifndef BACKENDS_PICTURE_H
#define BACKENDS_PICTURE_H

#include "backends/common/device.h"

/* The image records the API and the device. The plan stays loaded. */
gh_image *take_picture(device *gpu, const plan *source, const shader_pair *shaders);

#endif
