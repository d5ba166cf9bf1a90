/* The light from all directions, as an image: a panorama or a cube. It is read through cubes that are made from it on
 * first use, each as some engine would make it. */
#ifndef GH_FRAME_ENVIRONMENT_MAP_H
#define GH_FRAME_ENVIRONMENT_MAP_H

#include "base/pool.h"
#include "image/image.h"
#include "raster/cube.h"

#include <stdatomic.h>

/* Whose way of doing something a frame follows. */
typedef enum { GH_AS_OURS, GH_AS_THREE, GH_AS_BABYLON, GH_ENGINES } gh_engine;

/* A polynomial in a unit normal: the weights of x, y, z, xx, yy, zz, xy, yz and zx. */
typedef struct {
    vec3s terms[9];
} gh_harmonics;

typedef struct {
    gh_cube cube;
    gh_harmonics irradiance; /* only in Babylon's */
} gh_filtered_map;

/* A sharp cube has plain mip levels. A rough one has a level for each roughness. */
typedef enum { GH_CUBE_SHARP, GH_CUBE_ROUGH, GH_CUBE_KINDS } gh_cube_kind;

typedef struct {
    _Atomic(const gh_filtered_map *) made;
    gh_arena *memory;
} gh_map_slot;

typedef struct {
    int size;        /* of the cubes that are made; 0 for the engine's own choice */
    bool unfiltered; /* rough surfaces read plain mip levels */
    bool srgb;       /* whole-number pixels are decoded */
} gh_map_options;

/* Any number of threads may use one at once. */
typedef struct {
    gh_map_options options;
    gh_pixel_format format; /* of the image that it came from */
    int width, height;      /* of that image */
    uint64_t *panorama;     /* with a border, or NULL for a cube */
    gh_cube_level faces;
    gh_map_slot (*slots)[GH_CUBE_KINDS]; /* by engine, and then Babylon's softened ones */
} gh_environment_map;

/* From a panorama, or from an image of six square faces, one under another. */
const gh_environment_map *gh_environment_map_create(gh_arena *arena, const gh_image *image, gh_map_options options,
                                                    gh_error *err);

/* An image from which the same map is made. */
gh_image *gh_environment_map_image(const gh_environment_map *map, gh_error *err);

/* A cube's faces, one under another, in floats. */
gh_image *gh_cube_level_image(const gh_cube_level *level, gh_error *err);

/* What gh_filter_map will give. */
int gh_map_size(const gh_environment_map *map, gh_engine engine, gh_cube_kind kind);
int gh_map_level_count(const gh_environment_map *map, gh_engine engine, gh_cube_kind kind);

/* It belongs to the map. NULL when out of memory. The pool may be NULL. */
const gh_filtered_map *gh_filter_map(const gh_environment_map *map, gh_engine engine, gh_cube_kind kind, gh_pool *pool,
                                     int simd);

/* The same, as Babylon.js makes it where an anisotropic filter blurs even lookups that are not minified. */
const gh_filtered_map *gh_soften_map(const gh_environment_map *map, gh_cube_kind kind, gh_pool *pool, int simd);

#endif
