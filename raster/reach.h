/* Which samples a triangle or a sphere can reach. */
#ifndef GH_RASTER_REACH_H
#define GH_RASTER_REACH_H

#include "raster/triangle.h"

/* Pixels, inclusive. */
typedef struct {
    int left, top, right, bottom;
} gh_rectangle;

/* How far the outermost samples, widened by `margin`, lie inside their pixel. All in subpixels. */
static inline int gh_sample_inset(gh_target target, int margin)
{
    return GH_SUBPIXELS / 2 / target.samples - margin;
}

/* The pixels that have a sample within `margin` subpixels of the triangle's bounding box; empty when left > right or
 * top > bottom. */
static inline gh_rectangle gh_triangle_reach(const gh_triangle *t, gh_target target, int margin)
{
    int first = gh_sample_inset(target, margin), last = GH_SUBPIXELS - first;
    int left = gh_min_int(gh_min_int(t->x[0], t->x[1]), t->x[2]),
        right = gh_max_int(gh_max_int(t->x[0], t->x[1]), t->x[2]);
    int top = gh_min_int(gh_min_int(t->y[0], t->y[1]), t->y[2]),
        bottom = gh_max_int(gh_max_int(t->y[0], t->y[1]), t->y[2]);
    return (gh_rectangle){gh_max_int((left - last + GH_SUBPIXELS - 1) >> GH_SUBPIXEL_BITS, 0),
                          gh_max_int((top - last + GH_SUBPIXELS - 1) >> GH_SUBPIXEL_BITS, 0),
                          gh_min_int((right - first) >> GH_SUBPIXEL_BITS, target.width - 1),
                          gh_min_int((bottom - first) >> GH_SUBPIXEL_BITS, target.height - 1)};
}

static inline int gh_view_margin(const gh_view *view)
{
    return view->conservative ? GH_MAX_VERTEX_ERROR : 0;
}

/* Whether a sphere reaches between two planes through the eye, whose slopes across the view are `from` and `to`. */
static inline bool gh_reaches_wedge(double across, double depth, double radius, double from, double to)
{
    return across - from * depth > -radius * sqrt(1 + from * from) && to * depth - across > -radius * sqrt(1 + to * to);
}

/* An edge function of the position in subpixels: dx * x + dy * y + origin, which is 0 or more on covered samples. */
typedef struct {
    int32_t dx, dy;
    int64_t origin;
} gh_edge;

static inline gh_edge gh_triangle_edge(const gh_triangle *t, int from)
{
    int to = from == 2 ? 0 : from + 1;
    int32_t dx = t->y[from] - t->y[to], dy = t->x[to] - t->x[from];
    bool owns_ties = dx > 0 || (dx == 0 && dy > 0); /* a left edge or a top edge */
    return (gh_edge){dx, dy, -(int64_t)dx * t->x[from] - (int64_t)dy * t->y[from] - !owns_ties};
}

#endif
