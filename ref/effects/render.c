/* A shot to an image, or to a frame for a program to keep. */
#include "ref/effects/compose.h"

#include "base/float_mode.h"
#include "ref/frame/description.h"
#include "ref/shade/mirror_maps.h"
#include "ref/shade/renderer.h"

bool gh_compose_frame_for(const gh_renderer *renderer, gh_frame *frame, const gh_shot *shot, gh_error *err)
{
    return gh_compose_frame_with(gh_renderer_pool(renderer), gh_renderer_kernels(renderer), frame, shot, err);
}

/* A published frame has its mirrors' maps, which only the renderer can draw. */
static bool draw_maps(const gh_frame *frame, gh_error *err)
{
    if (!frame->weathering)
        return true;
    gh_binned_frame *binned = gh_binned_frame_create(err);
    gh_renderer *renderer = binned ? gh_renderer_create(1, NULL, err) : NULL;
    bool done = renderer && gh_draw_mirror_maps(renderer, frame, binned, err);
    gh_renderer_free(renderer);
    gh_binned_frame_free(binned);
    return done;
}

gh_frame *gh_frame_create(const gh_shot *shot, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_frame frame, *published = NULL;
    if (gh_compose_frame(&frame, shot, err) && draw_maps(&frame, err))
        published = gh_frame_publish(&frame, err);
    else
        gh_frame_free(&frame);
    gh_float_mode_leave(&callers);
    return published;
}

gh_image *gh_render(gh_renderer *renderer, const gh_shot *shot, gh_pixel_format format, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_frame frame;
    bool ready = gh_compose_frame_for(renderer, &frame, shot, err) && gh_lend_shadow_room(renderer, frame.shadows, err);
    gh_image *image = ready ? gh_frame_draw(renderer, &frame, format, err) : NULL;
    gh_frame_free(&frame);
    gh_float_mode_leave(&callers);
    return image;
}
