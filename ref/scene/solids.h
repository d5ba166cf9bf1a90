/* The triangles that never move, in world space and in a hierarchy of boxes: what light falls on and rays stop at. */
#ifndef GH_SCENE_SOLIDS_H
#define GH_SCENE_SOLIDS_H

#include "base/arena.h"
#include "base/linear.h"

#include <stdint.h>

typedef struct {
    vec3s corner[3];
    vec3s albedo; /* its average */
    bool ground;  /* opaque, facing up, and gentle enough to stand on */
    bool walkable;
    bool water;
} gh_solid;

typedef struct {
    gh_box bounds;
    uint32_t first, count; /* the solids of a leaf; count is 0 in a branch, whose first child comes next */
    uint32_t after;        /* the node that follows this one's whole subtree */
} gh_solid_node;

/* Fill `triangles`, then call gh_solids_index, which reorders them. */
typedef struct {
    GH_LIST(gh_solid) triangles;
    GH_LIST(gh_solid_node) nodes;
} gh_solids;

void gh_solids_index(gh_arena *arena, gh_solids *solids);

/* Walks the solids whose bounds meet a box. Start it with {.solids = solids, .box = box}. */
typedef struct {
    const gh_solids *solids;
    gh_box box;
    uint32_t node, at, end;
} gh_solid_cursor;

/* NULL at the end. */
const gh_solid *gh_solids_next(gh_solid_cursor *cursor);

/* How many times `direction` from `origin` the ray meets the triangle, from either side; negative for a miss. */
float gh_solid_hit(const gh_solid *solid, vec3s origin, vec3s direction);

/* The nearest solid along a ray and within *reach times its direction, or NULL. *reach becomes how far that is. */
const gh_solid *gh_solids_cast(const gh_solids *solids, vec3s origin, vec3s direction, float *reach);
/* Whether the ray meets any. */
bool gh_solids_block(const gh_solids *solids, vec3s origin, vec3s direction);

enum { GH_RECENT_BLOCKERS = 16 };

/* What stopped the last few rays, the latest first. Start it zeroed. */
typedef struct {
    const gh_solid_node *leaves[GH_RECENT_BLOCKERS];
} gh_blockers;

/* The same answer, sooner where rays are alike, such as those that end on the walls of one room. */
bool gh_solids_block_again(const gh_solids *solids, vec3s origin, vec3s direction, gh_blockers *recent);

#endif
