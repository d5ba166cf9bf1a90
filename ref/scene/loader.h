/* What the readers of a scene file's parts share. Errors stick to the document, and a lack of memory to the arena. */
#ifndef GH_SCENE_LOADER_H
#define GH_SCENE_LOADER_H

#include "base/json.h"
#include "base/names.h"
#include "ref/scene/scene.h"

typedef struct {
    gh_scene *scene;
    gh_arena *arena; /* the scene's */
    bool linear;
    /* Hash tables from a name to a pointer. */
    json_t *materials, *textures, *mesh_files;
    const gh_material *plain_material;
    const gh_mesh *unit_box;
} gh_loader;

void *gh_table_find(const json_t *table, const char *key);
void gh_table_add(gh_loader *loader, json_t *table, const char *key, const void *pointer);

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
vec3s gh_read_vector(gh_node node, vec3s fallback);

/* The result and the fallback are in the working space. */
vec3s gh_read_color(const gh_loader *loader, gh_node node, vec3s fallback);

double gh_read_time(gh_node node, double fallback);

/* The node's "name" or, without one, its place in the file; kept in the scene. */
const char *gh_read_name(gh_loader *loader, gh_node node, const char *list_name);

/* NULL when the node is absent or wrong. It lives as long as the document. */
const char *gh_read_path(gh_node node);

void gh_read_materials(gh_loader *loader, gh_node materials);

/* By name, or written in place. NULL when the node is absent. */
const gh_material *gh_read_material(gh_loader *loader, gh_node node);

/* Reads the keys "mesh", "up", "material" and "materials". */
gh_model gh_read_model(gh_loader *loader, gh_node mesh_holder, gh_node material_holder);

/* The figures, weathers and climates come before the sky, and the default settings after it. */
void gh_read_world_figures(gh_loader *loader, gh_node root);
void gh_read_sky(gh_loader *loader, gh_node sky);
void gh_read_world_defaults(gh_loader *loader, gh_node root);

/* Checks that the node has only the world's settings and `others`, and applies the first kind. */
void gh_read_moment(gh_node node, const char *const *others, const gh_world *world, gh_arena *arena, gh_moment *moment);

void gh_read_objects(gh_loader *loader, gh_node objects);
void gh_read_lights(gh_loader *loader, gh_node lights);
gh_emitter gh_read_emitter(gh_loader *loader, gh_node node);
void gh_read_target(gh_node holder, gh_target *target);
void gh_read_cameras(gh_loader *loader, gh_node root);
void gh_read_shots(gh_loader *loader, gh_node shots);

/* Changes the settings that the node has. */
void gh_read_shot_settings(gh_node node, gh_arena *arena, gh_shot *shot);

/* Fills the scene's solids and windows, once its objects are in. */
void gh_find_windows(gh_scene *scene, gh_node objects);

/* Fails on a name that none of those offered has. */
void gh_node_fail_unknown(gh_node node, const char *what, const gh_suggestion *suggestion);

#endif
