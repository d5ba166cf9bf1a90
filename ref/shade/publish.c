/* A program's own frame: making it, with the maps that only the renderer can draw, and drawing it. */
#include "ref/frame/description.h"

#include "base/float_mode.h"
#include "ref/shade/mirror_maps.h"
#include "ref/shade/renderer.h"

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
    if (gh_frame_build(&frame, shot, err) && draw_maps(&frame, err))
        published = gh_frame_publish(&frame, err);
    else
        gh_frame_free(&frame);
    gh_float_mode_leave(&callers);
    return published;
}

gh_image *gh_render_frame(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_image *image = gh_frame_draw(renderer, frame, format, err);
    gh_float_mode_leave(&callers);
    return image;
}
