/* How triangles are shaded, blended and lit. Colours are in the scene's working space. */
#ifndef GH_MODEL_SURFACE_H
#define GH_MODEL_SURFACE_H

#include "raster/texture.h"

/* What water and snow make of a surface. */
typedef enum {
    GH_FINISH_HARD,
    GH_FINISH_LOOSE,
    GH_FINISH_SOFT,
    GH_FINISH_GLASS,
    GH_FINISH_WATER,
    GH_FINISH_NONE
} gh_finish;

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
    bool actor;     /* also receives the lights that are for actors alone */
    bool catcher;   /* though unlit, it darkens in shadows */
    unsigned casts; /* a bit for each gh_caster: the shadows that it throws, if it is opaque */
    gh_finish finish;
    vec4s weathering; /* how far it darkens, shines, holds puddles and holds snow; set in a frame */
} gh_surface;

static inline gh_surface gh_plain_surface(void)
{
    return (gh_surface){.color = {{1, 1, 1}}, .opacity = 1, .ceiling = FLT_MAX};
}

typedef enum { GH_GLASS_NONE, GH_GLASS_HOME, GH_GLASS_SHOP, GH_GLASS_DARK } gh_glass;

#define GH_GLASS_GLOSS 0.3

/* What a glowing part of a model is, which shows where its lamps are. */
typedef enum { GH_PART_NONE, GH_PART_BULB, GH_PART_HEAD, GH_PART_TAIL } gh_lamp_part;

typedef struct {
    const char *name; /* "" for one that has none */
    gh_surface surface;
    vec3s glow; /* emission that follows the night lights */
    gh_glass glass;
    gh_lamp_part lens;
    float luminosity; /* above 0, it takes the place of its sky object's */
    double scroll[2]; /* UV a second */
    double order;     /* added to its object's */
    float offset;     /* metres along its faces' normals */
} gh_material;

typedef struct {
    const char *name;
    vec3s position, color; /* the colour includes the energy */
    float range, falloff;
    vec3s direction;            /* of a spotlight; zero otherwise */
    float cos_outer, cos_inner; /* its cone fades in between these */
    bool actors_only, night_only;
    bool stage_only; /* leaves actors alone */
    size_t shadow;   /* in a frame: its number among the frame's shadows, from 1; 0 for none */
} gh_light;

/* Our gloss for a physical roughness from 0 to 1. */
static inline float gh_gloss_of(double roughness)
{
    return (float)(0.5 * (1 - roughness) * (1 - roughness) * (1 - roughness));
}

#endif
