#include "raster/skew.h"

/* The error of a grid with 8 bits, as a share of the coarsest one's. */
#define FINE_ERROR (1.0 / 16)

/* From its values at the vertices, in screen space. */
static gh_plane plane_through(const gh_interpolation *face, const gh_point vertices[3], const double values[3],
                              double sign)
{
    gh_plane plane = {0, 0, sign * values[0]};
    for (int k = 0; k < 2; k++) {
        double rise = sign * (values[k + 1] - values[0]) * vertices[k + 1].w;
        plane = (gh_plane){plane.dx + face->weight[k].dx * rise, plane.dy + face->weight[k].dy * rise,
                           plane.origin + face->weight[k].origin * rise};
    }
    return plane;
}

bool gh_skew_of(const gh_point vertices[3], gh_snap_rule *snap, gh_skew *out)
{
    *out = (gh_skew){0};
    double nearest = gh_min(gh_min(vertices[0].w, vertices[1].w), vertices[2].w), moved[2][3] = {0}, errors[3];
    if (nearest >= 0 || (snap && !snap(vertices, moved)))
        return false;
    gh_point snapped[3];
    for (int k = 0; k < 3; k++) {
        gh_point p = vertices[k];
        snapped[k] = (gh_point){p.x + moved[0][k] * p.w, p.y + moved[1][k] * p.w, p.z, p.w};
        errors[k] = p.w < 0 ? -FINE_ERROR : FINE_ERROR; /* such a vertex's weight is negative */
    }
    gh_interpolation face = gh_interpolation_of(snapped);
    if (!isfinite(face.inverse_w.origin))
        return false;
    *out = (gh_skew){{plane_through(&face, snapped, moved[0], -1), plane_through(&face, snapped, moved[1], -1)},
                     plane_through(&face, snapped, errors, 1)};
    return true;
}

bool gh_skew_of_triangle(const gh_item *items, const gh_triangle *triangle, gh_target target, gh_snap_rule *snap,
                         gh_skew *out)
{
    const gh_item *item = &items[triangle->item];
    if (!gh_is_cut_off(triangle, target) && triangle->nearest < item->view->nearest && !item->view->backdrop)
        return false;
    gh_projection projection = gh_item_projection(item);
    gh_point vertices[3];
    for (int k = 0; k < 3; k++) {
        vec3s p = item->mesh->positions.items[item->mesh->faces.items[triangle->face].vertex[k]];
        vertices[k] = gh_project(&projection, p.x, p.y, p.z, 1);
    }
    return gh_skew_of(vertices, snap, out);
}
