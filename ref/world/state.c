#include "ref/world/state.h"

#include "ref/world/codes.h"
#include "ref/world/discs.h"
#include "ref/world/emitter.h"
#include "ref/world/rules.h"
#include "ref/world/wind.h"

#define NOON 0.5

gh_reading gh_read_clock(const gh_world_parameters *parameters, const gh_moment *moment)
{
    if (moment->clock == GH_CLOCK_TICKS) {
        double ticks = moment->ticks + moment->skip / 24 * parameters->day_length;
        gh_client_date date = gh_client_date_at(parameters, ticks);
        return (gh_reading){.day = date.days,
                            .time = date.fraction,
                            .minutes = (ticks + parameters->zero_time) * GH_DAY_MINUTES / parameters->day_length,
                            .ticks = ticks,
                            .day_seconds = parameters->day_length};
    }
    gh_reading out = {.day = moment->day,
                      .time = moment->time,
                      .minutes = (double)GH_DAY_MINUTES * moment->day + GH_DAY_MINUTES * moment->time,
                      .ticks = NAN,
                      .day_seconds = GH_DAY_MINUTES / gh_moment_pace(moment)};
    /* The usual case keeps its time to the last bit. */
    if (moment->clock == GH_CLOCK_TIME && moment->skip == 0)
        return out;
    if (moment->clock == GH_CLOCK_MINUTES)
        out.minutes = moment->minutes;
    out.minutes += 60 * moment->skip;
    double into_day = fmod(out.minutes, GH_DAY_MINUTES);
    out.day = (uint32_t)(int64_t)((out.minutes - into_day) / GH_DAY_MINUTES);
    out.time = into_day / GH_DAY_MINUTES;
    return out;
}

/* One day group laid over another. */
typedef struct {
    size_t under, over;
    double weight;
} group_mix;

static size_t main_group(group_mix mix)
{
    return mix.weight >= 0.5 ? mix.over : mix.under;
}

/* At the border of an area, its group is laid over that of its surroundings. */
static group_mix groups_on(const gh_world *world, const gh_moment *moment, uint32_t day)
{
    const gh_sky *sky = &world->sky;
    if (moment->day_group != GH_UNSET)
        return (group_mix){(size_t)moment->day_group, (size_t)moment->day_group, 1};
    size_t usual = sky->rules->choose_group(sky, &world->parameters, day, moment->region, NULL);
    group_mix mix = {usual, usual, 1};
    GH_EACH (area, world->areas) {
        double weight = area->bias ? gh_area_weight(area, moment->viewpoint) : 0;
        if (weight <= 0)
            continue;
        size_t own = sky->rules->choose_group(sky, &world->parameters, day, moment->region, area->bias);
        size_t around = weight < 1 ? main_group(mix) : own;
        mix = (group_mix){.under = around, .over = own, .weight = around == own ? 1 : weight};
    }
    return mix;
}

size_t gh_day_group_on(const gh_world *world, const gh_moment *moment, uint32_t day)
{
    return main_group(groups_on(world, moment, day));
}

static void choose_groups(const gh_world *world, gh_state *state)
{
    group_mix mix = groups_on(world, &state->moment, state->clock.day);
    double elapsed = state->clock.time * state->clock.day_seconds;
    bool day_is_new =
        world->sky.rules->blends_groups && elapsed < world->parameters.group_blend && state->clock.day > 0;
    if (day_is_new && mix.weight >= 1) {
        mix.under = gh_day_group_on(world, &state->moment, state->clock.day - 1);
        mix.weight = mix.under == mix.over ? 1 : elapsed / world->parameters.group_blend;
    }
    state->previous_group = mix.under;
    state->group = mix.over;
    state->group_weight = mix.weight;
}

/* The time of the last refresh with this period, but not before the day's start. */
static double refreshed(const gh_world *world, const gh_state *state, double period)
{
    if (!world->sky.rules->refreshes_in_steps || isnan(state->clock.ticks) || state->sky_time != state->clock.time)
        return state->sky_time;
    return gh_max(state->sky_time - fmod(state->clock.ticks, period) / world->parameters.day_length, 0);
}

