/* What a rig needs to know of a scene's geometry. It is found once, as the scene is loaded. */
#ifndef GH_SCENE_STAGE_H
#define GH_SCENE_STAGE_H

#include "ref/scene/scene.h"

/* A name that ends in * stands for all that begin so. */
bool gh_material_is(const gh_material *material, const char *name);

bool gh_list_applies(const gh_stage_list *list, const gh_state *state);

/* Call this once the objects are in, and before the BVH is built. False if no piece has that material. */
bool gh_mark_walkable(gh_scene *scene, const char *material);

/* Whether a rig will ask where the ground is. */
bool gh_rigs_need_probes(const gh_world *world);

/* Call this once the objects are in. */
void gh_place_sun_probes(gh_scene *scene);

/* Whether the object alone keeps the sun from every probe, as the shell of a room does. */
bool gh_encloses(const gh_scene *scene, const gh_object *object, vec3s to_sun);

/* Adds the footprints of the actors among these objects, which came from one entry of the scene. */
void gh_add_footprints(gh_scene *scene, size_t first, size_t end);

/* For each material that some rig has as its post lights. */
void gh_find_lanterns(gh_scene *scene);

#endif
