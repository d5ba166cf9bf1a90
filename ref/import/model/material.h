/* A material as a file gives it: a surface, and what the scene's effects make of it. */
#ifndef GH_IMPORT_MODEL_MATERIAL_H
#define GH_IMPORT_MODEL_MATERIAL_H

#include "ref/frame/surface.h"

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

#endif
