/* The stages that wet a surface, coat it with snow, and look through a volume of fog. */
#ifndef GH_SHADE_KERNEL_WEATHERING_H
#define GH_SHADE_KERNEL_WEATHERING_H

#include "ref/frame/weathering.h"
#include "ref/shade/kernel/fragments.h"

/* The water on a fragment. */
typedef struct {
    real film, puddle, rivulet, snow;
    real slope[2];
} gh_water;

GH_INLINE bool gh_is_weathered(const gh_frame *frame, const gh_surface *surface)
{
    return frame->weathering && frame->weathering->maps[GH_MAP_PATTERN].texels && !glms_vec4_eq(surface->weathering, 0);
}

/* Before the light: darkens the albedo, whitens it, and finds the water. */
void STAGE(gh_weather_albedo)(gh_tile_work *work, gh_water *water);

/* After it. */
void STAGE(gh_reflect_in_water)(gh_tile_work *work, const gh_water *water);

/* For each fragment: how thick the fog on the way to it is against the usual, and the light that it scatters. */
void STAGE(gh_look_through_air)(const gh_tile_work *work, real *thickness, real3 *scattered);

#endif
