/* A frame as the public API shows it: flat lists, with meshes and textures numbered in the order of their first use. */
#ifndef GH_FRAME_DESCRIPTION_H
#define GH_FRAME_DESCRIPTION_H

#include "ref/frame/frame.h"

struct gh_description {
    gh_frame_info info;
    gh_weathering_info weathering;
    gh_pass_info passes[GH_PASSES];
    GH_LIST(const char *) features;
    GH_LIST(gh_light_info) lights;
    GH_LIST(gh_shadow_info) shadows;
    GH_LIST(gh_shadow_map_info) shadow_maps;
    GH_LIST(gh_draw_info) draws;
    GH_LIST(gh_instance_info) instances;
    GH_LIST(gh_mesh_info) meshes;
    GH_LIST(gh_texture_info) textures;
    GH_LIST(const gh_texture *) texture_sources;
};

/* All that gh_frame_feature can give. */
#define GH_FRAME_FEATURES                                                                                        \
    "multisampling", "linear_light", "point_lights", "cutoff", "emission_texture", "height_fog", "stage_lights", \
        "shadows", "shadow_catcher", "weathering", "exact_shelter"

extern const char *const gh_pass_names[GH_PASSES + 1];

/* Describes a frame and moves it into its own arena, as the public API hands it out. It takes the frame over, and frees
 * it if this fails. */
gh_frame *gh_frame_publish(gh_frame *frame, gh_error *err);

#endif