static gh_lighting light_of_group(const gh_world *world, const gh_state *state, size_t index)
{
    const gh_sky_rules *rules = world->sky.rules;
    const gh_day_group *group = &world->sky.groups.items[index];
    double light_time = refreshed(world, state, world->parameters.light_tick_size);
    double fog_time = refreshed(world, state, world->parameters.tick_size);
    gh_lighting lighting = rules->lighting(group, light_time);
    if (fog_time != light_time)
        lighting.fog = rules->lighting(group, fog_time).fog;
    gh_light_from_disc(rules, group, light_time, state->clock.day + state->clock.time, &lighting);
    return lighting;
}

static gh_lighting keyframed(const gh_world *world, const gh_state *state)
{
    gh_lighting now = light_of_group(world, state, state->group);
    if (state->group_weight >= 1)
        return now;
    gh_lighting before = light_of_group(world, state, state->previous_group);
    gh_lighting mixed = gh_lighting_between(&before, &now, state->group_weight);
    if (before.fog.mode != now.fog.mode)
        mixed.fog = gh_fog_with_reach(
            now.fog.mode == GH_FOG_NONE ? before.fog : now.fog, mixed.fog.color,
            1 / gh_mix(1 / gh_fog_reach(&before.fog), 1 / gh_fog_reach(&now.fog), state->group_weight));
    return mixed;
}

static double light_on_level_ground(const gh_lighting *lighting)
{
    return gh_luma(lighting->ambient_color) * lighting->ambient_brightness +
           gh_luma(lighting->sun_color) * lighting->sun_brightness * gh_max(gh_sin(lighting->sun_pitch), 0);
}

/* Raises the ambient light, and keeps its colour. The floor comes in with the dark, so it leaves a gloomy day alone. */
static void apply_night_floor(const gh_world *world, gh_state *state)
{
    gh_lighting *lighting = &state->lighting;
    double share = state->moment.viewer.night_floor;
    if (share == GH_UNSET)
        share = state->moment.clock == GH_CLOCK_MINUTES ? GH_USUAL_NIGHT_FLOOR : 0;
    if (share <= 0 || state->darkness <= 0)
        return;
    gh_lighting noon = world->sky.rules->lighting(&world->sky.groups.items[state->group], NOON);
    double lacking =
        gh_apparent_gain(share, world->linear) * light_on_level_ground(&noon) - light_on_level_ground(lighting);
    if (gh_luma(lighting->ambient_color) <= 0) {
        lighting->ambient_brightness = 0;
        lighting->ambient_color = glms_vec3_one();
    }
    lighting->ambient_brightness += state->darkness * gh_max(lacking, 0) / gh_luma(lighting->ambient_color);
}

static void add_weather(const gh_world *world, gh_state *state, double time, double darkness)
{
    const gh_moment *moment = &state->moment;
    const gh_weather *amounts = &state->forecast.amounts;
    state->forecast = gh_forecast_at(world, moment, state->clock.minutes);
    state->ground = gh_ground_at(world, moment, state->clock.minutes);
    state->temperature = gh_temperature_under(amounts, gh_fair_temperature(world, moment, time));

    bool dark_hides = moment->night_darkens_sight && !moment->plan.off;
    const double inputs[GH_PLAY_INPUTS] = {[GH_PLAY_RAIN] = gh_wet_fall(amounts),
                                           [GH_PLAY_SNOW] = amounts->snow,
                                           [GH_PLAY_FOG] = amounts->mist,
                                           [GH_PLAY_WETNESS] = state->ground.wetness,
                                           [GH_PLAY_SNOW_COVER] = state->ground.snow_cover,
                                           [GH_PLAY_DARKNESS] = dark_hides ? darkness : 0};
    state->play = gh_play_from(&world->parameters, inputs, state->clock.minutes);
}

/* A slot stops the clock at its own hour, and may choose the style of lightning. */
static void pin(gh_moment *moment, const gh_slot *slot)
{
    moment->clock = GH_CLOCK_TIME;
    moment->time = moment->preview >= 0 ? moment->preview : slot->time;
    moment->skip = 0;
    if (slot->lightning != GH_LIGHTNING_NONE)
        moment->lightning = slot->lightning;
}

static void add_authored_night(const gh_world_parameters *parameters, gh_state *state, double time)
{
    state->darkness = gh_darkness(parameters, state->sky_time);
    state->night_lights = gh_night_lights(parameters, state->sky_time);
    state->lit_shares = gh_lit_shares_at(state->sky_time);
    state->night_number = gh_night_number(state->clock.day, time);
}

