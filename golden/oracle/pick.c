#include "golden/oracle/pick.h"

bool gh_covers(const gh_triangle *t, int x, int y, double reach)
{
    for (int k = 0; k < 3; k++) {
        int to = (k + 1) % 3;
        double dx = t->y[k] - t->y[to], dy = t->x[to] - t->x[k];
        if (dx * ((x + 0.5) * GH_SUBPIXELS - t->x[k]) + dy * ((y + 0.5) * GH_SUBPIXELS - t->y[k]) <
            -reach * GH_SUBPIXELS * (fabs(dx) + fabs(dy)))
            return false;
    }
    gh_rectangle box = gh_triangle_reach(t, (gh_target){.width = x + 1, .height = y + 1, .samples = 4}, 0);
    return box.right >= x && box.bottom >= y && box.left <= x && box.top <= y;
}

double gh_depth_of(const gh_triangle *t, int x, int y)
{
    return gh_clamp(t->depth.origin + t->depth.dx * (x + 0.5) + t->depth.dy * (y + 0.5), t->farthest, t->nearest);
}

gh_bin_cursor gh_cursor_at(const gh_stage *stage, int x, int y)
{
    return (gh_bin_cursor){.bins = &stage->bins,
                           .tile = (size_t)(y / GH_TILE_HEIGHT) * (size_t)stage->bins.columns +
                                   (size_t)(x / GH_TILE_WIDTH)};
}

double gh_depth_at(const gh_stage *stage, int x, int y)
{
    gh_bin_cursor cursor = gh_cursor_at(stage, x, y);
    double depth = 0;
    for (const gh_triangle *t; (t = gh_bin_next(&cursor)) && t->item < stage->job.opaque_items;)
        if (t->nearest > depth && gh_covers(t, x, y, 0))
            depth = gh_max(depth, gh_depth_of(t, x, y));
    return depth;
}
