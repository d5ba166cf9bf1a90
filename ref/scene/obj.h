/* Wavefront OBJ meshes. */
#ifndef GH_SCENE_OBJ_H
#define GH_SCENE_OBJ_H

#include "raster/mesh.h"

/* A run of faces under one "usemtl". Faces keep the order of the file. */
typedef struct {
    const char *material; /* NULL before the first */
    gh_mesh mesh;
} gh_mesh_part;

typedef struct {
    GH_LIST(gh_mesh_part) parts;
} gh_mesh_file;

typedef struct {
    bool z_up;   /* the file already has our axes */
    bool linear; /* decode vertex colours from sRGB */
} gh_mesh_options;

bool gh_obj_read(gh_arena *arena, const char *path, gh_mesh_options options, gh_mesh_file *out, gh_error *err);

#endif
