/* What the readers of a scene file's parts share. Errors stick to the document, and a lack of memory to the arena. */
#ifndef GH_SCENE_LOADER_H
#define GH_SCENE_LOADER_H

#include "base/json.h"
#include "base/names.h"
#include "ref/import/target.h"
#include "ref/scene/roles.h"
#include "ref/scene/scene.h"

/* A scene's object, which may have made many of ours. */
typedef struct {
    gh_node node;
    size_t end; /* past the last of them */
} gh_origin;

typedef struct {
    gh_scene *scene;
    gh_arena *arena;  /* the scene's */
    gh_arena scratch; /* lasts until the scene is loaded */
    gh_assets assets;
    gh_node root;             /* of the file that was asked for */
    GH_LIST(gh_node) sources; /* the roots of all files, each after those that it includes */
    bool linear;
    bool has_origin; /* the scene's origin is settled */
    bool lone_model; /* there is no scene file */
    gh_role_patterns roles;
    json_t *materials, *models, *noted; /* tables */
    gh_material *plain_material;
    const gh_mesh *unit_box;
    GH_LIST(gh_origin) origins;
    GH_LIST(gh_camera) model_cameras;
    gh_box subject; /* of the overview, if the scene has one */
    size_t triangles;
    double particles;
} gh_loader;

static inline bool gh_loader_failed(const gh_loader *loader)
{
    return loader->root.document->failed || loader->arena->exhausted || loader->scratch.exhausted;
}

/* Fills a zeroed scene from its file. `err` is not NULL. */
bool gh_read_scene(gh_scene *scene, const char *path, gh_shading shading, gh_error *err);

/* Follows the root's includes. */
void gh_open_sources(gh_loader *loader);
void gh_close_sources(gh_document *first);

/* A top-level value, from the last file that has it. */
gh_node gh_top(const gh_loader *loader, const char *key);

static inline double gh_read_any(gh_node node, double fallback)
{
    return gh_read_number(node, fallback, -FLT_MAX, FLT_MAX);
}

static inline double gh_read_share(gh_node node, double fallback)
{
    return gh_read_number(node, fallback, 0, 1);
}

/* A strength, with a bound that keeps products of them finite. */
static inline double gh_read_amount(gh_node node, double fallback)
{
    return gh_read_number(node, fallback, 0, 1e9);
}

double gh_read_positive(gh_node node, double fallback);
vec3s gh_read_vector_within(gh_node node, vec3s fallback, double lowest, double highest);

static inline vec3s gh_read_vector(gh_node node, vec3s fallback)
{
    return gh_read_vector_within(node, fallback, -FLT_MAX, FLT_MAX);
}

/* Sets the scene's origin from its cameras or, without any, from its first object. It comes before any place. */
void gh_choose_origin(gh_loader *loader);

/* A position in the world. The result and the fallback are measured from the scene's origin. */
vec3s gh_read_place(const gh_scene *scene, gh_node node, vec3s fallback);

/* Where (0, 0, 0) of the map is. */
static inline vec3s gh_map_origin(const gh_scene *scene)
{
    return gh_vec3(0 - scene->origin[0], 0 - scene->origin[1], 0 - scene->origin[2]);
}

/* Where an object puts its model's own origin. */
vec3s gh_place_far_model(gh_loader *loader, gh_node object, const mat4s *placement, const double model_origin[3]);

/* The result and the fallback are in the working space. */
vec3s gh_read_color(const gh_loader *loader, gh_node node, vec3s fallback);

double gh_read_time(gh_node node, double fallback);
/* No weather when the node is absent. */
void gh_read_weather_choice(gh_node node, gh_weather_choice *choice);
/* Fails with this message at the first of these keys that the node has. */
void gh_refuse_keys(gh_node node, const char *const *keys, const char *message);

/* A copy that is kept in the scene. NULL for NULL, or when out of memory. */
const char *gh_kept_text(gh_loader *loader, const char *text);

/* One name, or a list of them. They are kept in the scene. */
gh_name_list gh_read_names(gh_loader *loader, gh_node node);

/* The node's "name" or, without one, its place in the file; kept in the scene. */
const char *gh_read_name(gh_loader *loader, gh_node node, const char *list_name);

/* NULL when the node is absent or wrong. It lives as long as the document. */
const char *gh_read_path(gh_node node);

void gh_read_materials(gh_loader *loader, gh_node materials);

/* By name, or written in place. NULL when the node is absent. */
const gh_material *gh_read_material(gh_loader *loader, gh_node node);

/* Whether the holder's "up" says that its mesh file already has our axes. */
static inline bool gh_read_z_up(gh_node holder)
{
    return gh_read_choice(gh_member(holder, "up"), GH_NAMES("y", "z"), 0);
}

/* Reads the keys "mesh", "up", "material" and "materials". A file's nodes are all put into the model's space. */
gh_model gh_read_model(gh_loader *loader, gh_node mesh_holder, gh_node material_holder);

/* These keep within the limits, and fail at the node. A NULL material is the plain one. */
void gh_add_piece(gh_loader *loader, gh_node node, const gh_mesh *mesh, const gh_material *material);
bool gh_add_object(gh_loader *loader, gh_node node, gh_object object);
void gh_add_light(gh_loader *loader, gh_node node, gh_light light);

/* The parameters, weathers and climates come before the sky. The areas and the default settings come after it. */
void gh_read_world_parameters(gh_loader *loader);
void gh_read_sky(gh_loader *loader, gh_node sky);
void gh_read_areas(gh_loader *loader, gh_node areas);
void gh_read_world_defaults(gh_loader *loader, gh_node node);

/* The keys "rig" and "slots". They come before the default settings, which may name a stage. */
void gh_read_slots(gh_loader *loader);

/* Applies the world's settings that the node has. Any other key must be among `others`. */
void gh_read_moment(gh_node node, const char *const *others, const gh_world *world, gh_arena *arena, gh_moment *moment);

void gh_read_objects(gh_loader *loader, gh_node objects);
/* An object's "vehicle". It has no beams when it is dark, and no wheel tracks when the node is absent. */
gh_vehicle gh_read_vehicle(gh_node node);
void gh_read_lights(gh_loader *loader, gh_node lights);
gh_light gh_read_light(gh_loader *loader, gh_node node);
gh_emitter gh_read_emitter(gh_loader *loader, gh_node node);
void gh_read_emitters(gh_loader *loader, gh_node list, gh_emitter_list *out);
void gh_read_cameras(gh_loader *loader);
void gh_read_shots(gh_loader *loader, gh_node shots);

/* Changes the settings that the node has. */
void gh_read_shot_settings(gh_node node, gh_arena *arena, gh_shot *shot);

/* The bounds of all objects, or a small box if those are empty or not finite. */
gh_box gh_usable_bounds(const gh_scene *scene);

/* The bounds of what is worth looking at, which leaves out a wide ground. */
gh_box gh_subject_bounds(const gh_scene *scene);

gh_camera gh_overview_camera(gh_box subject);

/* Adds ground and shadows, and suits the fog and the night lights to the model's size. */
void gh_set_up_lone_model(gh_loader *loader);

/* Fills the scene's windows, once its objects are in. */
void gh_find_windows(gh_loader *loader);

#endif
