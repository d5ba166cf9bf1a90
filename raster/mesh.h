/* Indexed triangles, and the way to build them. */
#ifndef GH_RASTER_MESH_H
#define GH_RASTER_MESH_H

#include "base/arena.h"
#include "base/linear.h"

#include <stdint.h>

enum { GH_CLUSTER_TRIANGLES = 128 };

typedef struct {
    uint32_t vertex[3];
} gh_face;

/* Fill the lists, then call gh_mesh_finish. Each other list of the vertices is empty or as long as positions. */
typedef struct gh_mesh {
    GH_LIST(vec3s) positions;
    GH_LIST(vec2s) uvs;
    GH_LIST(vec3s) normals; /* faces are flat without them, and where a vertex's is zero */
    GH_LIST(vec4s) colors;
    GH_LIST(gh_face) faces;
    GH_LIST(gh_box) clusters; /* the bounds of each run of GH_CLUSTER_TRIANGLES faces, which are culled together */
    gh_box bounds;
    GH_LIST(vec2s) second_uvs;
    GH_LIST(vec4s) tangents; /* as in glTF; they count only with normals */
} gh_mesh;

/* False when the arena is exhausted, now or from before. */
bool gh_mesh_finish(gh_arena *arena, gh_mesh *mesh);

/* A finished copy that faces the same way even in a mirror. It shares the UVs and colours. NULL when out of memory. */
gh_mesh *gh_mesh_transformed(gh_arena *arena, const gh_mesh *mesh, const mat4s *transform);

/* Adds a vertex with a UV and a colour. */
void gh_mesh_add_vertex(gh_arena *arena, gh_mesh *mesh, vec3s position, vec2s uv, vec4s color);

/* Joins the last `vertices` vertices into a fan. */
void gh_mesh_add_fan(gh_arena *arena, gh_mesh *mesh, size_t vertices);

/* Adds the parallelogram centre +- right +- up, with the whole texture on it, facing right x up. */
void gh_mesh_add_quad(gh_arena *arena, gh_mesh *mesh, vec3s centre, vec3s right, vec3s up, vec4s color);

#endif
