/* A moment whose clock runs. The clock is an anchor and the time since, so a skip lands exactly where waiting would. */
#include "ref/world/state.h"

#include "base/float_mode.h"
#include "base/names.h"
#include "ref/world/codes.h"

#include <stdlib.h>

enum { DAY_MINUTES = 1440 };

struct gh_environment {
    const gh_world *world;
    gh_time_source *source;
    void *user;
    gh_arena script;
    gh_moment anchor;
    double now, started, anchored, code_applied; /* by the source, which is never let run backwards */
    size_t group;                                /* as last told */
    double told_until;                           /* the game minute up to which turns have been told */
    gh_weather_kind told_kind;
};

gh_moment gh_environment_moment(gh_environment *self)
{
    double reading = self->source(self->user);
    self->now = isfinite(reading) ? gh_max(reading, self->now) : self->now;
    gh_moment moment = self->anchor;
    moment.ticks += self->now - self->anchored;
    moment.minutes += (self->now - self->anchored) * gh_moment_pace(&moment);
    /* Ticks are the same for every client, so all see the same lightning. */
    moment.seconds = moment.clock == GH_CLOCK_TICKS ? moment.ticks : moment.seconds + (self->now - self->started);
    moment.code_age += self->now - self->code_applied;
    return moment;
}

/* The moment now, with its clock stopped at the end of its range. */
static gh_moment bounded_moment(gh_environment *self)
{
    gh_moment moment = gh_environment_moment(self);
    moment.ticks = gh_min(moment.ticks, self->world->figures.max_ticks);
    moment.minutes = gh_min(moment.minutes, GH_MOST_MINUTES);
    moment.seconds = gh_min(moment.seconds, GH_MOST_MINUTES);
    return moment;
}

static void start_telling(gh_environment *self)
{
    gh_moment moment = bounded_moment(self);
    self->told_until = gh_read_clock(&self->world->figures, &moment).minutes;
    self->told_kind = gh_forecast_at(self->world, &moment, self->told_until).current.kind;
}

void gh_environment_reset(gh_environment *self)
{
    gh_viewer viewer = self->anchor.viewer;
    gh_environment_moment(self);
    gh_arena_free(&self->script);
    self->anchor = self->world->defaults;
    self->anchor.viewer = viewer;
    self->anchor.clock = GH_CLOCK_MINUTES;
    self->anchor.minutes = 60 * self->world->figures.start_hour;
    self->started = self->anchored = self->code_applied = self->now;
    self->group = SIZE_MAX;
    start_telling(self);
}

gh_environment *gh_environment_create(const gh_world *world, gh_time_source *now, void *user, gh_error *err)
{
    double first = now(user);
    if (!isfinite(first)) {
        gh_fail(err, "the time source gave %g; expected seconds", first);
        return NULL;
    }
    gh_environment *self = malloc(sizeof *self);
    if (!self) {
        gh_fail_memory(err);
        return NULL;
    }
    *self = (gh_environment){.world = world, .source = now, .user = user, .anchor = world->defaults, .now = first};
    gh_environment_reset(self);
    return self;
}

void gh_environment_free(gh_environment *self)
{
    if (self)
        gh_arena_free(&self->script);
    free(self);
}

/* Turns the settings that name a time into a move of the running clock. */
static bool move_clock(const gh_environment *self, const gh_moment *before, gh_moment *changed, gh_error *err)
{
    const gh_figures *figures = &self->world->figures;
    double hours = changed->skip;
    if (changed->clock == GH_CLOCK_TIME) {
        /* Asking for the time that it is already must not round up to a whole day. */
        double ahead = changed->time - gh_read_clock(figures, before).time;
        hours = fabs(ahead) < 1e-9 ? 0 : 24 * gh_fraction(ahead);
        changed->clock = before->clock;
    }
    changed->ticks += hours / 24 * figures->day_length;
    changed->minutes += 60 * hours;
    changed->skip = 0;
    return gh_moment_check(changed, figures, err);
}

