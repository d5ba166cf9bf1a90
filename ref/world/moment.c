#include "ref/world/moment.h"

#include "base/names.h"
#include "base/number.h"
#include "ref/world/real_dates.h"
#include "ref/world/state.h"

#include <stdio.h>
#include <string.h>

const char *const gh_clock_names[] = {"time", "minutes", "ticks", NULL};

/* In the order of gh_moment_keys. */
/* clang-format off */
typedef enum {
    DATE, PLACE,
    TIME, MINUTES, TICKS, DAY, SKIP, DEBUG_TIME, SECONDS, PACE, GAME_PACE, MISSION_PACE, SEED, REGION, DAY_GROUP,
    WEATHER, LOCAL_WEATHER, START_WEATHER, START_WEATHER_HOLDS, WEATHER_OFF, WEATHER_FROM_SKY, CLIMATE, SERVER_CLIMATE,
    SCRIPT, LIGHTNING, NIGHT_DARKENS_SIGHT, CODE, CODE_AGE, OPTION, COVER, STAGE, PREVIEW, QUEST_WEATHER,
    VIEWPOINT
} key_index;

const char *const gh_moment_keys[] = {
    "date", "place",
    "time", "minutes", "ticks", "day", "skip", "debug_time", "seconds", "pace", "game_pace", "mission_pace", "seed", "region", "day_group",
    "weather", "local_weather", "start_weather", "start_weather_holds", "weather_off", "weather_from_sky", "climate", "server_climate",
    "script", "lightning", "night_darkens_sight", "code", "code_age", "option", "cover", "stage", "preview", "quest_weather",
    "viewpoint", NULL};
/* clang-format on */

gh_moment gh_default_moment(void)
{
    return (gh_moment){.time = 0.5,
                       .date = NAN,
                       .zone = NAN,
                       .place = {NAN, NAN},
                       .debug_time = GH_UNSET,
                       .preview = GH_UNSET,
                       .day_group = GH_UNSET,
                       .plan = {.climate = GH_UNSET, .server_climate = GH_UNSET},
                       .viewpoint = {NAN, NAN, NAN},
                       .facing = NAN,
                       .lightning = GH_LIGHTNING_DIRECTIONAL,
                       .viewer = {.night_floor = GH_UNSET},
                       .night_darkens_sight = true,
                       .code_age = GH_MOST_SECONDS};
}

double gh_moment_pace(const gh_moment *moment)
{
    for (size_t i = GH_COUNT(moment->paces); i-- > 0;)
        if (moment->paces[i] > 0)
            return moment->paces[i];
    return 1;
}

bool gh_moment_check(const gh_moment *moment, const gh_world_parameters *parameters, gh_error *err)
{
    double ticks = moment->ticks + moment->skip / 24 * parameters->day_length;
    if (moment->clock == GH_CLOCK_TICKS && !(ticks <= parameters->max_ticks))
        return gh_fail(err, "the clock is at tick %.13g, past the last, %.13g", ticks, parameters->max_ticks);
    if (moment->clock == GH_CLOCK_MINUTES && !(moment->minutes + 60 * moment->skip <= GH_MOST_MINUTES))
        return gh_fail(err, "the clock is past its last minute, %.13g", GH_MOST_MINUTES);
    return true;
}

static bool parse_hex(const char *text, double *out)
{
    if (text[0] != '0' || (text[1] | 0x20) != 'x' || !text[2] || text[2 + strspn(text + 2, "0123456789abcdefABCDEF")])
        return false;
    for (*out = 0, text += 2; *text; text++)
        *out = *out * 16 + gh_hex_digit(*text);
    return true;
}

static bool to_number(gh_setting value, double lowest, double highest, bool whole, double *out, gh_error *err)
{
    if (value.text && !gh_parse_number(value.text, &value.number) && !(whole && parse_hex(value.text, &value.number)))
        return gh_fail(err, "\"%.100s\" is not a number", value.text);
    *out = value.number;
    return gh_number_within(value.number, lowest, highest, whole, err);
}

