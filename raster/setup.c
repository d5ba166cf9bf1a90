#include "raster/setup.h"

#include "raster/clip.h"

#include <stdlib.h>

typedef struct {
    int32_t x, y;
    float depth;
} snapped;

typedef struct {
    gh_point point;
    snapped at; /* set unless it must be clipped */
    unsigned outcode;
} vertex;

typedef struct {
    const gh_item *item;
    gh_target target;
    gh_arena *arena;
    gh_triangle_list *out;
    uint32_t item_index, face;
} setup;

static int32_t to_subpixels(double pixels)
{
    /* Positive after the shift, so the conversion rounds down. */
    double shifted = gh_clamp(pixels + GH_GUARD_BAND, 0, GH_MAX_IMAGE_SIDE + 2 * GH_GUARD_BAND);
    return (int32_t)(shifted * GH_SUBPIXELS + 0.5) - GH_GUARD_BAND * GH_SUBPIXELS;
}

static snapped snap(gh_point p)
{
    double inverse_w = 1 / p.w;
    return (snapped){to_subpixels(p.x * inverse_w), to_subpixels(p.y * inverse_w), (float)(p.z * inverse_w)};
}

static void set_depth(gh_triangle *triangle, const gh_point face[3], double nearest, double farthest)
{
    /* Snapping lets a sliver cover a sample far off its plane, so depth is held to the corners' range. The margin
     * keeps that from disturbing ordinary ties. */
    triangle->nearest = (float)(nearest * (1 + 1.0 / 4096));
    triangle->farthest = (float)(farthest * (1 - 1.0 / 4096));
    triangle->depth = gh_depth_plane(face);
}

/* Whether a triangle is thin enough for moved corners to turn it over or open it up. */
static bool may_turn(snapped a, snapped b, snapped c, int64_t area)
{
    int64_t around =
        (int64_t)abs(a.x - b.x) + abs(b.x - c.x) + abs(c.x - a.x) + abs(a.y - b.y) + abs(b.y - c.y) + abs(c.y - a.y);
    return area <= around * GH_SNAP_DOUBT;
}

static void emit(const setup *self, snapped a, snapped b, snapped c, const vertex *const corners[3])
{
    int64_t area = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
    const gh_view *view = self->item->view;
    if ((area == 0 || (area > 0 && !self->item->double_sided)) && !(view->doubtful && may_turn(a, b, c, area)))
        return;
    snapped second = area > 0 ? b : c, third = area > 0 ? c : b;
    gh_triangle triangle = {
        .x = {a.x, second.x, third.x}, .y = {a.y, second.y, third.y}, .item = self->item_index, .face = self->face};
    gh_rectangle bounds = gh_triangle_reach(&triangle, self->target, gh_view_margin(view));
    if (bounds.left > bounds.right || bounds.top > bounds.bottom)
        return;
    if (view->backdrop) {
        /* Nearer than an empty sample and farther than anything drawn. */
        triangle.depth.origin = triangle.nearest = triangle.farthest = FLT_MIN;
    } else {
        const gh_point face[3] = {corners[0]->point, corners[1]->point, corners[2]->point};
        set_depth(&triangle, face, gh_max(gh_max(a.depth, b.depth), c.depth),
                  gh_min(gh_min(a.depth, b.depth), c.depth));
    }
    /* A face that is exactly edge-on has no attributes to bound. */
    if (!view->doubtful || isfinite(triangle.depth.origin))
        GH_PUSH(self->arena, *self->out, triangle);
}

static void set_up_face(const setup *self, const vertex *const corners[3])
{
    if (corners[0]->outcode & corners[1]->outcode & corners[2]->outcode)
        return;
    if (!((corners[0]->outcode | corners[1]->outcode | corners[2]->outcode) & GH_MUST_CLIP)) {
        emit(self, corners[0]->at, corners[1]->at, corners[2]->at, corners);
        return;
    }
    gh_point face[3] = {corners[0]->point, corners[1]->point, corners[2]->point}, polygon[GH_MAX_CLIPPED];
    int count = gh_clip(face, self->item->view, polygon);
    for (int i = 2; i < count; i++)
        emit(self, snap(polygon[0]), snap(polygon[i - 1]), snap(polygon[i]), corners);
}

static void transform(const setup *self, const gh_projection *projection, uint32_t index, vertex *out)
{
    vec3s position = self->item->mesh->positions.items[index];
    out->point = gh_project(projection, position.x, position.y, position.z, 1);
    out->outcode = gh_outcode(out->point, self->item->view, self->target);
    out->at = out->outcode & GH_MUST_CLIP ? (snapped){0} : snap(out->point);
}

void gh_setup_cluster(const gh_item *items, uint32_t item, size_t cluster, gh_target target, gh_arena *arena,
                      gh_triangle_list *out)
{
    setup self = {&items[item], target, arena, out, item, (uint32_t)(cluster * GH_CLUSTER_TRIANGLES)};
    const gh_mesh *mesh = self.item->mesh;
    const gh_cluster *run = &mesh->clusters.items[cluster];
    gh_projection projection = gh_item_projection(self.item);
    if (gh_box_is_outside(&run->bounds, &projection, self.item->view, target))
        return;

    vertex vertices[GH_CLUSTER_VERTICES];
    for (uint32_t i = 0; i < run->vertex_count; i++)
        transform(&self, &projection, run->first_vertex + i, &vertices[i]);
    for (size_t end = self.face + GH_CLUSTER_TRIANGLES; self.face < end && self.face < mesh->faces.count; self.face++) {
        const vertex *corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t index = mesh->faces.items[self.face].corner[k];
            if (run->vertex_count == 0)
                transform(&self, &projection, index, &vertices[k]);
            corners[k] = &vertices[run->vertex_count ? index - run->first_vertex : k];
        }
        set_up_face(&self, corners);
    }
}
