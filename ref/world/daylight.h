/* A physical sky as a camera sees it: its exposure, and the lights and the fog that it gives a frame. */
#ifndef GH_WORLD_DAYLIGHT_H
#define GH_WORLD_DAYLIGHT_H

#include "ref/world/clear_sky.h"
#include "ref/world/moment.h"
#include "ref/world/weather.h"

/* The sun, the moon and the stars at a time of one of the clock's days. */
gh_heavens gh_heavens_on(const gh_moment *moment, uint32_t day, double time);

/* From 0 by day to 1 at night. Lights come on a little ahead of the dark. */
double gh_darkness_under(const gh_heavens *heavens);
double gh_night_lights_under(const gh_heavens *heavens);

typedef struct {
    gh_clear_sky sky; /* exposed, so its luminances are the frame's values; it has no atmosphere under authored skies */
    double exposure;  /* the frame's value of 1 cd/m² */
    /* These have the units of a frame's lights, and are those of clear weather. */
    vec3s skylight; /* on a surface that faces up */
    vec3s glow;     /* how much more the sky gives a wall that faces the sun than one that faces away */
} gh_daylight;

/* `cloud` is the weather's, and sways only the exposure. */
gh_daylight gh_daylight_of(const gh_atmosphere *atmosphere, gh_heavens heavens, double cloud);

/* A colour of the sky with its highlights compressed, so that the glow around the sun keeps its hue. */
vec3s gh_rolled_off(vec3s color);

/* The ambient light is this share of the skylight. The rest comes from above. */
#define GH_AMBIENT_SHARE 0.7

/* The sun, the ambient light, the fog and the moon, with the weather's changes. `facing` may be NaN. */
gh_lighting gh_daylight_lighting(const gh_daylight *daylight, const gh_weather *weather, double distance_scale,
                                 double facing, gh_distant_light *moon);

/* The brighter of the sun and the moon, at a height in km. */
gh_distant_light gh_light_aloft(const gh_daylight *daylight, double height);

#endif
