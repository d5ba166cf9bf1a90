/* Homogeneous clipping, to a view's depth range and the guard band. */
#ifndef GH_RASTER_CLIP_H
#define GH_RASTER_CLIP_H

#include "raster/triangle.h"

enum { GH_MAX_CLIPPED = 16 }; /* a convex result has at most 9 vertices; rounding may add some */

/* Returns how many vertices are left: none, or three and more. */
int gh_clip(const gh_point vertices[3], const gh_view *view, gh_point polygon[GH_MAX_CLIPPED]);

#endif
