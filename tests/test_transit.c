/* The transit state machine. A host's log has a letter and a generation for each event: Begin, resume (S), Release,
 * Wait. */
#include "tests/support/support.h"

typedef struct host host;

struct host {
    gh_transit *transit;
    gh_buffer log;
    double now;
    int fails;              /* a bit for each event to fail */
    int depth;              /* of callbacks */
    void (*meddle)(host *); /* called once, within the event numbered `meddle_at` */
    int meddle_at, events;
    bool paused;
    uint64_t reserved;
};

static double read_now(void *user)
{
    return ((const host *)user)->now;
}

/* Checks that each edge comes once, and only after what it undoes. */
static bool on_event(gh_transit *transit, gh_transit_event event, gh_reveal reveal, void *user)
{
    host *self = user;
    assert_ptr_equal(transit, self->transit);
    assert_int_equal(self->depth, 0);
    if (self->fails >> event & 1)
        return false;
    gh_buffer_format(&self->log, "%c%d ", "BSRW"[event], (int)reveal.generation);
    assert_true(event == GH_EVENT_BEGIN    ? !self->reserved
                : event == GH_EVENT_RESUME ? self->paused
                                           : event != GH_EVENT_RELEASE || self->reserved == reveal.generation);
    self->paused = event == GH_EVENT_BEGIN || (self->paused && event != GH_EVENT_RESUME);
    self->reserved = event == GH_EVENT_BEGIN ? reveal.generation : event == GH_EVENT_RELEASE ? 0 : self->reserved;
    self->depth++;
    if (self->events++ == self->meddle_at && self->meddle)
        self->meddle(self);
    self->depth--;
    return true;
}

static void release_transit(void *transit)
{
    gh_transit_free(transit);
}

static host *new_host(void)
{
    host *self = GH_NEW(test_arena(), host, 1);
    self->log.arena = test_arena();
    self->transit = keep(gh_transit_create(NULL, on_event, read_now, self, NULL), release_transit);
    return self;
}

#define assert_log(self, expected) assert_string_equal(gh_buffer_string(&(self)->log), expected)

static bool acknowledge(const host *self, int step, gh_reveal reveal)
{
    if (step == 0)
        return gh_transit_ready(self->transit, reveal, GH_READY_ALL);
    return (step == 1   ? gh_transit_materialized
            : step == 2 ? gh_transit_visible
                        : gh_transit_complete)(self->transit, reveal);
}

static void finish(host *self)
{
    for (int step = 0; step < 4; step++)
        acknowledge(self, step, gh_transit_current_reveal(self->transit));
}

/* 0 is idle, 1 has the notice, 2 the destination, and 3 to 6 each acknowledgement. */
static void go_to_stage(host *self, int stage)
{
    if (stage > 0)
        gh_transit_notice(self->transit, 10);
    if (stage > 1)
        gh_transit_destination(self->transit, 10, 77);
    for (int step = 0; step < stage - 2; step++)
        acknowledge(self, step, (gh_reveal){1, 77});
}

static void teleport_again(host *self)
{
    assert_true(gh_transit_notice(self->transit, 11) && gh_transit_destination(self->transit, 11, 88));
}

static void disconnect(host *self)
{
    gh_transit_reset(self->transit);
}

static void assert_converged(const host *self)
{
    assert_int_equal(gh_transit_update(self->transit), 0);
    assert_false(self->paused || self->reserved);
}

TEST(the_notice_and_the_destination_may_come_in_either_order)
{
    host *usual = new_host(), *early = new_host(), *login = new_host();
    go_to_stage(usual, 2);
    assert_true(gh_transit_destination(early->transit, 10, 77));
    assert_log(early, "");
    assert_true(gh_transit_notice(early->transit, 10) && gh_transit_login(login->transit, 77));
    assert_false(gh_transit_login(login->transit, 78));
    host *const all[] = {usual, early, login};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(gh_transit_current_reveal(all[i]->transit).cell, 77);
        finish(all[i]);
        assert_log(all[i], "B1 S1 R1 ");
        assert_int_equal(gh_transit_current_phase(all[i]->transit), GH_TRANSIT_COMPLETE);
    }
}

