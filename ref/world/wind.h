#ifndef GH_WORLD_WIND_H
#define GH_WORLD_WIND_H

#include "base/linear.h"
#include "ref/world/parameters.h"

#include <stdint.h>

/* The wind at an instant: the mean, with smooth, seeded gusts in its speed and its direction. */
vec3s gh_gusting(const gh_world_parameters *parameters, vec3s mean, uint32_t seed, double seconds);

#endif
