#include "raster/skew.h"

/* Of a grid with 8 bits, as a share of the coarsest one's. */
#define FINE_ERROR (1.0 / 16)

/* What single precision may do to a corner: in pixels, and as a share of the face's size. */
#define PIXEL_ERROR 1e-3
#define FLOAT_ERROR 1e-6

/* False if it was to round a close call the other way, and there is none. */
static bool snap(const gh_point corners[3], double depth_of_face, double grid, double moved[2][3])
{
    double step = fabs(grid), closest = 1, *close_call = NULL;
    for (int i = 0; i < 6; i++) {
        gh_point p = corners[i / 2];
        double at = (i % 2 ? p.y : p.x) / p.w, *by = &moved[i % 2][i / 2];
        *by = step > 0 && isfinite(at) ? step * floor(at / step + 0.5) - at : 0;
        double call = (step / 2 - fabs(*by)) / (PIXEL_ERROR + FLOAT_ERROR * fabs(at * depth_of_face / p.w));
        if (call < closest) {
            closest = call;
            close_call = by;
        }
    }
    if (grid < 0 && close_call)
        *close_call -= copysign(step, *close_call);
    return grid >= 0 || close_call;
}

/* From its values at the corners, in screen space. */
static gh_plane plane_through(const gh_interpolation *face, const gh_point corners[3], const double values[3],
                              double sign)
{
    gh_plane plane = {0, 0, sign * values[0]};
    for (int k = 0; k < 2; k++) {
        double rise = sign * (values[k + 1] - values[0]) * corners[k + 1].w;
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
    double moved[2][3], doubts[3];
    if (nearest >= 0 || !snap(corners, farthest - nearest, grid, moved))
        return false;
    gh_point snapped[3];
    for (int k = 0; k < 3; k++) {
        gh_point p = corners[k];
        snapped[k] = (gh_point){p.x + moved[0][k] * p.w, p.y + moved[1][k] * p.w, p.z, p.w};
        doubts[k] = p.w < 0 ? -FINE_ERROR : FINE_ERROR; /* such a corner's weight is negative */
    }
    gh_interpolation face = gh_interpolation_of(snapped);
    if (!isfinite(face.inverse_w.origin))
        return false;
    *out = (gh_skew){{plane_through(&face, snapped, moved[0], -1), plane_through(&face, snapped, moved[1], -1)},
                     plane_through(&face, snapped, doubts, 1)};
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
