#include "raster/clip.h"

#include <string.h>

/* Always from the inner point, so that two faces cut their shared edge at the very same place. */
static gh_point crossing(gh_point inner, double inner_distance, gh_point outer, double outer_distance)
{
    double t = inner_distance / (inner_distance - outer_distance);
    return (gh_point){gh_mix(inner.x, outer.x, t), gh_mix(inner.y, outer.y, t), gh_mix(inner.z, outer.z, t),
                      gh_mix(inner.w, outer.w, t)};
}

static int clip_to_plane(gh_point *polygon, int count, const gh_view *view, int plane)
{
    gh_point kept[GH_MAX_CLIPPED];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= GH_MAX_CLIPPED; i++) {
        gh_point a = polygon[i], b = polygon[(i + 1) % count];
        double to_a = gh_clip_distance(a, view, plane), to_b = gh_clip_distance(b, view, plane);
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

int gh_clip(const gh_point corners[3], const gh_view *view, gh_point polygon[GH_MAX_CLIPPED])
{
    int count = 3;
    memcpy(polygon, corners, 3 * sizeof *corners);
    for (int plane = 0; plane < GH_CLIP_PLANES && count >= 3; plane++)
        count = clip_to_plane(polygon, count, view, plane);
    /* Coordinates so large that clipping lost all their digits. */
    for (int i = 0; i < count; i++)
        if (!(polygon[i].w > 0) || !isfinite(polygon[i].x + polygon[i].y + polygon[i].z + polygon[i].w))
            return 0;
    return count >= 3 ? count : 0;
}

bool gh_box_is_outside(const gh_box *box, const gh_projection *projection, const gh_view *view, gh_target target)
{
    unsigned shared = ~0u;
    for (int corner = 0; corner < 8 && shared; corner++) {
        gh_point p = gh_project(projection, corner & 1 ? box->max.x : box->min.x, corner & 2 ? box->max.y : box->min.y,
                                corner & 4 ? box->max.z : box->min.z, 1);
        shared &= gh_outcode(p, view, target);
    }
    return shared != 0;
}
