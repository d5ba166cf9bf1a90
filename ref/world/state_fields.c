/* A state under the names that it is printed and compared by, causes before their effects. */
#include "ref/world/codes.h"
#include "ref/world/fields.h"
#include "ref/world/state.h"

#define REAL(name, value) gh_fields_number(out, name, GH_FIELD_REAL, value)
#define WHOLE(name, value) gh_fields_number(out, name, GH_FIELD_WHOLE, (double)(value))
#define BOOL(name, value) gh_fields_number(out, name, GH_FIELD_BOOL, value)
#define TEXT(name, value) gh_fields_text(out, name, value)
#define VECTOR(name, v) (REAL(name ".0", (v).x), REAL(name ".1", (v).y), REAL(name ".2", (v).z))
#define STRIKE(name, s) \
    (REAL(name ".seconds", (s).seconds), REAL(name ".bearing", (s).bearing), REAL(name ".distance", (s).distance))

#define GALE 15.0 /* metres a second, at which the wind's sound is at its loudest */

/* Only a world with a table of slots has these. */
static void add_slot(gh_fields *out, const gh_state *state)
{
    const gh_slot *row = state->slot.row;
    TEXT("slot.stage", row ? gh_arena_format(&out->arena, "%s", state->moment.stage) : NULL);
    TEXT("slot.row", row ? gh_arena_format(&out->arena, "%s", row->key) : NULL);
    TEXT("slot.name", row && row->name ? gh_arena_format(&out->arena, "%s", row->name) : NULL);
    TEXT("slot.matched_by", row ? gh_slot_rule_names[state->slot.rule] : NULL);
    REAL("slot.hour", row ? 24 * row->time : NAN);
    BOOL("slot.indoor", state->slot.indoor);
    BOOL("slot.preview", row && state->moment.preview >= 0);
}

static void add_rig(gh_fields *out, const gh_state *state)
{
    const gh_rig_light *light = &state->rig_light;
    const gh_rig *rig = state->rig;
    REAL("moon.heading", light->moon.heading - 360 * floor(light->moon.heading / 360));
    REAL("moon.pitch", light->moon.pitch);
    VECTOR("moon.color", light->moon.color);
    REAL("moon.brightness", light->moon.brightness);
    VECTOR("rig.sky_top", light->sky_top);
    VECTOR("rig.sky_horizon", light->sky_horizon);
    REAL("rig.fog_height", light->height_fog.level);
    REAL("rig.fog_height_density", light->height_fog.density);
    REAL("rig.white", light->white);
    REAL("rig.bake_mix", rig->bake_mix);
    BOOL("rig.sun_shadows", rig->sun_shadows);
    BOOL("rig.moon_shadows", rig->moon_shadows);
    BOOL("rig.blob_shadows", state->slot.row && !gh_rig_has_shadows(rig));
    BOOL("rig.geometry_casts", rig->geometry_casts);
    BOOL("rig.catcher", rig->catcher);
    BOOL("rig.lit_props", rig->lit_props);
}

/* Only a world with areas has this. */
static void add_area(gh_fields *out, const gh_world *world, const gh_state *state)
{
    const char *name = NULL;
    GH_EACH (area, world->areas)
        if (gh_area_weight(area, state->moment.viewpoint) >= 0.5)
            name = area->name;
    TEXT("area", name ? gh_arena_format(&out->arena, "%s", name) : NULL);
}

static void add_clock(gh_fields *out, const gh_world *world, const gh_state *state)
{
    bool has_date = state->moment.clock == GH_CLOCK_TICKS;
    gh_date date = has_date ? gh_client_date_at(&world->parameters, state->clock.ticks).date : (gh_date){0};
    int climate = gh_climate_in_force(world, &state->moment);
    const char *group = world->sky.groups.items[state->group].name;
    TEXT("clock", gh_clock_names[state->moment.clock]);
    REAL("ticks", state->clock.ticks);
    REAL("minutes", state->clock.minutes);
    WHOLE("day", state->clock.day);
    REAL("time", state->clock.time);
    REAL("seconds", state->moment.seconds);
    WHOLE("seed", state->moment.seed);
    TEXT("climate", climate == GH_UNSET ? NULL : gh_climate_names[climate]);
    WHOLE("date.year", has_date ? (double)date.year : NAN);
    TEXT("date.month", has_date ? gh_month_names[date.month] : NULL);
    WHOLE("date.day", has_date ? (double)date.day : NAN);
    TEXT("date.hour", has_date ? gh_hour_names[date.hour] : NULL);
    WHOLE("day_group.index", state->group);
    TEXT("day_group.name", gh_arena_format(&out->arena, "%s", group));
    REAL("day_group.blend", state->group_weight);
    REAL("shown_time", state->sky_time);
    REAL("darkness", state->darkness);
    REAL("night_lights", state->night_lights);
}

