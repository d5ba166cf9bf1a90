/* A take is one way of drawing a frame: which of its pixels, and with what departures from docs/arithmetic.md. The
 * oracle draws its hypotheses this way. Zero departs from nothing. */
#ifndef GH_SHADE_PARAMS_H
#define GH_SHADE_PARAMS_H

#include "ref/frame/frame.h"

typedef enum {
    GH_ALPHA_ONCE,
    GH_ALPHA_TWICE, /* premultiplied colours, blended as straight ones */
    GH_ALPHA_NEVER  /* straight colours, blended as premultiplied ones */
} gh_alpha_use;

/* How a spotlight fades, where t runs from 0 at its outer cosine to 1 at its inner one. */
typedef enum {
    GH_CONE_SQUARED,
    GH_CONE_STRAIGHT,
    GH_CONE_SMOOTH, /* smoothstep(t) */
    GH_CONE_RIM     /* straight, from the outer cosine to 1 */
} gh_cone;

/* Where a fragment's linear light meets the tone curve and is encoded, in a frame that blends display values. */
typedef enum { GH_ENCODE_NEVER, GH_ENCODE_AFTER_FOG, GH_ENCODE_BEFORE_FOG } gh_encoding;

/* Of one draw. */
typedef struct {
    vec2s uv_stretch; /* UVs are multiplied by 1 + this, before their offset */
    float lod_bias;   /* in mip levels */
    gh_alpha_use alpha_use;
    gh_cone cone;
    gh_encoding encoding;
    bool hard_range;  /* lights have no window, and stop at their range */
    bool smooth_fog;  /* linear fog's ramp goes through smoothstep */
    bool fog_swapped; /* it tints added light, and fades alpha-blended colour to black */
    bool fog_by_depth, unfogged;
    bool writes_depth, ignores_depth; /* though it is blended */
} gh_quirks;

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
    /* These do not, so what they point to may change between draws of one binned frame, as may the frame's lighting,
     * lights, surfaces and tints. Each may be NULL. */
    const gh_quirks *quirks[GH_PASSES]; /* by draw */
    const bool *hidden[GH_PASSES];      /* by instance */
} gh_render_params;

static inline gh_render_params gh_plain_params(const gh_frame *frame)
{
    return (gh_render_params){.frame = frame, .lattice = {0, 0, 1, frame->target}};
}

#endif
