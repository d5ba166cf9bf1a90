/* The triangles that never move, in world space and in a hierarchy of boxes: what light falls on and rays stop at. */
#ifndef GH_SCENE_BVH_H
#define GH_SCENE_BVH_H

#include "base/arena.h"
#include "base/linear.h"

#include <stdint.h>

typedef struct {
    vec3s vertex[3];
    vec3s albedo; /* its average */
    bool ground;  /* opaque, facing up, and gentle enough to stand on */
    bool opaque;  /* it stops the light of lamps and windows */
    bool walkable;
    bool water;
} gh_bvh_triangle;

typedef struct {
    gh_box bounds;
    uint32_t first, count; /* the triangles of a leaf; count is 0 in a branch, whose first child comes next */
    uint32_t after;        /* the node that follows this one's whole subtree */
} gh_bvh_node;

/* Fill `triangles`, then call gh_bvh_build, which reorders them. */
typedef struct {
    GH_LIST(gh_bvh_triangle) triangles;
    GH_LIST(gh_bvh_node) nodes;
    gh_box water; /* the bounds of all open water; may be empty */
} gh_bvh;

void gh_bvh_build(gh_arena *arena, gh_bvh *bvh);

/* Walks the triangles whose bounds meet a box. Start it with {.bvh = bvh, .box = box}. */
typedef struct {
    const gh_bvh *bvh;
    gh_box box;
    uint32_t node, at, end;
} gh_bvh_cursor;

/* NULL at the end. */
const gh_bvh_triangle *gh_bvh_next(gh_bvh_cursor *cursor);

/* How many times `direction` from `origin` the ray meets the triangle, from either side; negative for a miss. */
float gh_bvh_hit(const gh_bvh_triangle *triangle, vec3s origin, vec3s direction);

/* The nearest triangle along a ray and within *reach times its direction, or NULL. *reach becomes how far that is. */
const gh_bvh_triangle *gh_bvh_cast(const gh_bvh *bvh, vec3s origin, vec3s direction, float *reach);
/* Whether the ray meets any triangle. */
bool gh_bvh_blocks(const gh_bvh *bvh, vec3s origin, vec3s direction);

static inline bool gh_box_holds_triangle(const gh_box *box, const gh_bvh_triangle *triangle)
{
    for (int k = 0; k < 3; k++)
        if (!gh_boxes_meet(box, &(gh_box){triangle->vertex[k], triangle->vertex[k]}))
            return false;
    return true;
}

/* Whether an opaque triangle lies between two points. Those wholly inside `ignored` do not count, unless it is NULL. */
bool gh_bvh_hides(const gh_bvh *bvh, vec3s from, vec3s to, const gh_box *ignored);

enum { GH_RECENT_BLOCKERS = 16 };

/* What stopped the last few rays, the latest first. Start it zeroed. */
typedef struct {
    const gh_bvh_node *leaves[GH_RECENT_BLOCKERS];
} gh_blockers;

/* The same answer, sooner where rays are alike, such as those that end on the walls of one room. */
bool gh_bvh_blocks_again(const gh_bvh *bvh, vec3s origin, vec3s direction, gh_blockers *recent);

#endif
