/* A moment whose clock runs. The clock is an anchor and the time since, so a skip lands exactly where waiting would. */
#include "ref/world/state.h"

#include "base/float_mode.h"
#include "base/names.h"
#include "ref/world/codes.h"

#include <stdlib.h>

struct gh_environment {
    const gh_world *world;
    gh_time_source *source;
    void *user;
    gh_arena script;
    gh_moment anchor;
    double now, started, anchored, code_applied; /* by the source, which is never let run backwards */
    size_t group;                                /* the day group that was last reported */
    double told_until; /* the game minute up to which turns of the weather have been reported */
    gh_weather_kind told_kind;
};

gh_moment gh_environment_moment(gh_environment *environment)
{
    double reading = environment->source(environment->user);
    environment->now = isfinite(reading) ? gh_max(reading, environment->now) : environment->now;
    gh_moment moment = environment->anchor;
    moment.ticks += environment->now - environment->anchored;
    moment.minutes += (environment->now - environment->anchored) * gh_moment_pace(&moment);
    /* Ticks are the same for every client, so all see the same lightning. */
    moment.seconds =
        moment.clock == GH_CLOCK_TICKS ? moment.ticks : moment.seconds + (environment->now - environment->started);
    moment.code_age += environment->now - environment->code_applied;
    return moment;
}

/* The moment now, with its clock stopped at the end of its range. */
static gh_moment bounded_moment(gh_environment *environment)
{
    gh_moment moment = gh_environment_moment(environment);
    moment.ticks = gh_min(moment.ticks, environment->world->parameters.max_ticks);
    moment.minutes = gh_min(moment.minutes, GH_MOST_MINUTES);
    moment.seconds = gh_min(moment.seconds, GH_MOST_MINUTES);
    return moment;
}

static void start_telling(gh_environment *environment)
{
    gh_moment moment = bounded_moment(environment);
    environment->told_until = gh_read_clock(&environment->world->parameters, &moment).minutes;
    environment->told_kind = gh_forecast_at(environment->world, &moment, environment->told_until).current.kind;
}

void gh_environment_reset(gh_environment *environment)
{
    gh_viewer viewer = environment->anchor.viewer;
    gh_environment_moment(environment);
    gh_arena_free(&environment->script);
    environment->anchor = environment->world->defaults;
    environment->anchor.viewer = viewer;
    environment->anchor.clock = GH_CLOCK_MINUTES;
    environment->anchor.minutes = 60 * environment->world->parameters.start_hour;
    environment->started = environment->anchored = environment->code_applied = environment->now;
    environment->group = SIZE_MAX;
    start_telling(environment);
}

gh_environment *gh_environment_create(const gh_world *world, gh_time_source *now, void *user, gh_error *err)
{
    double first = now(user);
    if (!isfinite(first)) {
        gh_fail(err, "the time source gave %g; expected seconds", first);
        return NULL;
    }
    gh_environment *environment = malloc(sizeof *environment);
    if (!environment) {
        gh_fail_memory(err);
        return NULL;
    }
    *environment =
        (gh_environment){.world = world, .source = now, .user = user, .anchor = world->defaults, .now = first};
    gh_environment_reset(environment);
    return environment;
}

void gh_environment_free(gh_environment *environment)
{
    if (environment)
        gh_arena_free(&environment->script);
    free(environment);
}

/* Turns the settings that name a time into a move of the running clock. */
static bool move_clock(const gh_environment *environment, const gh_moment *before, gh_moment *changed, gh_error *err)
{
    const gh_world_parameters *parameters = &environment->world->parameters;
    double hours = changed->skip;
    if (changed->clock == GH_CLOCK_TIME) {
        /* Asking for the time that it is already must not round up to a whole day. */
        double ahead = changed->time - gh_read_clock(parameters, before).time;
        hours = fabs(ahead) < 1e-9 ? 0 : 24 * gh_fraction(ahead);
        changed->clock = before->clock;
    }
    changed->ticks += hours / 24 * parameters->day_length;
    changed->minutes += 60 * hours;
    changed->skip = 0;
    return gh_moment_check(changed, parameters, err);
}

