/* Giving a light's shadow its maps. */
#ifndef GH_FRAME_SHADOW_AIM_H
#define GH_FRAME_SHADOW_AIM_H

#include "ref/frame/frame.h"

typedef struct {
    gh_arena *arena;
    gh_frame *frame; /* with its eye and its opaque draws */
    int size;        /* the texels of a map along a side, before it is cut down to its casters */
    double distance; /* from the eye, out to which a distant light's maps reach */
    double blend;    /* the share of each cascade's depth over which it fades */
    float near;      /* nothing casts within this distance of a point light; 0 = 0.1 */
} gh_shadow_aim;

/* Each adds a shadow like `like` to the frame, and returns its number, or 0 if nothing casts it. */
size_t gh_aim_distant_shadow(const gh_shadow_aim *aim, vec3s to_light, gh_shadow like);
size_t gh_aim_point_shadow(const gh_shadow_aim *aim, const gh_light *light, gh_shadow like);

/* Adds it as it is, and returns its number; 0 when out of memory. */
size_t gh_frame_add_shadow(gh_arena *arena, gh_frame *frame, const gh_shadow *shadow);

/* Gives maps to every light of a finished frame whose shadow has none, or is GH_OWN_SHADOW. */
bool gh_aim_own_shadows(gh_frame *frame, gh_error *err);

#endif