static void add_weather(gh_fields *out, const gh_state *state)
{
    const gh_weather *amounts = &state->forecast.amounts;
    TEXT("weather.source", state->forecast.source);
    TEXT("weather.kind", gh_weather_names[state->forecast.current.kind]);
    REAL("weather.intensity", state->forecast.current.intensity);
    REAL("weather.blend", state->forecast.arrived);
    REAL("weather.cloud", amounts->cloud);
    REAL("weather.fog", amounts->mist);
    REAL("weather.rain", amounts->rain);
    REAL("weather.drizzle", amounts->drizzle);
    REAL("weather.snow", amounts->snow);
    REAL("weather.hail", amounts->hail);
    REAL("weather.sand", amounts->sand);
    REAL("weather.downpour", amounts->downpour);
    VECTOR("weather.wind", amounts->wind);
    REAL("weather.lightning", amounts->lightning);
    REAL("weather.temperature", state->temperature);
    REAL("weather.wetness", state->ground.wetness);
    REAL("weather.snow_cover", state->ground.snow_cover);
    VECTOR("wind", state->wind);
}

/* Only a world with a physical sky has these. */
static void add_daylight(gh_fields *out, const gh_state *state)
{
    bool shown = gh_has_physical_sky(state);
    REAL("exposure", shown ? state->daylight.exposure : NAN);
    REAL("moon.lit", shown ? state->daylight.sky.heavens.moon_lit : NAN);
}

static void add_light(gh_fields *out, const gh_state *state)
{
    const gh_lighting *light = &state->lighting;
    vec3s to_sun = gh_direction(light->sun_heading, light->sun_pitch);
    WHOLE("override.code", state->moment.code);
    REAL("override.weight", state->fog_override);
    REAL("sun.heading", light->sun_heading - 360 * floor(light->sun_heading / 360));
    REAL("sun.pitch", light->sun_pitch);
    VECTOR("sun.direction", to_sun);
    VECTOR("sun.color", light->sun_color);
    REAL("sun.brightness", light->sun_brightness);
    VECTOR("ambient.color", light->ambient_color);
    REAL("ambient.brightness", light->ambient_brightness);
    TEXT("fog.mode", gh_fog_mode_names[light->fog.mode]);
    REAL("fog.start", light->fog.start);
    REAL("fog.end", light->fog.end);
    REAL("fog.density", light->fog.density);
    VECTOR("fog.color", light->fog.color);
    STRIKE("lightning.last", state->lightning.last);
    STRIKE("lightning.next", state->lightning.next);
    REAL("lightning.flash", state->flash);
    REAL("lightning.strobe", state->moment.lightning == GH_LIGHTNING_STROBE ? state->lightning.flash : 0);
    REAL("lightning.directional", state->moment.lightning == GH_LIGHTNING_DIRECTIONAL ? state->lightning.flash : 0);
    REAL("windows.home_share", state->lit_shares.home);
    REAL("windows.shop_share", state->lit_shares.shop);
    WHOLE("windows.night", state->night_number);
    WHOLE("caps.particles", state->particle_cap);
    WHOLE("caps.drips", state->drip_cap);
}

static void add_sound_and_play(gh_fields *out, const gh_world_parameters *parameters, const gh_state *state,
                               double lamp_light)
{
    const gh_play *play = &state->play;
    double heard = gh_mix(1, parameters->sound_under_cover, state->moment.cover);
    REAL("sound.rain", heard * gh_wet_fall(&state->weather));
    REAL("sound.wind", heard * gh_min(glms_vec3_norm(state->wind) / GALE, 1));
    REAL("sound.thunder_delay", state->lightning.thunder_delay);
    REAL("sound.thunder_level", state->lightning.thunder_level);
    TEXT("sound.cue", gh_code_cue(state->moment.code));
    REAL("play.road_grip", play->road_grip);
    REAL("play.loose_grip", play->loose_grip);
    REAL("play.road_traction", play->road_traction);
    REAL("play.loose_traction", play->loose_traction);
    REAL("play.sight", gh_sight(parameters, play, lamp_light));
    REAL("play.sight_under_lamp", gh_sight(parameters, play, 1));
    REAL("play.hearing", play->hearing);
    REAL("play.crowd", play->crowd);
    REAL("play.traffic_speed", play->traffic_speed);
    REAL("play.fire_duration", play->fire_duration);
    WHOLE("play.hash", play->hash);
}

gh_fields *gh_state_fields(const gh_world *world, const gh_state *state, double lamp_light, gh_error *err)
{
    gh_fields *out = gh_fields_begin(err);
    if (!out)
        return NULL;
    if (world->slots.exists)
        add_slot(out, state);
    if (world->areas.count)
        add_area(out, world, state);
    add_clock(out, world, state);
    add_weather(out, state);
    if (world->sky.atmosphere)
        add_daylight(out, state);
    add_light(out, state);
    if (world->slots.exists || world->rig.exists || world->sky.atmosphere)
        add_rig(out, state);
    add_sound_and_play(out, &world->parameters, state, lamp_light);
    return gh_fields_end(out, err);
}
