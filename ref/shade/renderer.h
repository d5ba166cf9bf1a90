/* The renderer as the rest of the library sees it. */
#ifndef GH_SHADE_RENDERER_H
#define GH_SHADE_RENDERER_H

#include "ref/frame/frame.h"

gh_image *gh_frame_draw(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err);

#endif
