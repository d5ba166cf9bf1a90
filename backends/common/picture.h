/* From a plan to an image. */
#ifndef BACKENDS_PICTURE_H
#define BACKENDS_PICTURE_H

#include "backends/common/device.h"

/* Fails, naming them, if the frame needs features that the device lacks. */
void require_features(const device *gpu, const gh_frame *frame);

/* The image records the API and the device. The plan stays loaded. */
gh_image *take_picture(device *gpu, const plan *source, const shader_pair *shaders);

#endif
