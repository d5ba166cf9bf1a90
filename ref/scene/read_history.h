/* Reading what a scene scripts over time. */
#ifndef GH_SCENE_READ_HISTORY_H
#define GH_SCENE_READ_HISTORY_H

#include "ref/scene/loader.h"

#define GH_LONGEST_HISTORY 36000.0 /* seconds */

/* The scene's "surfaces": the first before its objects, cameras and shots, and the second after them. */
void gh_read_history(gh_loader *loader, gh_node node);
void gh_finish_history(gh_loader *loader, gh_node node);

/* Its "effects" with those that they need, less its "without_effects" with those that need them. */
unsigned gh_read_effects(gh_node holder, unsigned fallback);

/* The "path", "gaits" and "sway" of a scene's object, which has made all of ours from `first` on. */
void gh_read_motion(gh_loader *loader, gh_node node, const mat4s *placement, size_t first);

/* NULL without "gaits". `to_mover` leads from the model's space to the mover's. */
const gh_skin *gh_read_skin(gh_loader *loader, gh_node node, const gh_mover *mover, mat4s to_mover);

gh_route gh_read_camera_route(gh_loader *loader, gh_node list, const gh_camera *camera);

/* Makes a mover that stays where it is of each actor from `first` on. */
void gh_add_standing_actors(gh_loader *loader, size_t first);

#endif
