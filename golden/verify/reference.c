/* The reference picture as a profile has it, for the public API. */
#include "base/float_mode.h"
#include "golden/verify/verify.h"

#include <goldenhour/golden.h>

static gh_image *draw_variant(gh_renderer *renderer, const gh_frame *frame, const gh_profile *profile,
                              gh_pixel_format format, gh_error *err)
{
    gh_frame_variant variant;
    gh_render_params params;
    gh_binned_frame *binned = gh_variant_open(&variant, frame, profile, err) ? gh_binned_frame_create(err) : NULL;
    gh_image *image = NULL;
    if (binned && gh_variant_params(&variant, false, &params, err) && gh_bin_frame(renderer, binned, &params, err))
        image = gh_image_allocate(frame->target.width, frame->target.height, format, err);
    if (image)
        gh_draw_binned(renderer, binned, image);
    gh_binned_frame_free(binned);
    gh_variant_close(&variant);
    return image;
}

gh_image *gh_render_for_profile(gh_renderer *renderer, const gh_frame *frame, const char *profile,
                                gh_pixel_format format, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_arena arena = {0};
    gh_profile opened = {0};
    bool known = !profile || gh_profile_open(&arena, profile, &opened, err);
    gh_image *image = known ? draw_variant(renderer, frame, &opened, format, err) : NULL;
    gh_arena_free(&arena);
    gh_float_mode_leave(&callers);
    return image;
}
