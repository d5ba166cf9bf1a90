#include "backends/common/picture.h"

void require_features(const device *gpu, const gh_frame *frame)
{
    gh_error err;
    if (!gh_frame_require(frame, device_features(gpu), &err))
        fail("%s on %s", err.message, device_name(gpu));
}

gh_image *take_picture(device *gpu, const plan *source, const shader_pair *shaders)
{
    gh_error err;
    gh_image *image = gh_image_create(source->info.width, source->info.height, GH_PIXELS_8, &err);
    if (!image || !gh_image_set_text(image, "API", device_api(gpu), &err) ||
        !gh_image_set_text(image, "Device", device_name(gpu), &err))
        fail_with(&err);
    batches work = batch_plan(source);
    device_load(gpu, source, &work, shaders);
    batches_free(&work);
    device_draw(gpu, image);
    return image;
}
