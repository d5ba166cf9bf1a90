#include "ref/world/state.h"

gh_state gh_state_at(const gh_world *world, gh_moment moment)
{
    gh_state state = {.moment = moment,
                      .weather =
                          gh_weather_at_intensity(world->weathers[moment.weather.kind], moment.weather.intensity),
                      .darkness = gh_darkness(moment.time),
                      .night_lights = gh_night_lights(moment.time),
                      .lit_shares = gh_lit_shares_at(moment.time),
                      .night_number = gh_night_number(moment.day, moment.time)};
    state.lighting =
        gh_weather_apply(&state.weather, gh_sky_lighting(&world->sky, moment.time), state.darkness, world->linear);
    if (state.weather.lightning) {
        int64_t last = gh_strike_before(world->seed, moment.seconds);
        state.last_strike = gh_strike_numbered(world->seed, last);
        state.next_strike = gh_strike_numbered(world->seed, last + 1);
        state.flash = gh_flash(moment.seconds - state.last_strike.seconds);
    }
    return state;
}
