/* What the parts of the glTF 2.0 reader share. Errors stick to the document. */
#ifndef GH_IMPORT_MODEL_GLTF_H
#define GH_IMPORT_MODEL_GLTF_H

#include "base/json.h"
#include "ref/import/model/gltf_codes.h"
#include "ref/import/model/model.h"

/* Which UVs a texture takes, and how they are moved first. */
typedef struct {
    unsigned set;
    double u[3], v[3]; /* the weights of the stored U, the stored V, and 1 */
} gh_gltf_mapping;

typedef struct {
    bool read;
    size_t index; /* among the model's */
    /* These are baked into a mesh's two sets of UVs, and each texture's view leads on from one of them. */
    gh_gltf_mapping mappings[2];
    int mapping_count; /* those that a texture uses */
    bool needs_tangents;
} gh_gltf_material;

typedef struct {
    gh_node json;
    size_t parent;
    double translation[3], rotation[4], scale[3];
    double *weights; /* from an animation, or NULL */
    size_t weight_count;
    mat4s world;     /* in the file's axes */
    double place[3]; /* its translation, in full precision */
    bool has_world, in_scene, joint;
} gh_gltf_node;

/* The parts that are made from a mesh. */
typedef struct {
    bool made;
    size_t first, count;
    gh_box undrawn;
} gh_gltf_parts;

#define GH_GLTF_DRACO "KHR_draco_mesh_compression"
#define GH_GLTF_MESHOPT "EXT_meshopt_compression"
#define GH_GLTF_WEBP "EXT_texture_webp"

/* An accessor whose numbers are in a primitive's Draco mesh. */
typedef struct {
    gh_node primitive;   /* its value is NULL for any other accessor */
    const uint8_t *data; /* NULL until they are unpacked, to four bytes each */
    size_t count;
    int type;
} gh_gltf_packed;

typedef struct {
    gh_assets *assets;
    const gh_model_options *options;
    gh_model_file *file;
    gh_document document;
    gh_arena scratch;
    gh_node root;
    gh_bytes binary; /* a GLB's second chunk */
    /* By their indices in the file. The last material is for primitives without one. */
    gh_bytes *buffers, *unpacked_views;
    gh_gltf_packed *packed; /* by accessor */
    gh_gltf_material *materials;
    gh_gltf_parts *meshes;
    gh_gltf_node *nodes;
    size_t node_count;
    double candelas_per_unit;      /* 0 until a light needs it */
    GH_LIST(uint32_t) renumbering; /* all 0 between primitives */
} gh_gltf;

static inline bool gh_gltf_failed(const gh_gltf *self)
{
    return self->document.failed || self->scratch.exhausted || self->assets->arena->exhausted;
}

/* Set the assets, the options and the file's path first, and close it even if this fails. */
bool gh_gltf_open(gh_gltf *self, gh_error *err);

/* Whether nothing has failed. A lack of memory shows in the assets' arena, and may have left the error unset. */
bool gh_gltf_close(gh_gltf *self);

/* The object that an index names in a list. Its value is NULL when the index is absent or wrong. */
gh_node gh_gltf_item_of(gh_node list, gh_node index);

/* The same for a list at the top of the file. */
gh_node gh_gltf_item(gh_gltf *self, const char *list, gh_node index);

gh_node gh_gltf_extension(gh_node holder, const char *name);

/* Kept with the model. Without a name, it is `kind` and the index, or empty for NULL. */
const char *gh_gltf_name(gh_gltf *self, gh_node item, const char *kind);

/* A count or an offset; 0 when it is absent. */
static inline size_t gh_gltf_size(gh_node node)
{
    return (size_t)gh_read_whole(node, 0, 0, UINT32_MAX);
}

/* Both are empty after a failure. An image's bytes, if it has them, are in `scratch`. */
gh_bytes gh_gltf_view(gh_gltf *self, gh_node view);
gh_image_source gh_gltf_image(gh_gltf *self, gh_arena *scratch, gh_node image);

/* The bytes of a view with the meshopt extension, from those that the extension names. Empty after a failure. */
gh_bytes gh_gltf_unpack_meshopt(gh_gltf *self, gh_node extension, gh_bytes packed);

/* Notes in `packed` which accessors have their data in a Draco mesh. */
void gh_gltf_find_draco(gh_gltf *self);
/* Decodes the data of all such accessors of one primitive. */
void gh_gltf_unpack_draco(gh_gltf *self, gh_node primitive);

typedef struct {
    gh_node json;
    size_t count, width; /* elements, and numbers in each; 0 when it is absent or wrong */
    int type;
    bool normalized;
    const uint8_t *data; /* NULL for zeros */
    size_t stride;
    size_t sparse_count;
    int sparse_type;
    const uint8_t *sparse_indices, *sparse_values;
} gh_gltf_accessor;

/* Every element of the result is within its buffer, and has from `narrowest` to `widest` numbers. */
gh_gltf_accessor gh_gltf_accessor_at(gh_gltf *self, gh_node index, size_t narrowest, size_t widest);

/* Fills the first `width` numbers. One that is not finite is an error. */
void gh_gltf_element(const gh_gltf_accessor *accessor, size_t element, double *out);
vec3s gh_gltf_vector(const gh_gltf_accessor *accessor, size_t element);

/* It fills in the recipe's image and sampler. NULL when there is no image that we read. Unless the texture is
 * `needed`, one that cannot be read is only a warning. */
const gh_texture *gh_gltf_texture(gh_gltf *self, gh_node index, gh_texture_recipe recipe, bool needed);

/* NULL after a failure. */
const gh_gltf_material *gh_gltf_material_at(gh_gltf *self, gh_node index);

typedef struct {
    GH_LIST(double) weights; /* of the morph targets */
    GH_LIST(mat4s) joints;   /* empty without a skin */
} gh_gltf_pose;

/* Adds its parts to the model, or else the bounds of its points and lines to `undrawn`. */
void gh_gltf_add_primitive(gh_gltf *self, gh_node json, const gh_gltf_pose *pose, const gh_gltf_node *node,
                           gh_box *undrawn);

/* From the counts alone, so that a file past the limit is refused before anything is built. */
double gh_gltf_count_triangles(gh_gltf *self, gh_node mesh);

/* The node's mesh, morphed and skinned. A skinned one is in the file's space, and *skinned says so. */
gh_gltf_parts gh_gltf_parts_of(gh_gltf *self, const gh_gltf_node *node, bool *skinned);

/* Lists the animations, and sets the nodes as the chosen one has them. */
void gh_gltf_animate(gh_gltf *self);

/* Poses the nodes, and adds those of the default scene to the model. */
void gh_gltf_add_scene(gh_gltf *self);

/* Adds the node's camera and light, if it has them. */
void gh_gltf_add_fittings(gh_gltf *self, const gh_gltf_node *node, const mat4s *transform);

#endif
