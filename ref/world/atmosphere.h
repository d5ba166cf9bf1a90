/* The light in a planet's air: scattering by molecules and aerosols, absorption by ozone, and a matt ground.
 * docs/sky.md has the method. Light is linear sRGB, for each lux that falls on the top of the atmosphere. */
#ifndef GH_WORLD_ATMOSPHERE_H
#define GH_WORLD_ATMOSPHERE_H

#include "base/arena.h"
#include "base/linear.h"

typedef struct {
    double air;           /* the amount of it, where the Earth's is 1 */
    double aerosol_depth; /* optical depth straight up, at 550 nm */
    double ozone;         /* in Dobson units */
    double ground_albedo;
} gh_atmosphere_desc;

extern const gh_atmosphere_desc gh_earth_atmosphere;

/* Its tables hold for every place of the sun, and never change. */
typedef struct gh_atmosphere gh_atmosphere;

/* NULL when out of memory. */
const gh_atmosphere *gh_atmosphere_create(gh_arena *arena, gh_atmosphere_desc desc);

/* How many degrees the horizon lies below level, from a height in km. */
double gh_horizon_dip(double height);

/* Pitches are given by their sines. This is the share of a body's light that reaches a height, in km. */
vec3s gh_direct_light(const gh_atmosphere *atmosphere, double height, double sine);

/* The illuminance that the sky alone gives level ground. */
vec3s gh_sky_illuminance(const gh_atmosphere *atmosphere, double sine);

double gh_ground_albedo(const gh_atmosphere *atmosphere);

/* For each metre at the ground, at 550 nm. */
double gh_ground_extinction(const gh_atmosphere *atmosphere);

enum { GH_RING_NODES = 9 };

/* The sky at one pitch, from below the light round to opposite it. The phase functions are left out of the light that
 * was scattered once, so that all three parts are smooth. Each is kept as its fourth root. */
typedef struct {
    double level, upright; /* the cosine of the angle to the light is level * cos(azimuth) + upright */
    vec4s parts[GH_RING_NODES][3];
} gh_sky_ring;

gh_sky_ring gh_sky_ring_at(const gh_atmosphere *atmosphere, double view_sine, double light_sine);

/* An angle from the light's heading. */
typedef struct {
    double degrees, cosine;
} gh_azimuth;

gh_azimuth gh_azimuth_of(double degrees);

vec3s gh_ring_luminance(const gh_sky_ring *ring, gh_azimuth azimuth);

#endif
