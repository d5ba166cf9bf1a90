/* Where the rest of the frame's builders call on the weather's effects. Each does nothing when its effect is off. */
#ifndef GH_EFFECTS_WEATHER_HOOKS_H
#define GH_EFFECTS_WEATHER_HOOKS_H

#include "ref/effects/accumulation/accumulation.h"
#include "ref/effects/composer.h"

static inline bool gh_has_effect(const gh_composer *composer, gh_effect effect)
{
    return composer->effects & effect;
}

/* This comes before every layer. It replays the history, into `spare` unless the shot carries the result, and sets the
 * scene in motion. False when out of memory. */
bool gh_begin_weather(gh_composer *composer, gh_accumulation *spare);

void gh_build_cloud_layer(gh_composer *composer);

/* With the opaque objects. */
void gh_build_lying_snow(gh_composer *composer);

/* After all the scene's objects and lights, in this order: which draws take water and snow; which lights show in the
 * air; the maps and the drips; and the volume of fog. */
void gh_expose_surfaces(gh_composer *composer);
void gh_finish_air_lights(gh_composer *composer);
void gh_mark_surfaces(gh_composer *composer);
void gh_build_air(gh_composer *composer);

/* The wind that carries an emitter's particles, and whether one of them is under cover. */
vec3s gh_wind_on(const gh_composer *composer, const gh_emitter *emitter);
bool gh_is_sheltered(const gh_composer *composer, vec3s point);

/* How much higher a decal must lie to clear the level snow. */
float gh_snow_overhead(const gh_composer *composer);

/* The snow's albedo under a decal. Its alpha is how far the snow hides the ground's own. */
vec4s gh_snow_over_decals(const gh_composer *composer);

void gh_add_lamp_to_air(gh_composer *composer, const gh_lamp *lamp);
void gh_add_beam_to_air(gh_composer *composer, vec3s position, vec3s direction, vec3s color, bool headlight);

/* Brightens the quads that are near lights. `daylight` is the colour that they are drawn in. */
void gh_light_drops(const gh_composer *composer, gh_mesh *mesh, vec3s daylight);

#endif
