/* A world's definition, and its state at one moment as plain numbers. */
#ifndef GH_WORLD_STATE_H
#define GH_WORLD_STATE_H

#include "ref/world/areas.h"
#include "ref/world/calendar.h"
#include "ref/world/daylight.h"
#include "ref/world/daytime.h"
#include "ref/world/forecast.h"
#include "ref/world/lightning.h"
#include "ref/world/play.h"

struct gh_world {
    gh_arena arena; /* of one that belongs to no scene */
    gh_world_parameters parameters;
    gh_sky sky;
    bool has_sky; /* without one, fronts are always clear */
    bool linear;  /* the colours are linear light */
    gh_weather weathers[GH_WEATHER_KINDS];
    gh_climate climates[GH_CLIMATES];
    gh_area_list areas;
    double scale; /* of a model that came without a scene; it multiplies the distances of every fog */
    gh_rig rig;   /* under a running clock, and what every slot starts from */
    gh_slot_table slots;
    gh_moment defaults;
};

/* Sets every default, and leaves the sky without groups. */
void gh_world_init(gh_world *world);

/* The keyframes of a sky that has none of its own: a sun that crosses from east to west, and a blue night. */
void gh_add_plain_day(gh_arena *arena, const gh_world *world, gh_day_group *group);

/* The group that shows most at the moment's viewpoint. */
size_t gh_day_group_on(const gh_world *world, const gh_moment *moment, uint32_t day);

/* A moment's clock, read in each way. */
typedef struct {
    uint32_t day;
    double time, minutes;
    double ticks;       /* NaN on the other clocks */
    double day_seconds; /* the real length of a day */
} gh_reading;

gh_reading gh_read_clock(const gh_world_parameters *parameters, const gh_moment *moment);

typedef struct {
    gh_moment moment;
    gh_slot_match slot;
    const gh_rig *rig; /* the slot's, or the world's */
    gh_reading clock;
    double sky_time; /* the time of day that is shown */
    size_t group, previous_group;
    double group_weight; /* below 1 while the previous one fades */
    gh_forecast forecast;
    gh_ground ground;
    double temperature;
    gh_play play;
    /* From here on, it is what this viewer sees. */
    gh_weather weather;
    vec3s wind; /* with its gusts */
    gh_lightning lightning;
    double flash;        /* added to lit colours, in the pulse style alone */
    double fog_override; /* how far a forced fog has come in */
    gh_daylight daylight;
    gh_lighting lighting;
    gh_rig_light rig_light;
    double darkness, night_lights;
    gh_lit_shares lit_shares;
    uint32_t night_number, particle_cap, drip_cap;
} gh_state;

/* A slot's own sky takes the place of a physical one. */
static inline bool gh_has_physical_sky(const gh_state *state)
{
    return state->daylight.sky.atmosphere;
}

gh_state gh_state_at(const gh_world *world, gh_moment moment);

/* `lamp_light` is that on whoever is being looked for. */
gh_fields *gh_state_fields(const gh_world *world, const gh_state *state, double lamp_light, gh_error *err);

/* The environment's moment, now. A script in it lasts until the environment's is changed. */
gh_moment gh_environment_moment(gh_environment *environment);

#endif
