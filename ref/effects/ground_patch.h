/* The ground that a decal lies on. It is cut from the scene's own triangles, so it follows every slope and kerb. */
#ifndef GH_EFFECTS_GROUND_PATCH_H
#define GH_EFFECTS_GROUND_PATCH_H

#include "raster/mesh.h"
#include "ref/scene/bvh.h"

/* A box that stands upright. */
typedef struct {
    vec3s centre, forward; /* forward is a level unit vector, towards the sprite's top */
    double half_width, half_length;
    double lowest, highest; /* ground outside these heights is left out */
    bool occluded;          /* ground that cannot see the source is left out too */
    vec3s source;
    gh_box housing; /* triangles that lie wholly in it hide nothing */
} gh_patch_area;

gh_box gh_patch_bounds(const gh_patch_area *area);

/* The mesh has the sprite's UVs, and the ground's albedo for its colours. It is not yet finished. */
gh_mesh gh_cut_ground(gh_arena *arena, const gh_bvh *bvh, const gh_patch_area *area);

#endif
