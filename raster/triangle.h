/* Triangles between a mesh and the pixels. */
#ifndef GH_RASTER_TRIANGLE_H
#define GH_RASTER_TRIANGLE_H

#include "image/image.h"
#include "raster/mesh.h"

#include <string.h>

/* The bit budget. Triangles are clipped to 2^15 pixels a side: the largest image and a guard band around it. An edge
 * function so changes by at most 2^23 a pixel, and by under 2^30 across a tile, which leaves 32-bit lanes a spare bit.
 */
enum {
    GH_SUBPIXEL_BITS = 8,
    GH_SUBPIXELS = 1 << GH_SUBPIXEL_BITS,
    GH_GUARD_BAND = 8192,
    GH_TILE_WIDTH = 64,
    GH_TILE_HEIGHT = 32,
    GH_MAX_SAMPLES = 8
};

/* In subpixels, along each axis: how far another rasteriser may move a vertex. Vulkan and OpenGL allow 4 subpixel bits,
 * so half of 1/16 pixel, plus half of our own step and some floating-point error. Far from the origin that error grows,
 * up to the second figure. */
enum { GH_SNAP_ERROR = 10, GH_MAX_VERTEX_ERROR = 32 };

/* How a rasteriser departs from the standard sample locations of Vulkan and Direct3D. */
typedef struct {
    bool rows_up;        /* the pattern is upside down */
    bool mirrored_depth; /* a sample takes the depth of its mirror image across the pixel */
} gh_sample_pattern;

static inline bool gh_is_sample_count(double samples)
{
    return samples == 1 || samples == 2 || samples == 4 || samples == 8;
}

typedef struct {
    int width, height;
    int samples;                      /* 1, 2, 4 or 8 */
    const gh_sample_pattern *pattern; /* NULL for Vulkan's standard one, which we draw with */
} gh_target;

/* Where a sample lies in its pixel, in subpixels. */
static inline int gh_sample_offset(int samples, const gh_sample_pattern *pattern, int sample, int axis)
{
    /* In sixteenths. The pattern of n samples starts at n - 1. */
    static const int standard[15][2] = {{8, 8},  {12, 12}, {4, 4}, {6, 2},  {14, 6}, {2, 10},  {10, 14}, {9, 5},
                                        {7, 11}, {13, 9},  {5, 3}, {3, 13}, {1, 7},  {11, 15}, {15, 1}};
    int offset = standard[samples - 1 + sample][axis] * (GH_SUBPIXELS / 16);
    return axis && samples > 1 && pattern && pattern->rows_up ? GH_SUBPIXELS - offset : offset;
}

/* Where its depth is taken, in pixels. */
static inline float gh_depth_offset(int samples, const gh_sample_pattern *pattern, int sample, int axis)
{
    int offset = gh_sample_offset(samples, pattern, sample, axis);
    return (float)(!axis && samples > 1 && pattern && pattern->mirrored_depth ? GH_SUBPIXELS - offset : offset) /
           GH_SUBPIXELS;
}

/* A homogeneous point: at pixel (x / w, y / w), with depth z / w.
 *
 * Depth is positive and grows towards the viewer. A perspective view has z = 1, so its depth is 1 / distance; a
 * parallel one, such as a shadow map's, has w = 1. Doubles make surfaces that share a plane tie exactly, whatever
 * their triangles, so that the order of drawing decides between them and not noise. */
typedef struct {
    double x, y, z, w;
} gh_point;

/* An affine map to gh_points: one column each for x, y, z and 1. */
typedef struct {
    gh_point column[4];
} gh_projection;

typedef struct {
    gh_projection projection; /* from world space */
    double nearest, farthest; /* the depths that are kept */
    bool backdrop;            /* drawn behind all else, whatever its depth */
    bool conservative;        /* also keeps what would show only if its vertices moved */
} gh_view;

/* One mesh at one place. */
typedef struct {
    const gh_mesh *mesh;
    const mat4s *transform; /* affine */
    const gh_view *view;
    bool double_sided;
    const void *owner; /* the caller's */
} gh_item;

/* A function of the position in pixels. */
typedef struct {
    double dx, dy, origin;
} gh_plane;

/* The same in single precision, over pixels counted from a point near a tile. */
typedef struct {
    float dx, dy, origin;
} gh_tile_plane;

static inline gh_tile_plane gh_plane_from(gh_plane plane, double x, double y)
{
    return (gh_tile_plane){(float)plane.dx, (float)plane.dy, (float)(plane.dx * x + plane.dy * y + plane.origin)};
}

/* What coverage and the depth test need. Attributes wait until it is known to show. */
typedef struct {
    int32_t x[3], y[3]; /* in subpixels; clockwise as seen */
    gh_plane depth;
    float nearest, farthest;
    uint32_t item;
    uint32_t face : 30;
    /* Only a conservative view sets these two. */
    uint32_t inverted : 1;  /* snapping has turned the triangle over */
    uint32_t back_face : 1; /* culling would drop it, unless a rasteriser's snapping turns it over */
} gh_triangle;

/* A face's perspective-correct interpolation: vertex k weighs weight[k - 1] / inverse_w, and vertex 0 the rest.
 * It comes from the unclipped, unsnapped vertices, so neither step can bend a texture. */
typedef struct {
    gh_plane inverse_w, weight[2];
    bool front;
} gh_interpolation;

static inline gh_point gh_project(const gh_projection *p, double x, double y, double z, double w)
{
    /* Not memcpy, which gcc does by halves that the whole vector must then wait for. */
    typedef double __attribute__((vector_size(sizeof(gh_point)), aligned(sizeof(double)), may_alias)) column;
    const column *c = (const column *)p->column;
    column sum = c[0] * x + c[1] * y + c[2] * z + c[3] * w;
    return (gh_point){sum[0], sum[1], sum[2], sum[3]};
}

/* From the item's mesh straight to the screen. */
static inline gh_projection gh_item_projection(const gh_item *item)
{
    gh_projection whole;
    for (int i = 0; i < 4; i++) {
        const float *column = item->transform->raw[i];
        whole.column[i] = gh_project(&item->view->projection, column[0], column[1], column[2], i == 3);
    }
    return whole;
}

static inline gh_point gh_point_difference(gh_point a, gh_point b)
{
    return (gh_point){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

/* The line through two points on the screen: the cross product of their (x, y, w). */
static inline gh_plane gh_line_through(gh_point a, gh_point b)
{
    return (gh_plane){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}

static inline gh_plane gh_plane_scaled(gh_plane plane, double factor)
{
    return (gh_plane){plane.dx * factor, plane.dy * factor, plane.origin * factor};
}

/* Not finite for a face that is seen exactly edge-on. */
static inline gh_interpolation gh_interpolation_of(const gh_point vertices[3])
{
    /* Differences first: products of the vertices themselves would cancel for a small, distant face. */
    gh_point first = vertices[0], to_second = gh_point_difference(vertices[1], first),
             to_third = gh_point_difference(vertices[2], first);
    gh_plane horizon = gh_line_through(to_second, to_third);
    double volume = horizon.dx * first.x + horizon.dy * first.y + horizon.origin * first.w, scale = 1 / volume;
    return (gh_interpolation){.inverse_w = gh_plane_scaled(horizon, scale),
                              .weight = {gh_plane_scaled(gh_line_through(to_third, first), scale),
                                         gh_plane_scaled(gh_line_through(first, to_second), scale)},
                              .front = volume < 0};
}

#endif
