#include "golden/verify/pick.h"

bool gh_covers(const gh_triangle *t, int x, int y, double reach)
{
    int margin = (int)(reach * GH_SUBPIXELS), u = x * GH_SUBPIXELS + GH_SUBPIXELS / 2,
        v = y * GH_SUBPIXELS + GH_SUBPIXELS / 2;
    if (gh_min_int(gh_min_int(t->x[0], t->x[1]), t->x[2]) > u + margin ||
        gh_max_int(gh_max_int(t->x[0], t->x[1]), t->x[2]) < u - margin ||
        gh_min_int(gh_min_int(t->y[0], t->y[1]), t->y[2]) > v + margin ||
        gh_max_int(gh_max_int(t->y[0], t->y[1]), t->y[2]) < v - margin)
        return false;
    for (int k = 0; k < 3; k++) {
        int to = (k + 1) % 3;
        double dx = t->y[k] - t->y[to], dy = t->x[to] - t->x[k];
        if (dx * (u - t->x[k]) + dy * (v - t->y[k]) < -margin * (fabs(dx) + fabs(dy)))
            return false;
    }
    return true;
}

double gh_depth_of(const gh_triangle *t, int x, int y)
{
    return gh_clamp(t->depth.origin + t->depth.dx * (x + 0.5) + t->depth.dy * (y + 0.5), t->farthest, t->nearest);
}

gh_bin_cursor gh_cursor_at(const gh_binned_frame *binned, int x, int y)
{
    return (gh_bin_cursor){.bins = &binned->bins,
                           .tile = (size_t)(y / GH_TILE_HEIGHT) * (size_t)binned->bins.columns +
                                   (size_t)(x / GH_TILE_WIDTH)};
}

double gh_depth_at(const gh_binned_frame *binned, int x, int y)
{
    gh_bin_cursor cursor = gh_cursor_at(binned, x, y);
    double depth = 0;
    for (const gh_triangle *t; (t = gh_bin_next(&cursor)) && t->item < binned->job.opaque_items;)
        if (t->nearest > depth && gh_covers(t, x, y, 0))
            depth = gh_max(depth, gh_depth_of(t, x, y));
    return depth;
}
