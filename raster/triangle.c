#include "raster/triangle.h"

static gh_point difference(gh_point a, gh_point b)
{
    return (gh_point){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

/* The line through two points on the screen: the cross product of their (x, y, w). */
static gh_plane line_through(gh_point a, gh_point b)
{
    return (gh_plane){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}

static gh_plane scaled(gh_plane plane, double factor)
{
    return (gh_plane){plane.dx * factor, plane.dy * factor, plane.origin * factor};
}

gh_interpolation gh_interpolation_of(const gh_point corners[3])
{
    /* Differences first: products of the corners themselves would cancel for a small, distant face. */
    gh_point first = corners[0], to_second = difference(corners[1], first), to_third = difference(corners[2], first);
    gh_plane horizon = line_through(to_second, to_third);
    double volume = horizon.dx * first.x + horizon.dy * first.y + horizon.origin * first.w, scale = 1 / volume;
    return (gh_interpolation){
        .inverse_w = scaled(horizon, scale),
        .weight = {scaled(line_through(to_third, first), scale), scaled(line_through(first, to_second), scale)},
        .front = volume < 0};
}
