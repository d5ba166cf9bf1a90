/* A moon in any phase, as a mesh that shades a picture of the full moon. */
#ifndef GH_EFFECTS_MOON_H
#define GH_EFFECTS_MOON_H

#include "raster/mesh.h"

typedef struct {
    vec3s centre;    /* from the eye */
    vec3s right, up; /* from the picture's centre to its edges */
    double disc;     /* the share of the picture's width that the moon fills; the rest is its halo */
    vec3s to_sun;    /* a unit vector */
    vec4s unlit;     /* multiplies the colour and the alpha of the dark side */
} gh_moon;

/* The mesh has UVs and colours, and is not yet finished. */
gh_mesh gh_moon_mesh(gh_arena *arena, const gh_moon *moon);

/* Fills in where a flat mesh puts its texture. False if the mesh has no face with distinct UVs. */
bool gh_moon_from_card(const gh_mesh *card, const mat4s *transform, gh_moon *moon);

#endif
