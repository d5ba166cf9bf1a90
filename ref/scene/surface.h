/* How triangles are shaded and blended. Colours are in the scene's working space. */
#ifndef GH_SCENE_SURFACE_H
#define GH_SCENE_SURFACE_H

#include "raster/texture.h"

typedef enum { GH_BLEND_OPAQUE, GH_BLEND_ALPHA, GH_BLEND_ADD } gh_blend;

typedef struct {
    vec3s color;
    float opacity;
    const gh_texture *texture; /* may be NULL */
    vec2s uv_offset;
    vec3s emission;                     /* times its texture, added to the lit colour */
    const gh_texture *emission_texture; /* at the same UVs; without it, `texture` serves, if there is one */
    float cutoff;                       /* an opaque surface has holes where its alpha is below this */
    float gloss;
    float ceiling; /* the most that a channel of the lit colour can be */
    gh_blend blend;
    bool unlit, double_sided;
    bool actor; /* also receives the lights that are for actors alone */
} gh_surface;

static inline gh_surface gh_plain_surface(void)
{
    return (gh_surface){.color = {{1, 1, 1}}, .opacity = 1, .ceiling = FLT_MAX};
}

#endif
