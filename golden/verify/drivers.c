#include "golden/verify/drivers.h"

/* SwiftShader gives each sample the depth of its mirror image across the pixel. */
static const gh_sample_pattern rows_up = {.rows_up = true}, mirrored = {.mirrored_depth = true},
                               mirrored_rows_up = {.rows_up = true, .mirrored_depth = true};

/* The figures are measured on the correct images of the mutation suite, of hard_scenes.py, and of thumbnails down to
 * 32x18. Mesa's drivers need no more depth error where surfaces cross, and their lone pixels are at most 2 levels
 * beyond three times their range. SwiftShader's mirrored depths let slivers break through, by up to 18 levels. */
const gh_driver gh_drivers[GH_DRIVERS] = {
    [GH_DRIVER_USUAL] = {.name = "any", .patterns = {NULL, &rows_up}, .crossing_error = 4, .lone_levels = 6},
    [GH_DRIVER_SWIFTSHADER] = {.name = "SwiftShader",
                               .patterns = {&mirrored, &mirrored_rows_up},
                               .crossing_error = 32,
                               .lone_levels = 24,
                               .has_slivers = true}};

const gh_driver *gh_driver_with(const gh_sample_pattern *pattern)
{
    return &gh_drivers[pattern && pattern->mirrored_depth ? GH_DRIVER_SWIFTSHADER : GH_DRIVER_USUAL];
}

/* What single precision may do to a vertex: in pixels, and as a share of the face's size. */
#define PIXEL_ERROR 1e-3
#define FLOAT_ERROR 1e-6

/* Returns the coordinate that came nearest to rounding the other way, or NULL if none was a close call. */
static double *snap(const gh_point vertices[3], double step, double moved[2][3])
{
    double depth_of_face = gh_max(gh_max(vertices[0].w, vertices[1].w), vertices[2].w) -
                           gh_min(gh_min(vertices[0].w, vertices[1].w), vertices[2].w);
    double closest = 1, *close_call = NULL;
    for (int i = 0; i < 6; i++) {
        gh_point p = vertices[i / 2];
        double at = (i % 2 ? p.y : p.x) / p.w, *by = &moved[i % 2][i / 2];
        *by = isfinite(at) ? step * floor(at / step + 0.5) - at : 0;
        double call = (step / 2 - fabs(*by)) / (PIXEL_ERROR + FLOAT_ERROR * fabs(at * depth_of_face / p.w));
        if (call < closest) {
            closest = call;
            close_call = by;
        }
    }
    return close_call;
}

static bool snap_to_nearest(const gh_point vertices[3], double moved[2][3])
{
    snap(vertices, GH_COARSEST_GRID, moved);
    return true;
}

static bool snap_the_other_way(const gh_point vertices[3], double moved[2][3])
{
    double *close_call = snap(vertices, GH_COARSEST_GRID, moved);
    if (close_call)
        *close_call -= copysign(GH_COARSEST_GRID, *close_call);
    return close_call;
}

gh_snap_rule *const gh_swiftshader_snapping[2] = {snap_to_nearest, snap_the_other_way};
