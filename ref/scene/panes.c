#include "ref/scene/panes.h"

#define STEEPEST_LEAN 0.02f /* the sine of about one degree */
#define SAME_PLANE 0.9998f  /* and its cosine */
#define FULL_RECTANGLE 0.97f

typedef struct {
    vec3s vertex[3], normal;
    float area;
    size_t parent; /* faces of one flat patch lead to the first of them */
    gh_box extent; /* there, the patch's bounds: x to the right, y outwards, z up, from its first vertex */
} face;

typedef struct {
    vec3s end[2];
    size_t face;
} edge;

typedef GH_LIST(face) face_list;

static int compare_points(vec3s a, vec3s b)
{
    int order = 0;
    for (int axis = 0; axis < 3 && !order; axis++)
        order = GH_ORDER(a.raw[axis], b.raw[axis]);
    return order;
}

static int compare_edges(const void *left, const void *right)
{
    const edge *a = left, *b = right;
    int order = compare_points(a->end[0], b->end[0]);
    return order ? order : compare_points(a->end[1], b->end[1]);
}

static face_list upright_faces(gh_arena *scratch, const gh_mesh *mesh, const mat4s *transform)
{
    face_list faces = {0};
    GH_EACH (indices, mesh->faces) {
        face made = {.parent = faces.count, .extent = gh_box_empty()};
        for (int k = 0; k < 3; k++)
            made.vertex[k] = gh_transform_point(transform, mesh->positions.items[indices->vertex[k]]);
        vec3s cross = gh_face_normal(made.vertex[0], made.vertex[1], made.vertex[2]);
        made.area = glms_vec3_norm(cross) / 2;
        made.normal = glms_vec3_normalize(gh_vec3(cross.x, cross.y, 0));
        if (isfinite(made.area) && fabsf(cross.z) < 2 * made.area * STEEPEST_LEAN)
            GH_PUSH(scratch, faces, made);
    }
    return faces;
}

static size_t first_of_patch(face *faces, size_t index)
{
    while (faces[index].parent != index)
        index = faces[index].parent = faces[faces[index].parent].parent;
    return index;
}

/* By position and not by index, since exporters split vertices freely. */
static void join_neighbours(gh_arena *scratch, face_list faces)
{
    GH_LIST(edge) edges = {0};
    for (size_t i = 0; i < faces.count; i++) {
        for (int k = 0; k < 3; k++) {
            vec3s a = faces.items[i].vertex[k], b = faces.items[i].vertex[(k + 1) % 3];
            GH_PUSH(scratch, edges, compare_points(a, b) < 0 ? (edge){{a, b}, i} : (edge){{b, a}, i});
        }
    }
    GH_SORT(edges, compare_edges);
    for (size_t i = 0; i < edges.count; i++) {
        /* Two sides of a pane, and the glass around a corner, put at most a few faces on one edge. */
        for (size_t j = i + 1; j < edges.count && j < i + 8 && !compare_edges(&edges.items[i], &edges.items[j]); j++) {
            size_t a = first_of_patch(faces.items, edges.items[i].face),
                   b = first_of_patch(faces.items, edges.items[j].face);
            if (glms_vec3_dot(faces.items[a].normal, faces.items[b].normal) > SAME_PLANE)
                faces.items[a > b ? a : b].parent = a > b ? b : a;
        }
    }
}

static void measure_patches(face_list faces)
{
    for (size_t i = 0; i < faces.count; i++) {
        face *first = &faces.items[first_of_patch(faces.items, i)];
        if (first != &faces.items[i])
            first->area += faces.items[i].area;
        for (int k = 0; k < 3; k++) {
            vec3s offset = glms_vec3_sub(faces.items[i].vertex[k], first->vertex[0]);
            first->extent = gh_box_with(first->extent, gh_vec3(glms_vec3_dot(offset, gh_pane_right(first->normal)),
                                                               glms_vec3_dot(offset, first->normal), offset.z));
        }
    }
}

gh_pane_list gh_find_panes(gh_arena *scratch, const gh_mesh *mesh, const mat4s *transform)
{
    face_list faces = upright_faces(scratch, mesh, transform);
    join_neighbours(scratch, faces);
    measure_patches(faces);
    gh_pane_list panes = {0};
    for (size_t i = 0; i < faces.count; i++) {
        const face *patch = &faces.items[i];
        vec3s size = gh_box_size(patch->extent);
        if (patch->parent != i || !(patch->area >= FULL_RECTANGLE * size.x * size.z))
            continue;
        vec3s middle = gh_box_centre(patch->extent);
        vec3s centre = gh_along(patch->vertex[0], gh_pane_right(patch->normal), middle.x);
        centre = gh_along(centre, patch->normal, patch->extent.max.y);
        centre.z += middle.z;
        GH_PUSH(scratch, panes, (gh_pane){centre, patch->normal, size.x, size.z});
    }
    return panes;
}