TEST(duplicate_old_and_equal_sequences_are_refused_and_they_wrap)
{
    gh_transit *transit = new_host()->transit;
    assert_true(gh_transit_notice(transit, 65535));
    assert_false(gh_transit_notice(transit, 65535) || gh_transit_notice(transit, 65534) ||
                 gh_transit_notice(transit, 32767) || gh_transit_destination(transit, 65534, 1));
    assert_true(gh_transit_destination(transit, 65535, 1));
    assert_false(gh_transit_destination(transit, 65535, 2));
    assert_true(gh_transit_destination(transit, 1, 3));
    assert_false(gh_transit_destination(transit, 1, 4) || gh_transit_destination(transit, 0, 4));
    assert_true(gh_transit_notice(transit, 0) && gh_transit_current_phase(transit) == GH_TRANSIT_AWAITING_DESTINATION);
    assert_true(gh_transit_notice(transit, 1) && gh_transit_current_reveal(transit).cell == 3);
    /* A destination whose notice is passed over is forgotten. */
    assert_true(gh_transit_destination(transit, 2, 5) && gh_transit_notice(transit, 3));
    assert_int_equal(gh_transit_current_reveal(transit).generation, 0);
}

TEST(only_the_next_acknowledgement_of_the_exact_reveal_is_accepted)
{
    for (int i = 0; i < 7 * 4; i++) {
        int stage = i / 4, step = i % 4;
        host *self = new_host();
        go_to_stage(self, stage);
        assert_false(acknowledge(self, step, (gh_reveal){2, 77}) || acknowledge(self, step, (gh_reveal){1, 78}) ||
                     acknowledge(self, step, (gh_reveal){0, 0}));
        assert_int_equal(acknowledge(self, step, (gh_reveal){1, 77}), step == stage - 2);
    }
}

TEST(readiness_needs_every_part_unless_the_place_cannot_load)
{
    for (unsigned readiness = 0; readiness < 16; readiness++) {
        host *self = new_host();
        go_to_stage(self, 2);
        assert_int_equal(gh_transit_ready(self->transit, (gh_reveal){1, 77}, readiness), readiness >= 7);
    }
}

TEST(a_newer_teleport_supersedes_at_any_stage)
{
    static const char *const logs[] = {"B1 R1 B2 S2 R2 ", "B1 R1 B2 S2 R2 ", "B1 S1 R1 B2 S2 R2 ", "B1 S1 R1 B2 S2 R2 ",
                                       "B1 S1 R1 B2 S2 R2 "};
    for (int stage = 2; stage <= 6; stage++) {
        host *self = new_host();
        go_to_stage(self, stage);
        teleport_again(self);
        for (int step = 0; step < 4; step++)
            assert_false(acknowledge(self, step, (gh_reveal){1, 77}));
        finish(self);
        assert_log(self, logs[stage - 2]);
    }
}

TEST(a_disconnect_in_any_state_converges_and_a_new_session_starts_clean)
{
    for (int i = 0; i < 7 * 8; i++) {
        host *self = new_host();
        self->fails = i % 8;
        go_to_stage(self, i / 8);
        disconnect(self);
        self->fails = 0;
        assert_converged(self);
        assert_int_equal(gh_transit_current_phase(self->transit), GH_TRANSIT_IDLE);
        assert_true(gh_transit_notice(self->transit, 3) && gh_transit_destination(self->transit, 3, 77));
        assert_int_equal(gh_transit_current_reveal(self->transit).generation, i / 8 > 1 ? 2 : 1);
    }
}

