/* The model files of a scene, each read once, with what their names say. */
#ifndef GH_SCENE_MODEL_CACHE_H
#define GH_SCENE_MODEL_CACHE_H

#include "ref/import/model/model.h"
#include "ref/scene/loader.h"

/* How a material is worn: one of the roles up to asphalt, or one of these. */
enum { GH_AS_SWITCHED_OFF = GH_ROLE_ASPHALT + 1, GH_AS_IT_IS, GH_GUISES };

typedef struct {
    gh_model_file file;
    const char *name; /* the file's, without its extension */
    gh_role_set own_roles, *material_roles, *node_roles;
    const gh_material *(*guises)[GH_GUISES]; /* by material; made when first wanted */
    const gh_mesh **mirrored;                /* by part; likewise */
    bool placed;
} gh_cached_model;

/* A plain OBJ has its nose along +Y and its lamp at the middle of its top. */
static inline bool gh_has_fittings_to_find(const gh_cached_model *model)
{
    return model->file.is_gltf || model->file.names_materials;
}

gh_cached_model *gh_open_model(gh_loader *loader, const char *path, const gh_model_options *options, gh_error *err);

/* By its name or its index. */
void gh_read_animation(gh_node node, gh_model_options *options);
/* The file that the holder's "mesh" names, by its "up" and "pose". NULL after a failure. */
gh_cached_model *gh_read_model_file(gh_loader *loader, gh_node holder, gh_model_options options);

/* The materials that a scene puts in place of a model's own. */
typedef struct {
    const gh_material *overall;
    const gh_material **by_material; /* NULL when it swaps none by name */
    gh_node at;                      /* for errors */
} gh_overrides;

/* Reads the holder's "materials". */
gh_overrides gh_read_overrides(gh_loader *loader, gh_node holder, const gh_cached_model *model,
                               const gh_material *overall);

/* NULL where the file's own stands. */
const gh_material *gh_override_of(gh_loader *loader, const gh_overrides *overrides, const gh_cached_model *model,
                                  size_t material);

const gh_material *gh_material_in_guise(gh_loader *loader, gh_cached_model *model, size_t material, int guise);

/* With X negated, and still facing outwards. */
const gh_mesh *gh_mirrored_part(gh_loader *loader, gh_cached_model *model, size_t part);

/* Keeps, for `info`, that a name was taken to have a role. */
void gh_note_role(gh_loader *loader, gh_role role, const char *name);

/* Adds the objects, lamps, vehicles, lights and cameras of a model. `node` is the scene's object, which may be absent.
 */
void gh_place_model(gh_loader *loader, gh_node node, gh_cached_model *model, const gh_overrides *overrides,
                    const gh_object *base);

#endif