static bool to_word(gh_setting value, uint32_t *out, gh_error *err)
{
    double number;
    if (!to_number(value, 0, UINT32_MAX, true, &number, err))
        return false;
    *out = (uint32_t)number;
    return true;
}

static bool is_text(gh_setting value, gh_error *err)
{
    return value.text || gh_fail(err, "is a number; expected text");
}

static bool to_choice(gh_setting value, const char *const *choices, int *out, gh_error *err)
{
    return is_text(value, err) && gh_name_choose(value.text, choices, out, err);
}

static bool to_bool(gh_setting value, bool *out, gh_error *err)
{
    int index;
    if (!to_choice(value, GH_NAMES("false", "true"), &index, err))
        return false;
    *out = index;
    return true;
}

static bool to_style(gh_setting value, gh_lightning_style *out, gh_error *err)
{
    int index;
    if (!to_choice(value, gh_lightning_names + GH_LIGHTNING_PULSE, &index, err))
        return false;
    *out = (gh_lightning_style)(GH_LIGHTNING_PULSE + index);
    return true;
}

static bool to_time(gh_setting value, double *out, gh_error *err)
{
    if (value.text ? !gh_daytime_parse(value.text, out, err) : !to_number(value, 0, 1, false, out, err))
        return false;
    *out = gh_fraction(*out);
    return true;
}

static bool to_weather(gh_setting value, gh_weather_choice *out, gh_error *err)
{
    return is_text(value, err) && gh_weather_parse(value.text, out, err);
}

/* Some settings can be taken back. */
static bool is_unset(gh_setting value)
{
    return value.text && gh_name_equal(value.text, "unset");
}

static bool to_climate(gh_setting value, int *out, gh_error *err)
{
    *out = GH_UNSET;
    return is_unset(value) || to_choice(value, gh_climate_names, out, err);
}

/* By index, or the first of that name. */
static bool to_group(gh_setting value, const gh_sky *sky, int *out, gh_error *err)
{
    *out = GH_UNSET;
    if (is_unset(value))
        return true;
    if (!value.text || gh_parse_number(value.text, &value.number)) {
        bool valid = gh_number_within(value.number, 0, (double)sky->groups.count - 1, true, err);
        *out = valid ? (int)value.number : GH_UNSET;
        return valid;
    }
    gh_suggestion suggestion = {.wrong = value.text};
    for (*out = 0; *out < (int)sky->groups.count; ++*out) {
        if (gh_name_equal(sky->groups.items[*out].name, value.text))
            return true;
        gh_suggestion_offer(&suggestion, sky->groups.items[*out].name);
    }
    gh_suggestion_report(&suggestion, "day group", err);
    return false;
}

/* "X,Y,Z", or "unset". */
static bool to_viewpoint(gh_setting value, double out[3], gh_error *err)
{
    out[0] = out[1] = out[2] = NAN;
    if (is_unset(value))
        return true;
    if (!is_text(value, err))
        return false;
    const char *cursor = value.text;
    for (int axis = 0; axis < 3; axis++) {
        cursor += strspn(cursor, " ");
        if (!gh_scan_number(&cursor, &out[axis]) || fabs(out[axis]) > GH_FARTHEST_PLACE ||
            *cursor++ != (axis < 2 ? ',' : 0))
            return gh_fail(err, "\"%.100s\" is not a position; expected X,Y,Z", value.text);
    }
    return true;
}

static bool has_physical_sky(const gh_world *world, gh_error *err)
{
    return world->sky.atmosphere || gh_fail(err, "needs a physical sky, such as that of \"builtin:earth.json\"");
}

