/* A model file, whatever its format, posed and ready to be placed in a scene any number of times. */
#ifndef GH_IMPORT_MODEL_MODEL_H
#define GH_IMPORT_MODEL_MODEL_H

#include "raster/mesh.h"
#include "ref/frame/frame.h"
#include "ref/import/model/assets.h"
#include "ref/import/model/material.h"

#define GH_NO_PARENT SIZE_MAX

typedef struct {
    bool defined; /* false for a name that no MTL file has */
    gh_material material;
    vec2s uv_scale, uv_offset; /* what an MTL asks for, which its OBJ's parts then have applied */
} gh_model_material;

/* Faces with one material, in the order of the file; never none. */
typedef struct {
    gh_mesh mesh;
    size_t material;
} gh_model_part;

/* Nodes come before their descendants, which follow at once. Several may share parts. */
typedef struct {
    const char *name;
    size_t parent, end; /* `end` is past its last descendant */
    size_t first_part, part_count;
    mat4s transform; /* into the model's space, which has our axes */
    bool joint;      /* some skin uses it */
} gh_model_node;

typedef struct {
    const char *name;
    mat4s transform;               /* it looks along -Z, with +Y up */
    double fov, near, far, aspect; /* the last two may be 0 for none */
} gh_model_camera;

typedef struct {
    gh_light light;
    bool directional; /* it has a direction and a colour alone */
} gh_model_light;

typedef struct {
    const char *path;
    bool is_gltf;         /* false for one that is only a shape, which is made just like an OBJ */
    bool names_materials; /* an OBJ says where its materials are */
    vec3s front;          /* the way that a node faces by the format's custom, before its transform */
    GH_LIST(gh_model_material) materials;
    GH_LIST(gh_model_part) parts;
    GH_LIST(gh_model_node) nodes;
    GH_LIST(gh_model_camera) cameras;
    GH_LIST(gh_model_light) lights;
    GH_LIST(const char *) animations;
    double origin[3];         /* every position is measured from here; 0 unless the options ask to find it */
    gh_box undrawn;           /* the bounds of its points and lines; may be empty */
    double animation_seconds; /* the length of the chosen one */
} gh_model_file;

typedef struct {
    bool finds_origin;     /* a model at map coordinates gets an origin near itself, to keep its precision */
    bool z_up;             /* the file already has our axes */
    bool bare;             /* its materials will be replaced, so only their names are read */
    bool posed;            /* by an animation: */
    const char *animation; /* its name, or NULL to go by its index */
    size_t animation_index;
    double seconds;
} gh_model_options;

/* Past this many metres from the origin, floats are 4 mm or more apart. */
#define GH_FAR_FROM_ORIGIN 32768.0

static inline bool gh_has_own_origin(const gh_model_file *file)
{
    return file->origin[0] != 0 || file->origin[1] != 0 || file->origin[2] != 0;
}

/* Rounds a point to whole metres, if it is far from the origin. Otherwise it gives zeros, and returns false. */
bool gh_origin_near(const double point[3], double origin[3]);

/* Moves far vertices near to their nodes, and the model's origin along with them. */
void gh_centre_far_vertices(gh_arena *arena, gh_model_file *file);

/* Whether the model lies close around its origin. A wide plain with one far corner does not. */
bool gh_origin_suits(const gh_model_file *file);

/* By its extension. */
bool gh_is_model_path(const char *path);

/* All that it makes is in the assets' arena. */
bool gh_model_read(gh_assets *assets, const char *path, const gh_model_options *options, gh_model_file *out,
                   gh_error *err);

/* The formats' own readers, which it calls. */
bool gh_obj_read(gh_assets *assets, const gh_model_options *options, gh_model_file *file, gh_error *err);
bool gh_gltf_read(gh_assets *assets, const gh_model_options *options, gh_model_file *file, gh_error *err);

/* A colour in linear light, in the working space. */
vec3s gh_from_linear(const gh_assets *assets, vec3s color);

#endif
