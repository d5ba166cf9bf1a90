#include "ref/world/play.h"

#include "base/hash.h"

enum { STEPS = 64 };

/* Exactly 1 where the input is 0. */
static double factor(const gh_play *play, int input, double at_full)
{
    return gh_mix(1, at_full, (double)play->steps[input] / STEPS);
}

static double grip(const gh_figures *figures, const gh_play *play, double soaked)
{
    return gh_mix(factor(play, GH_PLAY_WETNESS, soaked), figures->grip_snow,
                  (double)play->steps[GH_PLAY_SNOW_COVER] / STEPS);
}

gh_play gh_play_from(const gh_figures *figures, const double inputs[GH_PLAY_INPUTS], double minutes)
{
    gh_play play = {.hash = gh_hash_with(0, (uint32_t)(int64_t)floor(minutes))};
    for (int i = 0; i < GH_PLAY_INPUTS; i++) {
        play.steps[i] = (uint32_t)(STEPS * gh_clamp(inputs[i], 0, 1) + 0.5);
        play.hash = gh_hash_with(play.hash, play.steps[i]);
    }
    play.road_grip = grip(figures, &play, figures->grip_wet);
    play.loose_grip = grip(figures, &play, figures->grip_mud);
    play.road_traction = gh_mix(1, play.road_grip, figures->traction_loss);
    play.loose_traction = gh_mix(1, play.loose_grip, figures->traction_loss);
    play.hearing = factor(&play, GH_PLAY_RAIN, figures->hearing_downpour);
    play.crowd = factor(&play, GH_PLAY_RAIN, figures->crowd_downpour);
    play.fire_duration = factor(&play, GH_PLAY_RAIN, figures->fire_downpour);
    play.traffic_speed = factor(&play, GH_PLAY_WETNESS, figures->traffic_wet);
    return play;
}

double gh_sight(const gh_figures *figures, const gh_play *play, double lamp_light)
{
    return factor(play, GH_PLAY_DARKNESS, gh_mix(figures->sight_night, figures->sight_lamp, lamp_light)) *
           factor(play, GH_PLAY_FOG, figures->sight_fog) * factor(play, GH_PLAY_RAIN, figures->sight_downpour);
}

double gh_lamp_light(const gh_figures *figures, vec3s head, vec3s position)
{
    vec3s offset = glms_vec3_sub(position, head);
    if (offset.z > 0 || offset.z < -2 * figures->lamp_reach)
        return 0;
    return gh_smoothstep(figures->lamp_reach, figures->lamp_reach / 2,
                         sqrt((double)offset.x * offset.x + (double)offset.y * offset.y));
}
