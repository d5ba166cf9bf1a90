/* The parameters of one render of a frame: which of its pixels, and how its triangles are moved or hidden. */
#ifndef GH_SHADE_PARAMS_H
#define GH_SHADE_PARAMS_H

#include "ref/frame/frame.h"

/* Every `stride`th pixel from (x, y) on, as an image of its own. */
typedef struct {
    int x, y, stride;
    gh_target target;
} gh_lattice;

typedef struct {
    const gh_frame *frame;
    gh_lattice lattice;
    /* These move triangles. */
    double shift[2];   /* in pixels, right and down */
    double stretch[2]; /* the picture is 1 + this times as large, about its centre */
    bool conservative; /* for bounds: keeps the triangles that only another rasteriser would draw */
    /* By instance; each may be NULL. This may change between draws of one binned frame, as may the frame's lighting,
     * lights, surfaces and tints. */
    const bool *hidden[GH_PASSES];
    bool hides_shadows; /* hidden instances are left out of any shadow maps that are still to be drawn */
} gh_render_params;

static inline gh_render_params gh_plain_params(const gh_frame *frame)
{
    return (gh_render_params){.frame = frame, .lattice = {0, 0, 1, frame->target}};
}

#endif
