#include "raster/skew.h"

/* Of a grid with 8 bits, as a share of the coarsest one's. */
#define FINE_DOUBT (1.0 / 16)

/* What single precision may do to a corner, as a share of the face's size. */
#define FLOAT_ERROR 1e-6

typedef struct {
    double moved[2], doubt;
} snapping;

/* A corner so near halfway that it could go to either side stays where it is, in full doubt. */
static snapping snap(gh_point corner, double depth_of_face, double grid)
{
    snapping out = {.doubt = FINE_DOUBT};
    for (int axis = 0; axis < 2 && grid > 0 && corner.w != 0; axis++) {
        double at = (axis ? corner.y : corner.x) / corner.w, moved = grid * floor(at / grid + 0.5) - at;
        double error = grid / 64 + FLOAT_ERROR * fabs(at * depth_of_face / corner.w);
        if (fabs(moved) + error < grid / 2)
            out.moved[axis] = moved;
        else
            out.doubt = 1;
    }
    return out;
}

/* From its values at the corners, in screen space. */
static gh_plane plane_through(const gh_interpolation *face, const gh_point corners[3], const double values[3])
{
    gh_plane plane = {0, 0, values[0]};
    for (int k = 0; k < 2; k++) {
        double rise = (values[k + 1] - values[0]) * corners[k + 1].w;
        plane = (gh_plane){plane.dx + face->weight[k].dx * rise, plane.dy + face->weight[k].dy * rise,
                           plane.origin + face->weight[k].origin * rise};
    }
    return plane;
}

bool gh_skew_of(const gh_point corners[3], double grid, gh_skew *out)
{
    *out = (gh_skew){0};
    double nearest = gh_min(gh_min(corners[0].w, corners[1].w), corners[2].w),
           farthest = gh_max(gh_max(corners[0].w, corners[1].w), corners[2].w);
    if (nearest >= 0)
        return false;
    gh_point snapped[3];
    double back[2][3], doubts[3];
    for (int k = 0; k < 3; k++) {
        gh_point p = corners[k];
        snapping by = snap(p, farthest - nearest, grid);
        snapped[k] = (gh_point){p.x + by.moved[0] * p.w, p.y + by.moved[1] * p.w, p.z, p.w};
        back[0][k] = -by.moved[0];
        back[1][k] = -by.moved[1];
        doubts[k] = p.w < 0 ? -by.doubt : by.doubt; /* such a corner's weight is negative */
    }
    gh_interpolation face = gh_interpolation_of(snapped);
    if (!isfinite(face.inverse_w.origin))
        return false;
    *out = (gh_skew){{plane_through(&face, snapped, back[0]), plane_through(&face, snapped, back[1])},
                     plane_through(&face, snapped, doubts)};
    return true;
}

bool gh_skew_of_triangle(const gh_item *items, const gh_triangle *triangle, gh_target target, double grid, gh_skew *out)
{
    const gh_item *item = &items[triangle->item];
    if (!gh_is_cut_off(triangle, target) && triangle->nearest < item->view->nearest && !item->view->backdrop)
        return false;
    gh_projection projection = gh_item_projection(item);
    gh_point corners[3];
    for (int k = 0; k < 3; k++) {
        vec3s p = item->mesh->positions.items[item->mesh->faces.items[triangle->face].corner[k]];
        corners[k] = gh_project(&projection, p.x, p.y, p.z, 1);
    }
    return gh_skew_of(corners, grid, out);
}
