/* Finds the upright rectangles in a mesh of glass. */
#ifndef GH_SCENE_PANES_H
#define GH_SCENE_PANES_H

#include "raster/mesh.h"

typedef struct {
    vec3s centre, normal; /* the normal is level, on the front side */
    float width, height;
} gh_pane;

typedef GH_LIST(gh_pane) gh_pane_list;

/* In world space and in the order of their first faces. A pane may be made of any number of triangles. */
gh_pane_list gh_find_panes(gh_arena *scratch, const gh_mesh *mesh, const mat4s *transform);

/* The level direction to the right of one who faces the pane. */
static inline vec3s gh_pane_right(vec3s normal)
{
    return gh_vec3(-normal.y, normal.x, 0);
}

#endif
