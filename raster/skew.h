/* A rasteriser may interpolate between a face's snapped vertices without first clipping it. In a face that reaches
 * behind the eye, the vertices' weights are then far above 1, and so their snapping skews the face by whole pixels. */
#ifndef GH_RASTER_SKEW_H
#define GH_RASTER_SKEW_H

#include "raster/triangle.h"

/* The coarsest grid that OpenGL and Vulkan allow, in pixels. */
#define GH_COARSEST_GRID (1.0 / 16)

typedef struct {
    gh_plane shift[2]; /* a pixel has the depth and attributes of the point that lies this far right and down */
    gh_plane error;    /* what is still unknown, in multiples of the coarsest snapping; less than 1 means 1 */
} gh_skew;

/* Says how far a rasteriser moves each vertex, right and down, in pixels. False if the rule does not apply. */
typedef bool gh_snap_rule(const gh_point vertices[3], double moved[2][3]);

/* A NULL rule stands for any grid of 8 bits or more, whose shift is left to the error. False, with no skew, for a face
 * that is wholly in front of the eye. */
bool gh_skew_of(const gh_point vertices[3], gh_snap_rule *snap, gh_skew *out);

/* The same for a triangle that has been set up. */
bool gh_skew_of_triangle(const gh_item *items, const gh_triangle *triangle, gh_target target, gh_snap_rule *snap,
                         gh_skew *out);

/* Whether some of it lies outside the picture. */
static inline bool gh_is_cut_off(const gh_triangle *t, gh_target target)
{
    bool cut = false;
    for (int k = 0; k < 3; k++)
        cut |= t->x[k] < 0 || t->y[k] < 0 || t->x[k] > target.width * GH_SUBPIXELS ||
               t->y[k] > target.height * GH_SUBPIXELS;
    return cut;
}

#endif