/* The date becomes day 0. A time in it sets the clock. */
static bool set_date(gh_moment *moment, const gh_world *world, gh_setting value, gh_error *err)
{
    gh_civil_time civil;
    moment->date = moment->zone = NAN;
    if (is_unset(value))
        return true;
    if (!is_text(value, err))
        return false;
    if (!gh_civil_time_parse(value.text, &civil))
        return gh_fail(err, "\"%.100s\" is not a date; expected one such as 2013-05-27 or 2013-05-27T09:30-04:00",
                       value.text);
    moment->date = civil.midnight;
    moment->zone = civil.zone;
    moment->day = 0;
    if (!isnan(civil.time)) {
        moment->clock = GH_CLOCK_TIME;
        moment->time = civil.time;
    }
    return has_physical_sky(world, err);
}

/* "LATITUDE,LONGITUDE", or "unset". */
static bool set_place(gh_site *place, const gh_world *world, gh_setting value, gh_error *err)
{
    *place = (gh_site){NAN, NAN};
    if (is_unset(value))
        return true;
    if (!is_text(value, err))
        return false;
    const char *cursor = value.text;
    if (!gh_scan_number(&cursor, &place->latitude) || *cursor++ != ',' ||
        !gh_parse_number(cursor + strspn(cursor, " "), &place->longitude))
        return gh_fail(err, "\"%.100s\" is not a place; expected LATITUDE,LONGITUDE, such as 42.44,-76.48", value.text);
    if (fabs(place->latitude) > 90 || fabs(place->longitude) > 180)
        return gh_fail(err, "is \"%.100s\"; expected a latitude from -90 to 90, and a longitude from -180 to 180",
                       value.text);
    return has_physical_sky(world, err);
}

/* "always_day", "night_floor=0.4" or "quality=low". */
static bool set_option(gh_viewer *viewer, char *text, gh_error *err)
{
    bool *const switches[] = {&viewer->no_weather, &viewer->always_day, &viewer->local_weather};
    char *equals = strchr(text, '=');
    if (equals)
        *equals++ = 0;
    gh_setting value = {.text = equals ? equals : "true"};
    int which, quality;
    if (!gh_name_choose(text, GH_NAMES("no_weather", "always_day", "local_weather", "night_floor", "quality"), &which,
                        err))
        return false;
    if (which < (int)GH_COUNT(switches))
        return to_bool(value, switches[which], err);
    if (gh_name_equal(text, "quality")) {
        bool known = to_choice(value, GH_NAMES("high", "medium", "low"), &quality, err);
        viewer->quality = known ? (gh_quality)quality : viewer->quality;
        return known;
    }
    int turned_on = gh_name_index(value.text, GH_NAMES("false", "true"));
    viewer->night_floor = turned_on > 0 ? GH_USUAL_NIGHT_FLOOR : 0;
    return turned_on >= 0 || to_number(value, 0.25, 1, false, &viewer->night_floor, err);
}

static bool set_options(gh_viewer *viewer, const char *text, gh_error *err)
{
    for (size_t length; *(text += strspn(text, ", ")); text += length) {
        char option[64];
        length = strcspn(text, ", ");
        snprintf(option, sizeof option, "%.*s", (int)length, text);
        if (!set_option(viewer, option, err))
            return false;
    }
    return true;
}

/* Entering a stage ends any preview, even if it is the same stage. */
static bool enter_stage(gh_moment *moment, const gh_slot_table *table, gh_setting value, gh_error *err)
{
    if (!is_text(value, err))
        return false;
    if (!table->exists && !is_unset(value))
        return gh_fail(err, "needs a table of \"slots\" in the scene");
    if (!*value.text || strlen(value.text) >= sizeof moment->stage)
        return gh_fail(err, "has %zu bytes; expected 1 to %zu", strlen(value.text), sizeof moment->stage - 1);
    snprintf(moment->stage, sizeof moment->stage, "%s", is_unset(value) ? "" : value.text);
    moment->preview = GH_UNSET;
    return true;
}

