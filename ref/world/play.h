/* What the weather does to play. Its inputs are whole 64ths, so that a server and its clients agree to the bit. */
#ifndef GH_WORLD_PLAY_H
#define GH_WORLD_PLAY_H

#include "base/linear.h"
#include "ref/world/parameters.h"

#include <stdint.h>

enum { GH_PLAY_RAIN, GH_PLAY_SNOW, GH_PLAY_FOG, GH_PLAY_WETNESS, GH_PLAY_SNOW_COVER, GH_PLAY_DARKNESS, GH_PLAY_INPUTS };

typedef struct {
    uint32_t steps[GH_PLAY_INPUTS]; /* from 0 to 64 */
    uint32_t hash;
    double road_grip, loose_grip, road_traction, loose_traction, hearing, crowd, traffic_speed, fire_duration;
} gh_play;

gh_play gh_play_from(const gh_world_parameters *parameters, const double inputs[GH_PLAY_INPUTS], double minutes);

/* `lamp_light` is from 0 to 1. */
double gh_sight(const gh_world_parameters *parameters, const gh_play *play, double lamp_light);

/* Whole within half of the lamp's reach on the ground plan, and nothing beyond all of it or above the head. */
double gh_lamp_light(const gh_world_parameters *parameters, vec3s head, vec3s position);

#endif
