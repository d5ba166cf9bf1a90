/* A running world, on a clock that the test turns. */
#include "tests/support/support.h"

#include <pthread.h>

typedef struct {
    double now;
    gh_environment *environment;
} running;

static double read_now(void *user)
{
    return ((const running *)user)->now;
}

static void release_world(void *world)
{
    gh_world_free(world);
}

static void release_environment(void *environment)
{
    gh_environment_free(environment);
}

static gh_world *plain_world(void)
{
    return keep(gh_world_create(NULL), release_world);
}

static running *start(const gh_world *world)
{
    running *self = GH_NEW(test_arena(), running, 1);
    self->now = 1000;
    self->environment = keep(gh_environment_create(world, read_now, self, NULL), release_environment);
    return self;
}

static void set(const running *self, const char *key, const char *value)
{
    assert_true(gh_environment_set(self->environment, key, value, NULL));
}

static double value_of(const running *self, const char *name)
{
    gh_fields *state = gh_environment_snapshot(self->environment, NULL);
    double value = state ? gh_fields_find(state, name)->number : NAN;
    gh_fields_free(state);
    return value;
}

TEST(the_minute_clock_runs_at_the_last_pace_and_never_backwards)
{
    running *world = start(plain_world());
    world->now += 1440;
    assert_near(value_of(world, "minutes"), 2160, 0);
    set(world, "mission_pace", "4");
    set(world, "game_pace", "2");
    world->now += 10;
    assert_near(value_of(world, "minutes"), 2200, 0);
    set(world, "mission_pace", "unset");
    world->now += 10;
    assert_near(value_of(world, "minutes"), 2220, 0);
    world->now -= 500;
    assert_near(value_of(world, "minutes"), 2220, 0);
    set(world, "time", "13:00");
    assert_near(value_of(world, "minutes"), 2220, 1e-9);
    set(world, "time", "06:00");
    assert_near(value_of(world, "minutes"), 2880 + 360, 1e-9);
    assert_false(gh_environment_set(world->environment, "skip", "-1", NULL));
}

static const char *turns_of(const running *self)
{
    gh_buffer told = {.arena = test_arena()};
    double at;
    for (const char *kind; (kind = gh_environment_next_turn(self->environment, &at));)
        gh_buffer_format(&told, "%s at %g, ", kind, at);
    return gh_buffer_string(&told);
}

TEST(a_skip_equals_running_through)
{
    static const char *const names[] = {"minutes",         "weather.rain",       "weather.cloud",
                                        "weather.wetness", "weather.snow_cover", "fog.end",
                                        "sun.pitch",       "play.hash"};
    const gh_world *definition = plain_world();
    for (int seed = 0; seed < 18; seed++) {
        running *pair[] = {start(definition), start(definition)};
        for (int i = 0; i < 2; i++) {
            set(pair[i], "seed", text_of("%d", seed));
            set(pair[i], "climate", gh_climate_names[seed % 9]);
            set(pair[i], "script", "sand at 777 hold 20");
        }
        gh_buffer lived = {.arena = test_arena()};
        for (int minute = 0; minute < 60 * (1 + seed); minute += 4) {
            pair[0]->now += 4;
            value_of(pair[0], "minutes");
            gh_buffer_text(&lived, turns_of(pair[0]));
        }
        set(pair[1], "skip", text_of("%d", 1 + seed));
        for (size_t i = 0; i < GH_COUNT(names); i++)
            assert_near(value_of(pair[1], names[i]), value_of(pair[0], names[i]), 0);
        assert_string_equal(turns_of(pair[1]), gh_buffer_string(&lived));
        assert_contains(gh_buffer_string(&lived), "sand at 777, ");
    }
}

TEST(a_debug_time_lasts_until_the_next_synchronisation)
{
    running *world = start(plain_world());
    assert_true(gh_environment_synchronize(world->environment, 200, NULL));
    set(world, "debug_time", "darktide");
    world->now += 10;
    assert_true(value_of(world, "shown_time") == 0.0625 && value_of(world, "time") == 0.5);
    assert_false(gh_environment_synchronize(world->environment, NAN, NULL) ||
                 gh_environment_synchronize(world->environment, 2e9, NULL));
    assert_near(value_of(world, "darkness"), 1, 0);
    assert_true(gh_environment_synchronize(world->environment, 4020, NULL));
    assert_near(value_of(world, "shown_time"), 0, 0);
    world->now += 1.1e9;
    assert_true(isnan(value_of(world, "ticks")));
}

TEST(a_fog_holds_until_code_0_or_a_reset_and_other_codes_leave_it)
{
    running *world = start(plain_world());
    assert_null(gh_environment_apply_code(world->environment, 3));
    assert_string_equal(gh_environment_apply_code(world->environment, 0x76), "Thunder1");
    assert_null(gh_environment_apply_code(world->environment, 0x73));
    assert_near(value_of(world, "fog.end"), 30, 1e-9);
    gh_environment_apply_code(world->environment, 0);
    assert_near(value_of(world, "override.weight"), 0, 0);
    gh_environment_apply_code(world->environment, 1);
    set(world, "script", "storm");
    set(world, "option", "quality=low");
    gh_environment_reset(world->environment);
    assert_true(value_of(world, "override.weight") == 0 && value_of(world, "weather.rain") == 0 &&
                value_of(world, "caps.particles") == 1000);
}

TEST(refreshing_tells_of_each_new_day_group)
{
    running *world = start(gh_scene_world(
        load_scene("{'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 1, 0]}}, 'sky': {'groups': [{}, {}]}}")));
    double last = -1;
    for (int day = 0; day < 20; day++) {
        world->now = 1440 * day;
        assert_int_equal(gh_environment_refresh_day_group(world->environment),
                         value_of(world, "day_group.index") != last);
        assert_false(gh_environment_refresh_day_group(world->environment));
        last = value_of(world, "day_group.index");
    }
}

TEST(sight_depends_on_the_lamps_that_are_lit)
{
    running *world = start(plain_world());
    const float lamps[] = {50, 0, 5, 0, 2, 5}, here[] = {0, 0, 0};
    set(world, "time", "01:00");
    assert_near(gh_environment_sight(world->environment, here, lamps, 2), 0.9, 1e-12);
    assert_near(gh_environment_sight(world->environment, here, lamps, 1), 0.55, 1e-12);
}

/* Leaves a digest of all that it saw in `now`. */
static void *live_a_while(void *user)
{
    running *self = user;
    uint32_t digest = 0;
    gh_environment_set(self->environment, "climate", "autumn", NULL);
    for (uint32_t i = 0; i < 300; i++) {
        self->now = 97 * i;
        if (i % 50 == 0)
            gh_environment_synchronize(self->environment, 1e4 * i, NULL);
        gh_environment_apply_code(self->environment, i % 7);
        digest = gh_hash3(digest, (uint32_t)value_of(self, "play.hash"), (uint32_t)value_of(self, "fog.end"));
    }
    self->now = digest;
    return NULL;
}

TEST(two_instances_on_two_threads_never_meet)
{
    gh_world *usual = plain_world(), *other = plain_world();
    assert_true(gh_world_set_figure(other, "zero_time", 0, NULL));
    running *alone[] = {start(usual), start(other)}, *together[] = {start(usual), start(other), start(usual)};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, live_a_while, together[i]), 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    live_a_while(alone[0]);
    live_a_while(alone[1]);
    assert_true(alone[0]->now != alone[1]->now);
    for (int i = 0; i < 3; i++)
        assert_near(together[i]->now, alone[i % 2]->now, 0);
}
