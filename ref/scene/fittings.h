/* Finds the lights of lamps and vehicles from their shapes. Each gh_fit function takes the objects from `first` on. */
#ifndef GH_SCENE_FITTINGS_H
#define GH_SCENE_FITTINGS_H

#include "ref/scene/loader.h"

/* Warm white, in the working space. */
vec3s gh_usual_lamp_color(const gh_loader *loader);

/* The housing of a lamp whose objects have these bounds: all of them for a post, but not for a house with a lantern. */
gh_box gh_lamp_housing(gh_box objects, vec3s head);

/* A lamp for each cluster of glowing faces. False when there are none. */
bool gh_fit_bulbs(gh_loader *loader, size_t first, vec3s color);

/* One lamp at the top, or at the end of an arm. */
void gh_fit_lamp(gh_loader *loader, size_t first, vec3s color);

/* Its nose is where its headlights are, or else along whichever of these axes it is longest, `front` by choice. The
 * first object's placement becomes the vehicle's. */
void gh_fit_vehicle(gh_loader *loader, size_t first, vec3s front, gh_vehicle vehicle);

/* Above the bottom of a body, when nothing shows where they are. */
double gh_usual_lamp_height(gh_box body);

#endif
