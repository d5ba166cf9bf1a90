/* The keys of a light rig, which a scene's "rig" and each row of its "slots" may have. */
#ifndef GH_SCENE_READ_RIG_H
#define GH_SCENE_READ_RIG_H

#include "ref/scene/loader.h"

#define GH_RIG_KEYS                                                                                                   \
    "ambient_energy", "ambient_color", "sun_energy", "sun_color", "sun_origin", "sun_heading", "sun_pitch",           \
        "moon_energy", "moon_color", "moon_heading", "moon_pitch", "white", "fog_density", "fog_color", "fog_height", \
        "fog_height_density", "sun_shadows", "moon_shadows", "geometry_casts", "shells_cast", "shadow_size",          \
        "shadow_distance", "shadow_blend", "bake_mix", "lit_surfaces", "catcher", "post_lights", "lit_props"

/* Changes what the node names. The caller checks its keys. */
void gh_read_rig(gh_loader *loader, gh_node node, gh_rig *rig);

#endif
