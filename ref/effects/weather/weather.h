/* What the builders of the weather's marks on a frame share. */
#ifndef GH_EFFECTS_WEATHER_WEATHER_H
#define GH_EFFECTS_WEATHER_WEATHER_H

#include "ref/effects/accumulation/run_off.h"
#include "ref/effects/weather/hooks.h"
#include "ref/frame/weathering.h"

/* The frame's weathering, made when it is first asked for. NULL when out of memory. */
gh_weathering *gh_weathering_of(gh_composer *composer);

enum { GH_TILE_TEXELS = GH_TILE_SIZE * GH_TILE_SIZE };

/* Adds smooth noise that repeats, from -weight to weight, to a tile of GH_TILE_SIZE a side. */
void gh_add_noise(float *tile, int cells, uint32_t seed, float weight);

/* A copy of a square tile in which each value is followed by the one in the next row, and each row by its first pair
 * again. One load then has all four values that a look-up mixes. NULL when out of memory. */
const float *gh_pair_rows(gh_arena *arena, const float *tile, size_t side);

/* An 8-bit texture from rows of red, green, blue and alpha in the working space, each from 0 to 1. */
const gh_texture *gh_texture_of(gh_composer *composer, const vec4s *texels, int width, int height, gh_wrap wrap);

/* The share of a light's colour that reaches a point at this offset from the light. */
static inline float gh_air_light_gain(const gh_air_light *light, vec3s offset)
{
    float squared = glms_vec3_norm2(offset), window = 1 - squared / (light->range * light->range);
    if (!(window > 0))
        return 0;
    float cone = (glms_vec3_dot(offset, light->direction) / sqrtf(squared + 1e-6f) - light->cos_outer) /
                 (light->cos_inner - light->cos_outer);
    cone = cone < 0 ? 0 : cone > 1 ? 1 : cone * cone * (3 - 2 * cone);
    return window * window * (light->spill + (1 - light->spill) * cone) / (squared + 0.3f);
}

void gh_set_scene_in_motion(gh_composer *composer);

void gh_map_tiles(gh_composer *composer);
void gh_map_shelter(gh_composer *composer);
void gh_map_ground(gh_composer *composer, const gh_drainage *drainage);
void gh_place_mirrors(gh_composer *composer);
void gh_build_drips(gh_composer *composer, const gh_drainage *drainage);
void gh_build_splashes(gh_composer *composer);
void gh_build_deep_snow(gh_composer *composer);
void gh_build_snow_caps(gh_composer *composer);

/* Where a spout's water comes down, carried by the wind. */
vec3s gh_spout_landing(const gh_composer *composer, const gh_spout *spout);

static inline gh_surface gh_snow_surface(const gh_composer *composer)
{
    gh_surface surface = gh_plain_surface();
    surface.color = gh_working_color(gh_vec3(0.94, 0.955, 0.985), composer->frame->linear);
    surface.finish = GH_FINISH_NONE;
    surface.casts = composer->shadows;
    return surface;
}

#endif
