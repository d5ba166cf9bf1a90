/* The light and the fog of one instant, which the world model works out and a frame holds. */
#ifndef GH_BASE_LIGHTING_H
#define GH_BASE_LIGHTING_H

#include "base/color.h"

#include <goldenhour/modes.h>

#define GH_FOG_MODE_NAMES "none", "linear", "exp", "exp2"

typedef struct {
    gh_fog_mode mode;
    double start, end, density;
    vec3s color;
} gh_fog;

/* It thickens below its level or, with a negative density, above it. */
typedef struct {
    float level, density;
} gh_height_fog;

/* Colours exclude brightness. */
typedef struct {
    double sun_heading, sun_pitch, sun_brightness, ambient_brightness;
    vec3s sun_color, ambient_color;
    gh_fog fog;
} gh_lighting;

#endif