static bool set_clock(gh_moment *moment, const gh_world_parameters *parameters, key_index key, gh_setting value,
                      gh_error *err)
{
    switch (key) {
    case TIME:
        moment->clock = GH_CLOCK_TIME;
        return to_time(value, &moment->time, err);
    case MINUTES:
        moment->clock = GH_CLOCK_MINUTES;
        return to_number(value, 0, GH_MOST_MINUTES, false, &moment->minutes, err);
    case TICKS:
        moment->clock = GH_CLOCK_TICKS;
        return to_number(value, 0, parameters->max_ticks, false, &moment->ticks, err);
    case DAY:
        return to_word(value, &moment->day, err);
    case SKIP:
        return to_number(value, 0, 1e9, false, &moment->skip, err);
    case DEBUG_TIME:
        moment->debug_time = GH_UNSET;
        return is_unset(value) || to_time(value, &moment->debug_time, err);
    case SECONDS:
        return to_number(value, -GH_MOST_SECONDS, GH_MOST_SECONDS, false, &moment->seconds, err);
    default:
        moment->paces[key - PACE] = 0;
        return is_unset(value) || to_number(value, 0.001, 1e6, false, &moment->paces[key - PACE], err);
    }
}

static bool set(gh_moment *moment, const gh_world *world, gh_arena *arena, key_index key, gh_setting value,
                gh_error *err)
{
    switch (key) {
    case DATE:
        return set_date(moment, world, value, err);
    case PLACE:
        return set_place(&moment->place, world, value, err);
    case SEED:
        return to_word(value, &moment->seed, err);
    case REGION:
        return to_word(value, &moment->region, err);
    case DAY_GROUP:
        return to_group(value, &world->sky, &moment->day_group, err);
    case WEATHER:
        return to_weather(value, &moment->plan.forced, err);
    case LOCAL_WEATHER:
        return to_weather(value, &moment->plan.local, err);
    case START_WEATHER:
        return to_weather(value, &moment->plan.start, err);
    case START_WEATHER_HOLDS:
        return to_bool(value, &moment->plan.start_holds, err);
    case WEATHER_OFF:
        return to_bool(value, &moment->plan.off, err);
    case WEATHER_FROM_SKY:
        return to_bool(value, &moment->plan.from_sky, err);
    case CLIMATE:
        return to_climate(value, &moment->plan.climate, err);
    case SERVER_CLIMATE:
        return to_climate(value, &moment->plan.server_climate, err);
    case SCRIPT:
        return is_text(value, err) &&
               gh_script_parse(arena, value.text, world->parameters.front_blend, moment->seconds, &moment->plan, err);
    case LIGHTNING:
        return to_style(value, &moment->lightning, err);
    case VIEWPOINT:
        return to_viewpoint(value, moment->viewpoint, err);
    case NIGHT_DARKENS_SIGHT:
        return to_bool(value, &moment->night_darkens_sight, err);
    case CODE:
        return to_word(value, &moment->code, err);
    case CODE_AGE:
        return to_number(value, 0, GH_MOST_SECONDS, false, &moment->code_age, err);
    case OPTION:
        return is_text(value, err) && set_options(&moment->viewer, value.text, err);
    case COVER:
        return to_number(value, 0, 1, false, &moment->cover, err);
    case STAGE:
        return enter_stage(moment, &world->slots, value, err);
    case PREVIEW:
        moment->preview = GH_UNSET;
        return is_unset(value) ||
               (*moment->stage ? to_time(value, &moment->preview, err) : gh_fail(err, "needs a stage first"));
    case QUEST_WEATHER:
        return to_weather(value, &moment->plan.quest, err);
    default:
        return set_clock(moment, &world->parameters, key, value, err);
    }
}

bool gh_moment_set(gh_moment *moment, const gh_world *world, gh_arena *arena, const char *key, gh_setting value,
                   gh_error *err)
{
    int index;
    gh_moment changed = *moment;
    if (!gh_name_choose(key, gh_moment_keys, &index, err))
        return false;
    if (!set(&changed, world, arena, (key_index)index, value, err))
        return false;
    if (!gh_moment_check(&changed, &world->parameters, err))
        return false;
    *moment = changed;
    return true;
}