static bool set(gh_environment *environment, const char *key, gh_setting value, gh_error *err)
{
    if (gh_name_index(key, GH_NAMES("day", "seconds", "code", "code_age")) >= 0)
        return gh_fail(err, "\"%s\" is not a setting of a running world", key);
    gh_arena script = {0};
    gh_moment before = bounded_moment(environment), changed = before;
    if (!gh_moment_set(&changed, environment->world, &script, key, value, err) ||
        !move_clock(environment, &before, &changed, err)) {
        gh_arena_free(&script);
        return false;
    }
    if (changed.plan.script != before.plan.script) {
        gh_arena_free(&environment->script);
        environment->script = script;
    }
    /* A date names the day that the running clock has reached. */
    if (gh_name_equal(key, "date"))
        changed.date -= gh_read_clock(&environment->world->parameters, &changed).day;
    bool synchronised = gh_name_index(key, GH_NAMES("ticks", "minutes")) >= 0;
    if (synchronised)
        changed.debug_time = GH_UNSET;
    changed.seconds = environment->anchor.seconds;
    changed.code_age = environment->anchor.code_age;
    environment->anchor = changed;
    environment->anchored = environment->now;
    /* Another clock's minutes have no history here. */
    if (changed.clock != before.clock)
        start_telling(environment);
    return true;
}

bool gh_environment_set(gh_environment *environment, const char *key, const char *value, gh_error *err)
{
    return set(environment, key, (gh_setting){.text = value}, err);
}

bool gh_environment_synchronize(gh_environment *environment, double ticks, gh_error *err)
{
    gh_error cause;
    return set(environment, "ticks", (gh_setting){.number = ticks}, &cause) ||
           gh_fail(err, "the tick count %s", cause.message);
}

const char *gh_environment_apply_code(gh_environment *environment, uint32_t code)
{
    gh_environment_moment(environment);
    if (gh_is_fog_code(code) && code != environment->anchor.code) {
        environment->anchor.code = code;
        environment->anchor.code_age = 0;
        environment->code_applied = environment->now;
    }
    return gh_code_cue(code);
}

bool gh_environment_refresh_day_group(gh_environment *environment)
{
    gh_moment moment = bounded_moment(environment);
    size_t before = environment->group;
    environment->group =
        gh_day_group_on(environment->world, &moment, gh_read_clock(&environment->world->parameters, &moment).day);
    return environment->group != before;
}

const char *gh_environment_next_turn(gh_environment *environment, double *minutes)
{
    gh_moment moment = bounded_moment(environment);
    double now = gh_read_clock(&environment->world->parameters, &moment).minutes;
    /* It looks at `told_until` again first, in case a setting has changed the weather there. */
    environment->told_until = gh_clamp(environment->told_until, now - GH_DAY_MINUTES, now);
    for (;;) {
        gh_weather_kind kind = gh_forecast_at(environment->world, &moment, environment->told_until).current.kind;
        if (kind != environment->told_kind) {
            environment->told_kind = kind;
            if (minutes)
                *minutes = environment->told_until;
            return gh_weather_names[kind];
        }
        if (environment->told_until >= now)
            return NULL;
        environment->told_until =
            gh_min(gh_next_possible_turn(environment->world, &moment, environment->told_until), now);
    }
}

gh_fields *gh_environment_snapshot(gh_environment *environment, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_moment moment = gh_environment_moment(environment);
    gh_fields *fields = NULL;
    if (gh_moment_check(&moment, &environment->world->parameters, err)) {
        gh_state state = gh_state_at(environment->world, moment);
        fields = gh_state_fields(environment->world, &state, 0, err);
    }
    gh_float_mode_leave(&callers);
    return fields;
}

double gh_environment_sight(gh_environment *environment, const float position[3], const float *lamps, size_t lamp_count)
{
    fenv_t callers = gh_float_mode_enter();
    const gh_world_parameters *parameters = &environment->world->parameters;
    double light = 0;
    for (size_t i = 0; i < lamp_count; i++, lamps += 3)
        light = gh_max(gh_lamp_light(parameters, gh_vec3(lamps[0], lamps[1], lamps[2]),
                                     gh_vec3(position[0], position[1], position[2])),
                       light);
    gh_state state = gh_state_at(environment->world, bounded_moment(environment));
    double sight = gh_sight(parameters, &state.play, light);
    gh_float_mode_leave(&callers);
    return sight;
}
