/* A frame as the public API shows it: flat lists, with meshes and textures numbered in the order of their first use. */
#ifndef GH_FRAME_DESCRIPTION_H
#define GH_FRAME_DESCRIPTION_H

#include "ref/frame/frame.h"

typedef struct {
    const void *resource;
    size_t number;
} gh_numbered;

/* A hash table with open addressing, which is never more than half full. */
typedef struct {
    gh_numbered *slots;
    size_t count;
} gh_numbering;

/* The resource's slot, or the empty one where it would go. */
static inline gh_numbered *gh_slot_for(gh_numbering table, const void *resource)
{
    size_t at = (size_t)((uint64_t)(uintptr_t)resource * 0x9e3779b97f4a7c15u >> 32) % table.count;
    while (table.slots[at].resource && table.slots[at].resource != resource)
        at = (at + 1) % table.count;
    return &table.slots[at];
}

struct gh_description {
    gh_frame_info info;
    gh_weathering_info weathering;
    gh_cube_info cubes[2]; /* by gh_cube_use; a size of 0 is none */
    gh_pass_info passes[GH_PASSES];
    GH_LIST(const char *) features;
    int format; /* the oldest of an export that can hold the frame */
    GH_LIST(gh_light_info) lights;
    GH_LIST(gh_shadow_info) shadows;
    GH_LIST(gh_shadow_map_info) shadow_maps;
    GH_LIST(gh_draw_info) draws;
    GH_LIST(gh_instance_info) instances;
    GH_LIST(gh_mesh_info) meshes;
    GH_LIST(gh_texture_info) textures;
    GH_LIST(const gh_texture *) texture_sources;
    gh_numbering numbering; /* of meshes and textures */
};

/* Whether gh_frame_feature can give this name. */
bool gh_is_frame_feature(const char *name);

/* Fills in the features, and the format that an export needs. */
void gh_list_features(gh_arena *arena, const gh_frame *frame, gh_description *out);

extern const char *const gh_pass_names[GH_PASSES + 1];

/* Describes a frame and moves it into its own arena, as the public API hands it out. It takes the frame over, and frees
 * it if this fails. */
gh_frame *gh_frame_publish(gh_frame *frame, gh_error *err);

#endif
