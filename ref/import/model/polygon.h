/* Polygons of a mesh file into triangles. */
#ifndef GH_IMPORT_MODEL_POLYGON_H
#define GH_IMPORT_MODEL_POLYGON_H

#include "raster/mesh.h"

/* Adds count - 2 faces: a fan from the first vertex if the polygon is convex. It uses `vertices` as scratch. */
void gh_triangulate(gh_arena *arena, gh_mesh *mesh, uint32_t *vertices, size_t count);

#endif