static bool set(gh_environment *self, const char *key, gh_setting value, gh_error *err)
{
    if (gh_name_index(key, GH_NAMES("day", "seconds", "code", "code_age")) >= 0)
        return gh_fail(err, "\"%s\" is not a setting of a running world", key);
    gh_arena script = {0};
    gh_moment before = bounded_moment(self), changed = before;
    if (!gh_moment_set(&changed, self->world, &script, key, value, err) || !move_clock(self, &before, &changed, err)) {
        gh_arena_free(&script);
        return false;
    }
    if (gh_name_equal(key, "script")) {
        gh_arena_free(&self->script);
        self->script = script;
    }
    bool synchronised = gh_name_index(key, GH_NAMES("ticks", "minutes")) >= 0;
    if (synchronised)
        changed.debug_time = GH_UNSET;
    changed.seconds = self->anchor.seconds;
    changed.code_age = self->anchor.code_age;
    self->anchor = changed;
    self->anchored = self->now;
    /* Another clock's minutes have no history here. */
    if (changed.clock != before.clock)
        start_telling(self);
    return true;
}

bool gh_environment_set(gh_environment *self, const char *key, const char *value, gh_error *err)
{
    return set(self, key, (gh_setting){value, 0}, err);
}

bool gh_environment_synchronize(gh_environment *self, double ticks, gh_error *err)
{
    gh_error cause;
    return set(self, "ticks", (gh_setting){NULL, ticks}, &cause) || gh_fail(err, "the tick count %s", cause.message);
}

const char *gh_environment_apply_code(gh_environment *self, uint32_t code)
{
    gh_environment_moment(self);
    if (gh_is_fog_code(code) && code != self->anchor.code) {
        self->anchor.code = code;
        self->anchor.code_age = 0;
        self->code_applied = self->now;
    }
    return gh_code_cue(code);
}

bool gh_environment_refresh_day_group(gh_environment *self)
{
    gh_moment moment = bounded_moment(self);
    size_t before = self->group;
    self->group = gh_day_group_on(self->world, &moment, gh_read_clock(&self->world->figures, &moment).day);
    return self->group != before;
}

const char *gh_environment_next_turn(gh_environment *self, double *minutes)
{
    gh_moment moment = bounded_moment(self);
    double now = gh_read_clock(&self->world->figures, &moment).minutes;
    /* It looks at `told_until` again first, in case a setting has changed the weather there. */
    self->told_until = gh_clamp(self->told_until, now - DAY_MINUTES, now);
    for (;;) {
        gh_weather_kind kind = gh_forecast_at(self->world, &moment, self->told_until).current.kind;
        if (kind != self->told_kind) {
            self->told_kind = kind;
            if (minutes)
                *minutes = self->told_until;
            return gh_weather_names[kind];
        }
        if (self->told_until >= now)
            return NULL;
        self->told_until = gh_min(gh_next_possible_turn(self->world, &moment, self->told_until), now);
    }
}

gh_fields *gh_environment_snapshot(gh_environment *self, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_moment moment = gh_environment_moment(self);
    gh_fields *fields = NULL;
    if (gh_moment_check(&moment, &self->world->figures, err)) {
        gh_state state = gh_state_at(self->world, moment);
        fields = gh_state_fields(self->world, &state, 0, err);
    }
    gh_float_mode_leave(&callers);
    return fields;
}

double gh_environment_sight(gh_environment *self, const float position[3], const float *lamps, size_t lamp_count)
{
    fenv_t callers = gh_float_mode_enter();
    const gh_figures *figures = &self->world->figures;
    double light = 0;
    for (size_t i = 0; i < lamp_count; i++, lamps += 3)
        light = gh_max(gh_lamp_light(figures, gh_vec3(lamps[0], lamps[1], lamps[2]),
                                     gh_vec3(position[0], position[1], position[2])),
                       light);
    gh_state state = gh_state_at(self->world, bounded_moment(self));
    double sight = gh_sight(figures, &state.play, light);
    gh_float_mode_leave(&callers);
    return sight;
}