TEST(a_failed_edge_is_retried_and_happens_once)
{
    host *self = new_host();
    self->fails = 1 << GH_EVENT_RESUME;
    go_to_stage(self, 6);
    assert_int_equal(gh_transit_update(self->transit), 2);
    self->fails = 1 << GH_EVENT_RELEASE;
    assert_int_equal(gh_transit_update(self->transit), 1);
    self->fails = 0;
    assert_converged(self);
    assert_converged(self);
    assert_log(self, "B1 S1 R1 ");
}

TEST(a_callback_may_acknowledge_supersede_or_disconnect_at_every_event)
{
    void (*const meddlers[])(host *) = {finish, teleport_again, disconnect};
    for (int i = 0; i < 3 * 4; i++) {
        host *self = new_host();
        self->meddle = meddlers[i / 4];
        self->meddle_at = i % 4;
        go_to_stage(self, 2);
        self->now += 9;
        gh_transit_update(self->transit);
        finish(self);
        finish(self);
        assert_true(self->events > self->meddle_at);
        assert_converged(self);
        assert_int_equal(gh_transit_current_phase(self->transit), i / 4 == 2 ? GH_TRANSIT_IDLE : GH_TRANSIT_COMPLETE);
    }
}

TEST(there_is_one_wait_cue_after_five_seconds_and_never_a_timeout)
{
    host *self = new_host();
    go_to_stage(self, 2);
    static const double times[] = {4.99, 5, 1e6};
    for (int i = 0; i < 3; i++) {
        self->now = times[i];
        gh_transit_update(self->transit);
        assert_log(self, i ? "B1 W1 " : "B1 ");
    }
    assert_int_equal(gh_transit_current_phase(self->transit), GH_TRANSIT_LOADING);
}

static void act_at_random(host *self, uint32_t *seed)
{
    int action = (int)(12 * gh_random(seed));
    uint16_t sequence = (uint16_t)(65500 + self->events / 3 + (int)(3 * gh_random(seed)));
    self->fails = gh_random(seed) < 0.2 ? (int)(*seed & 15) : 0;
    self->now += 0.5;
    if (action < 8)
        acknowledge(self, action % 4, gh_transit_current_reveal(self->transit));
    else if (action < 11)
        (void)(action == 8 ? gh_transit_notice(self->transit, sequence)
                           : gh_transit_destination(self->transit, sequence, 1));
    else if (*seed % 8)
        gh_transit_update(self->transit);
    else
        disconnect(self);
}

TEST(two_instances_survive_any_order_of_anything)
{
    host *pair[] = {new_host(), new_host()};
    uint32_t seeds[] = {1, 1};
    for (int i = 0; i < 40000; i++)
        act_at_random(pair[i % 2], &seeds[i % 2]);
    assert_true(pair[0]->events > 300);
    assert_log(pair[0], gh_buffer_string(&pair[1]->log));
    pair[0]->fails = 0;
    disconnect(pair[0]);
    assert_converged(pair[0]);
}

TEST(the_example_host_captures_each_scene_at_its_reveal)
{
    needs_posix();
    write_json("a.json", "{'size': [8, 8], 'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 1, 0]}}, 'sky': "
                         "{'keyframes': [{'fog': {'color': '#f00'}}]}}");
    write_text("b.json", replaced(read_text("a.json"), "#f00", "#00f"));
    const char *example = "\"$(dirname \"$(command -v goldenhour)\")/examples/teleport\"";
    assert_contains(
        assert_exit(0, "%s a.json b.json a.png b.png", example).out,
        "cell 1: please wait\nframe 17: cell 1: resume\nframe 18: cell 1: release\nframe 19: captured b.png\n");
    assert_color(load_image("a.png"), 0, 0, 1, 0, 0);
    assert_color(load_image("b.png"), 0, 0, 0, 0, 1);
    assert_exit(2, "%s a.json gone.json a.png c.png", example);
    assert_false(gh_path_exists("c.png"));
}
