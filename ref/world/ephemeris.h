/* Where the sun, the moon and the stars stand for an observer on the Earth. */
#ifndef GH_WORLD_EPHEMERIS_H
#define GH_WORLD_EPHEMERIS_H

#include "base/linear.h"

/* In degrees north and east. */
typedef struct {
    double latitude, longitude;
} gh_site;

/* As it is seen, with refraction and parallax. */
typedef struct {
    double heading, pitch;
    double radius;      /* in degrees */
    double illuminance; /* in lux, above the atmosphere */
} gh_body;

typedef struct {
    gh_body sun, moon;
    double moon_lit;   /* the share of its disc */
    vec3s moon_to_sun; /* a unit vector */
    double solar_time; /* local mean time, as a fraction of the day */
    mat4s stars;       /* from the equator's axes, with X at the equinox and Z at the north pole, to the world's */
} gh_heavens;

/* `days` is the time since 2000-01-01T12:00Z. */
gh_heavens gh_heavens_at(double days, gh_site site);

/* The same, `later` days on, in a world whose season never changes. The moon still goes through its phases. */
gh_heavens gh_heavens_in_one_season(double days, double later, gh_site site);

#endif
