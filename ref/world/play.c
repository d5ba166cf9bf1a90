#include "ref/world/play.h"

#include "base/hash.h"

enum { STEPS = 64 };

/* Exactly 1 where the input is 0. */
static double factor(const gh_play *play, int input, double at_full)
{
    return gh_mix(1, at_full, (double)play->steps[input] / STEPS);
}

static double grip(const gh_world_parameters *parameters, const gh_play *play, double soaked)
{
    return gh_mix(factor(play, GH_PLAY_WETNESS, soaked), parameters->grip_snow,
                  (double)play->steps[GH_PLAY_SNOW_COVER] / STEPS);
}

gh_play gh_play_from(const gh_world_parameters *parameters, const double inputs[GH_PLAY_INPUTS], double minutes)
{
    gh_play play = {.hash = gh_hash_with(0, (uint32_t)(int64_t)floor(minutes))};
    for (int i = 0; i < GH_PLAY_INPUTS; i++) {
        play.steps[i] = (uint32_t)(STEPS * gh_clamp(inputs[i], 0, 1) + 0.5);
        play.hash = gh_hash_with(play.hash, play.steps[i]);
    }
    play.road_grip = grip(parameters, &play, parameters->grip_wet);
    play.loose_grip = grip(parameters, &play, parameters->grip_mud);
    play.road_traction = gh_mix(1, play.road_grip, parameters->traction_loss);
    play.loose_traction = gh_mix(1, play.loose_grip, parameters->traction_loss);
    play.hearing = factor(&play, GH_PLAY_RAIN, parameters->hearing_downpour);
    play.crowd = factor(&play, GH_PLAY_RAIN, parameters->crowd_downpour);
    play.fire_duration = factor(&play, GH_PLAY_RAIN, parameters->fire_downpour);
    play.traffic_speed = factor(&play, GH_PLAY_WETNESS, parameters->traffic_wet);
    return play;
}

double gh_sight(const gh_world_parameters *parameters, const gh_play *play, double lamp_light)
{
    return factor(play, GH_PLAY_DARKNESS, gh_mix(parameters->sight_night, parameters->sight_lamp, lamp_light)) *
           factor(play, GH_PLAY_FOG, parameters->sight_fog) * factor(play, GH_PLAY_RAIN, parameters->sight_downpour);
}

double gh_lamp_light(const gh_world_parameters *parameters, vec3s head, vec3s position)
{
    vec3s offset = glms_vec3_sub(position, head);
    if (offset.z > 0 || offset.z < -2 * parameters->lamp_reach)
        return 0;
    return gh_smoothstep(parameters->lamp_reach, parameters->lamp_reach / 2,
                         sqrt((double)offset.x * offset.x + (double)offset.y * offset.y));
}
