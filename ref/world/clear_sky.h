/* The light of a cloudless sky at one instant, from the sun, the moon and the night's own glow. */
#ifndef GH_WORLD_CLEAR_SKY_H
#define GH_WORLD_CLEAR_SKY_H

#include "ref/world/atmosphere.h"
#include "ref/world/ephemeris.h"

/* Every result is in proportion to the three lights, so scaling those exposes the sky. */
typedef struct {
    const gh_atmosphere *atmosphere;
    gh_heavens heavens;
    vec3s sunlight, moonlight; /* the illuminance above the atmosphere */
    vec3s airglow;             /* the luminance of a moonless night's zenith */
} gh_clear_sky;

/* In lux and cd/m². */
gh_clear_sky gh_clear_sky_of(const gh_atmosphere *atmosphere, gh_heavens heavens);

/* The illuminance square on to a body, at a height in km. */
vec3s gh_sunlight_at(const gh_clear_sky *sky, double height);
vec3s gh_moonlight_at(const gh_clear_sky *sky, double height);

/* The illuminance that the sky alone gives level ground. */
vec3s gh_skylight(const gh_clear_sky *sky);

/* All of the sky at one pitch. Making a row costs about as much as reading it a hundred times. */
typedef struct {
    const gh_clear_sky *sky;
    gh_sky_ring by_sun, by_moon;
    bool has_sun, has_moon;
    vec3s even; /* the part that is the same all round */
} gh_sky_row;

/* Below the horizon, it is the ground. */
gh_sky_row gh_sky_row_at(const gh_clear_sky *sky, double pitch);

/* This leaves out the discs of the sun and the moon. */
vec3s gh_row_luminance(const gh_sky_row *row, double heading);

/* In steradians. */
static inline double gh_solid_angle(const gh_body *body)
{
    double radians = body->radius * (GH_PI / 180);
    return GH_PI * radians * radians;
}

/* In any direction, with each disc at its mean luminance. */
vec3s gh_sky_luminance(const gh_clear_sky *sky, double heading, double pitch);

#endif