/* Under a physical sky, the night follows the sun and not the clock. */
static void add_physical_night(const gh_world *world, gh_state *state, gh_heavens heavens, double time)
{
    double lead = gh_fraction(time - heavens.solar_time + 0.5) - 0.5;
    state->night_number = state->clock.day + (uint32_t)(int32_t)floor(time - lead - 0.5);
    if (state->moment.viewer.always_day)
        heavens = gh_heavens_on(&state->moment, state->clock.day, NOON + lead);
    state->daylight = gh_daylight_of(world->sky.atmosphere, heavens, state->weather.cloud);
    state->darkness = gh_darkness_under(&heavens);
    state->night_lights = gh_night_lights_under(&heavens);
    /* People keep hours that are about one ahead of the sun. In winter they light their rooms early. */
    double hour = 24 * gh_fraction(heavens.solar_time + 1.0 / 24);
    if (state->night_lights > 0)
        hour = hour < 13 ? gh_min(hour, 6.5) : gh_max(hour, 19.5);
    state->lit_shares = gh_lit_shares_at(hour / 24);
}

static void add_authored_light(const gh_world *world, gh_state *state)
{
    if (!state->slot.row) {
        state->lighting = keyframed(world, state);
        state->rig_light.moon.brightness = 0;
    }
    if (!state->forecast.in_the_rig)
        state->lighting = gh_weather_apply(&state->weather, state->lighting, state->darkness, world->linear);
}

/* The hour's light, then the weather, then the rig. */
static void add_light(const gh_world *world, gh_state *state)
{
    gh_rig_light *more = &state->rig_light;
    gh_phase_light(&world->parameters, state->sky_time, world->linear, &state->lighting, more);
    if (gh_has_physical_sky(state))
        state->lighting = gh_daylight_lighting(&state->daylight, &state->weather, world->sky.distance_scale,
                                               state->moment.facing, &more->moon);
    else
        add_authored_light(world, state);
    state->lighting.fog.start *= world->scale;
    state->lighting.fog.end *= world->scale;
    state->lighting.fog.density /= world->scale;
    gh_rig_apply(state->rig, &state->lighting, more);
    /* Under a running clock, a rig's moon comes out with the dark. */
    if (!state->slot.row)
        more->moon.brightness *= state->darkness;
}

gh_state gh_state_at(const gh_world *world, gh_moment moment)
{
    static const uint32_t particle_caps[] = {GH_MAX_PARTICLES, 5000, 1000}, drip_caps[] = {4096, 1024, 256};
    const gh_world_parameters *parameters = &world->parameters;
    gh_slot_match slot = gh_find_slot(&world->slots, moment.stage);
    if (slot.row)
        pin(&moment, slot.row);
    gh_state state = {.moment = moment,
                      .slot = slot,
                      .rig = slot.row ? &slot.row->rig : &world->rig,
                      .clock = gh_read_clock(parameters, &moment)};
    double time = moment.debug_time >= 0 ? moment.debug_time : state.clock.time;
    choose_groups(world, &state);
    bool physical = world->sky.atmosphere && !slot.row;
    gh_heavens heavens = physical ? gh_heavens_on(&moment, state.clock.day, time) : (gh_heavens){0};
    add_weather(world, &state, time, physical ? gh_darkness_under(&heavens) : gh_darkness(parameters, time));

    state.sky_time = moment.viewer.always_day ? NOON : time;
    state.weather = moment.viewer.no_weather ? (gh_weather){0} : state.forecast.amounts;
    state.wind = gh_gusting(parameters, state.weather.wind, moment.seed, moment.seconds);
    gh_storm storm = {.style = moment.lightning,
                      .seed = moment.seed,
                      .rate = state.weather.lightning,
                      .bolts = moment.viewer.no_weather || slot.indoor ? NULL : &moment.plan.bolts,
                      .viewpoint = moment.viewpoint};
    state.lightning = gh_lightning_at(parameters, &storm, moment.seconds);
    state.flash = moment.lightning == GH_LIGHTNING_PULSE ? state.lightning.flash : 0;
    if (physical)
        add_physical_night(world, &state, heavens, time);
    else
        add_authored_night(parameters, &state, time);
    state.particle_cap = particle_caps[moment.viewer.quality];
    state.drip_cap = drip_caps[moment.viewer.quality];

    add_light(world, &state);
    apply_night_floor(world, &state);
    if (moment.code && gh_is_fog_code(moment.code))
        state.fog_override = world->sky.rules->override_weight(parameters, moment.code_age);
    state.lighting = gh_force_fog(state.lighting, moment.code, state.fog_override, world->linear);
    return state;
}
