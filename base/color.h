/* A scene is lit in its working space: linear light, or else the values that a display is given. */
#ifndef GH_BASE_COLOR_H
#define GH_BASE_COLOR_H

#include "base/linear.h"

static inline double gh_luma(vec3s color)
{
    return glms_vec3_dot(color, gh_vec3(0.2126, 0.7152, 0.0722));
}

/* An sRGB colour in the working space. */
static inline vec3s gh_working_color(vec3s srgb, bool linear)
{
    return linear ? gh_vec3(gh_srgb_decode(srgb.x), gh_srgb_decode(srgb.y), gh_srgb_decode(srgb.z)) : srgb;
}

#endif
