#include "raster/clip.h"

#include <string.h>

enum { PLANES = 6 };

/* How far a point is inside each. */
static double distance_inside(gh_point p, const gh_view *view, int plane)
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

/* Always from the inner point, so that two faces cut their shared edge at the very same place. */
static gh_point crossing(gh_point inner, double inner_distance, gh_point outer, double outer_distance)
{
    double t = inner_distance / (inner_distance - outer_distance);
    return (gh_point){gh_mix(inner.x, outer.x, t), gh_mix(inner.y, outer.y, t), gh_mix(inner.z, outer.z, t),
                      gh_mix(inner.w, outer.w, t)};
}

static int clip_to_plane(gh_point *polygon, int count, const gh_view *view, int plane)
{
    double distances[GH_MAX_CLIPPED];
    bool all_inside = true;
    for (int i = 0; i < count; i++) {
        distances[i] = distance_inside(polygon[i], view, plane);
        all_inside &= distances[i] >= 0;
    }
    if (all_inside)
        return count;
    gh_point kept[GH_MAX_CLIPPED];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= GH_MAX_CLIPPED; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        gh_point a = polygon[i], b = polygon[next];
        double to_a = distances[i], to_b = distances[next];
        if (to_a >= 0)
            kept[kept_count++] = a;
        if (to_a >= 0 && to_b < 0)
            kept[kept_count++] = crossing(a, to_a, b, to_b);
        else if (to_a < 0 && to_b >= 0)
            kept[kept_count++] = crossing(b, to_b, a, to_a);
    }
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

int gh_clip(const gh_point vertices[3], const gh_view *view, gh_point polygon[GH_MAX_CLIPPED])
{
    int count = 3;
    memcpy(polygon, vertices, 3 * sizeof *vertices);
    for (int plane = 0; plane < PLANES && count >= 3; plane++)
        count = clip_to_plane(polygon, count, view, plane);
    /* Coordinates so large that clipping lost all their digits. */
    for (int i = 0; i < count; i++)
        if (!(polygon[i].w > 0) || !isfinite(polygon[i].x + polygon[i].y + polygon[i].z + polygon[i].w))
            return 0;
    return count >= 3 ? count : 0;
}
