/* Homogeneous clipping, to a view's depth range and the guard band. */
#ifndef GH_RASTER_CLIP_H
#define GH_RASTER_CLIP_H

#include "raster/triangle.h"

enum {
    GH_CLIP_PLANES = 6,
    GH_MUST_CLIP = (1 << GH_CLIP_PLANES) - 1, /* the outcode bits of those planes; the rest are the target's sides */
    GH_MAX_CLIPPED = 16                       /* a convex result has at most 9 corners; rounding may add some */
};

/* How far a point is inside each clipping plane. */
static inline double gh_clip_distance(gh_point p, const gh_view *view, int plane)
{
    switch (plane) {
    case 0:
        return p.w * view->nearest - p.z;
    case 1:
        return p.z - p.w * view->farthest;
    case 2:
        return p.x + p.w * GH_GUARD_BAND;
    case 3:
        return p.y + p.w * GH_GUARD_BAND;
    case 4:
        return p.w * (GH_MAX_IMAGE_SIDE + GH_GUARD_BAND) - p.x;
    default:
        return p.w * (GH_MAX_IMAGE_SIDE + GH_GUARD_BAND) - p.y;
    }
}

/* A bit for each plane that the point is outside. Points that share a bit span nothing visible. */
static inline unsigned gh_outcode(gh_point p, const gh_view *view, gh_target target)
{
    unsigned sides = (unsigned)(p.x < 0) | (unsigned)(p.y < 0) << 1 | (unsigned)(p.x > p.w * target.width) << 2 |
                     (unsigned)(p.y > p.w * target.height) << 3;
    unsigned code = sides << GH_CLIP_PLANES;
    /* A point on the target is inside the guard band. */
    for (int plane = 0; plane < (sides ? GH_CLIP_PLANES : 2); plane++)
        code |= (unsigned)!(gh_clip_distance(p, view, plane) >= 0) << plane;
    return code;
}

/* Returns how many corners are left: none, or three and more. */
int gh_clip(const gh_point corners[3], const gh_view *view, gh_point polygon[GH_MAX_CLIPPED]);

bool gh_box_is_outside(const gh_box *box, const gh_projection *projection, const gh_view *view, gh_target target);

#endif
