/* The world's parameters, which scenes call "figures". Each has a name, a default and a range, and a scene may change
 * any. */
#ifndef GH_WORLD_PARAMETERS_H
#define GH_WORLD_PARAMETERS_H

#include "base/error.h"

enum { GH_DAY_MINUTES = 1440 };
#define GH_MOST_MINUTES 1e12

/* clang-format off */
#define GH_EACH_PARAMETER(X)                                                       \
    /* The Derethian calendar, in ticks. */                                        \
    X(zero_time, 3600, 0, 1e9)                                                     \
    X(zero_year, 10, 0, 1e6)                                                       \
    X(day_length, 7620, 1, 1e9)                                                    \
    X(days_per_month, 30, 1, 1000)                                                 \
    X(days_per_year, 0, 0, 100000)                                                 \
    X(max_ticks, 1073741824, 1, 2147483648)                                        \
    X(tick_size, 0.8, 0.001, 1e6)                                                  \
    X(light_tick_size, 15, 0.001, 1e6)                                             \
    /* Hours. */                                                                   \
    X(start_hour, 12, 0, 24)                                                       \
    X(dawn_begins, 5.5, 0, 24)                                                     \
    X(dawn_ends, 6.5, 0, 24)                                                       \
    X(dusk_begins, 19.5, 0, 24)                                                    \
    X(dusk_ends, 20.5, 0, 24)                                                      \
    /* Game minutes, but for the share. */                                         \
    X(front_minutes, 30, 1, 1e6)                                                   \
    X(front_blend, 5, 0.001, 1e6)                                                  \
    X(regime_minutes, 240, 1, 1e6)                                                 \
    X(regime_share, 0.75, 0, 1)                                                    \
    X(start_weather_minutes, 60, 0, 1e9)                                           \
    X(history_minutes, 360, 1, 1e6)                                                \
    X(wetting_minutes, 10, 0.001, 1e6)                                             \
    X(drying_minutes, 40, 0.001, 1e6)                                              \
    X(settling_minutes, 30, 0.001, 1e6)                                            \
    X(melting_minutes, 120, 0.001, 1e6)                                            \
    /* Snow melts above this temperature, and then wets like this much rain. */    \
    X(melting_point, 0, -300, 100)                                                 \
    X(thaw_wetting, 0.3, 0, 1)                                                     \
    /* Seconds, but for the speed. */                                              \
    X(group_blend, 10, 0, 1e6)                                                     \
    X(strike_gap_min, 8, 0.1, 1e6)                                                 \
    X(strike_gap_max, 30, 0.1, 1e6)                                                \
    X(flash_rise, 0.05, 0.001, 10)                                                 \
    X(flash_decay, 0.2, 0.001, 10)                                                 \
    X(flake_streak, 0.025, 0, 1)                                                   \
    X(wait_cue, 5, 0, 1e6)                                                         \
    X(speed_of_sound, 343, 1, 1e6)                                                 \
    /* Wind, sound and play. */                                                    \
    X(wind_variation, 0.3, 0, 1)                                                   \
    X(wind_gustiness, 0.3, 0, 1)                                                   \
    X(sound_under_cover, 0.35, 0, 1)                                               \
    X(lamp_reach, 7.6, 0.1, 1000)                                                  \
    X(grip_wet, 0.8, 0, 1)                                                         \
    X(grip_mud, 0.68, 0, 1)                                                        \
    X(grip_snow, 0.6, 0, 1)                                                        \
    X(traction_loss, 0.5, 0, 1)                                                    \
    X(sight_night, 0.55, 0, 1)                                                     \
    X(sight_lamp, 0.9, 0, 1)                                                       \
    X(sight_fog, 0.5, 0, 1)                                                        \
    X(sight_downpour, 0.75, 0, 1)                                                  \
    X(hearing_downpour, 2.0 / 3, 0, 1)                                             \
    X(crowd_downpour, 0.6, 0, 1)                                                   \
    X(traffic_wet, 0.88, 0, 1)                                                     \
    X(fire_downpour, 0.5, 0, 1)
/* clang-format on */

#define GH_PARAMETER_MEMBER(name, usual, lowest, highest) double name;

typedef struct {
    GH_EACH_PARAMETER(GH_PARAMETER_MEMBER)
} gh_world_parameters;

extern const gh_world_parameters gh_default_parameters;

bool gh_parameters_set(gh_world_parameters *parameters, const char *name, double value, gh_error *err);

/* Checks that the parameters make sense together. */
bool gh_parameters_check(const gh_world_parameters *parameters, gh_error *err);

static inline int gh_year_length(const gh_world_parameters *calendar)
{
    return (int)(calendar->days_per_year > 0 ? calendar->days_per_year : 12 * calendar->days_per_month);
}

#endif
