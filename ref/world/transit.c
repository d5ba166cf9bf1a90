/* Each call changes the state first and queues what the host is then owed. One loop delivers the queue, and never from
 * within a callback, so re-entry and retries need no cases of their own. */
#include "ref/world/state.h"

#include <goldenhour/transit.h>
#include <stdlib.h>
#include <string.h>

/* The most events that one reveal can queue, counting those that end the reveal before it. */
enum { EVENTS_PER_REVEAL = 8 };

typedef struct {
    gh_transit_event event;
    gh_reveal reveal;
} owed_event;

typedef struct {
    bool known;
    uint16_t sequence;
    uint32_t cell;
} message;

struct gh_transit {
    gh_transit_handler *on_event;
    gh_time_source *now;
    void *user;
    double cue_after, waiting_since;
    gh_transit_phase phase;
    gh_reveal reveal;      /* the latest, live or not */
    message notice, early; /* the newest notice, and a destination that has come ahead of its own */
    bool paused, reserved, cued, delivering;
    gh_arena arena;
    GH_LIST(owed_event) owed;
};

gh_transit *gh_transit_create(const gh_world *world, gh_transit_handler *on_event, gh_time_source *now, void *user,
                              gh_error *err)
{
    gh_transit *transit = malloc(sizeof *transit);
    if (transit)
        *transit = (gh_transit){.on_event = on_event,
                                .now = now,
                                .user = user,
                                .cue_after = (world ? &world->parameters : &gh_default_parameters)->wait_cue};
    else
        gh_fail_memory(err);
    return transit;
}

void gh_transit_free(gh_transit *transit)
{
    if (transit)
        gh_arena_free(&transit->arena);
    free(transit);
}

gh_transit_phase gh_transit_current_phase(const gh_transit *transit)
{
    return transit->phase;
}

gh_reveal gh_transit_current_reveal(const gh_transit *transit)
{
    return transit->phase >= GH_TRANSIT_LOADING ? transit->reveal : (gh_reveal){0};
}

/* Room is taken when a transit starts, so that nothing later can fail. */
static bool make_room(gh_transit *transit)
{
    return GH_RESERVE(&transit->arena, transit->owed, EVENTS_PER_REVEAL);
}

static void owe(gh_transit *transit, gh_transit_event event, gh_reveal reveal)
{
    GH_PUSH(&transit->arena, transit->owed, (owed_event){event, reveal});
}

/* Always true, so that an accepting function can return it. */
static bool deliver(gh_transit *transit)
{
    if (transit->delivering)
        return true;
    transit->delivering = true;
    while (transit->owed.count &&
           transit->on_event(transit, transit->owed.items[0].event, transit->owed.items[0].reveal, transit->user))
        memmove(transit->owed.items, transit->owed.items + 1, --transit->owed.count * sizeof(owed_event));
    transit->delivering = false;
    return true;
}

static void resume(gh_transit *transit)
{
    if (transit->paused)
        owe(transit, GH_EVENT_RESUME, transit->reveal);
    transit->paused = false;
}

static void release(gh_transit *transit)
{
    if (transit->reserved)
        owe(transit, GH_EVENT_RELEASE, transit->reveal);
    transit->reserved = false;
}

/* A paused simulation stays so: the new reveal will resume it. */
static void supersede(gh_transit *transit)
{
    release(transit);
    transit->phase = GH_TRANSIT_AWAITING_DESTINATION;
    transit->waiting_since = transit->now(transit->user);
    transit->cued = false;
}

static void begin(gh_transit *transit, uint32_t cell)
{
    transit->reveal = (gh_reveal){transit->reveal.generation + 1, cell};
    transit->phase = GH_TRANSIT_LOADING;
    transit->paused = transit->reserved = true;
    owe(transit, GH_EVENT_BEGIN, transit->reveal);
}

/* Sequence numbers wrap, so one is newer if it is less than half of their range ahead. */
static bool is_newer(uint16_t sequence, message than)
{
    uint16_t ahead = (uint16_t)(sequence - than.sequence);
    return !than.known || (ahead > 0 && ahead < 0x8000);
}

bool gh_transit_login(gh_transit *transit, uint32_t cell)
{
    if (transit->phase != GH_TRANSIT_IDLE || !make_room(transit))
        return false;
    supersede(transit);
    begin(transit, cell);
    return deliver(transit);
}

bool gh_transit_notice(gh_transit *transit, uint16_t sequence)
{
    if (!is_newer(sequence, transit->notice) || !make_room(transit))
        return false;
    transit->notice = (message){.known = true, .sequence = sequence};
    supersede(transit);
    if (transit->early.known && transit->early.sequence == sequence)
        begin(transit, transit->early.cell);
    transit->early.known = transit->early.known && is_newer(transit->early.sequence, transit->notice);
    return deliver(transit);
}

bool gh_transit_destination(gh_transit *transit, uint16_t sequence, uint32_t cell)
{
    if (transit->phase == GH_TRANSIT_AWAITING_DESTINATION && sequence == transit->notice.sequence) {
        begin(transit, cell);
        return deliver(transit);
    }
    if (!is_newer(sequence, transit->notice) || !is_newer(sequence, transit->early))
        return false;
    transit->early = (message){.known = true, .sequence = sequence, .cell = cell};
    return true;
}

static bool advance(gh_transit *transit, gh_reveal reveal, gh_transit_phase to)
{
    if (transit->phase + 1 != to || reveal.generation != transit->reveal.generation ||
        reveal.cell != transit->reveal.cell)
        return false;
    transit->phase = to;
    if (to == GH_TRANSIT_MATERIALIZED)
        resume(transit);
    if (to == GH_TRANSIT_VISIBLE)
        release(transit);
    return deliver(transit);
}

bool gh_transit_ready(gh_transit *transit, gh_reveal reveal, unsigned readiness)
{
    return (readiness & GH_READY_UNLOADABLE || (readiness & GH_READY_ALL) == GH_READY_ALL) &&
           advance(transit, reveal, GH_TRANSIT_READY);
}

bool gh_transit_materialized(gh_transit *transit, gh_reveal reveal)
{
    return advance(transit, reveal, GH_TRANSIT_MATERIALIZED);
}

bool gh_transit_visible(gh_transit *transit, gh_reveal reveal)
{
    return advance(transit, reveal, GH_TRANSIT_VISIBLE);
}

bool gh_transit_complete(gh_transit *transit, gh_reveal reveal)
{
    return advance(transit, reveal, GH_TRANSIT_COMPLETE);
}

size_t gh_transit_update(gh_transit *transit)
{
    bool waiting = transit->phase > GH_TRANSIT_IDLE && transit->phase < GH_TRANSIT_VISIBLE;
    if (waiting && !transit->cued && transit->now(transit->user) - transit->waiting_since >= transit->cue_after) {
        transit->cued = true;
        owe(transit, GH_EVENT_WAIT_CUE, gh_transit_current_reveal(transit));
    }
    deliver(transit);
    return transit->owed.count;
}

void gh_transit_reset(gh_transit *transit)
{
    resume(transit);
    release(transit);
    transit->phase = GH_TRANSIT_IDLE;
    transit->notice = transit->early = (message){0};
    deliver(transit);
}
