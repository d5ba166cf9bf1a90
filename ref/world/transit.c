/* Each call changes the state first and queues what the host is then owed. One loop delivers the queue, and never from
 * within a callback, so re-entry and retries need no cases of their own. */
#include "ref/world/state.h"

#include <goldenhour/transit.h>
#include <stdlib.h>
#include <string.h>

/* The most that one reveal can come to owe, with what ending the one before it does. */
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
    gh_transit_callback *callback;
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

gh_transit *gh_transit_create(const gh_world *world, gh_transit_callback *callback, gh_time_source *now, void *user,
                              gh_error *err)
{
    gh_transit *self = malloc(sizeof *self);
    if (self)
        *self = (gh_transit){.callback = callback,
                             .now = now,
                             .user = user,
                             .cue_after = (world ? &world->figures : &gh_default_figures)->wait_cue};
    else
        gh_fail_memory(err);
    return self;
}

void gh_transit_free(gh_transit *self)
{
    if (self)
        gh_arena_free(&self->arena);
    free(self);
}

gh_transit_phase gh_transit_current_phase(const gh_transit *self)
{
    return self->phase;
}

gh_reveal gh_transit_current_reveal(const gh_transit *self)
{
    return self->phase >= GH_TRANSIT_LOADING ? self->reveal : (gh_reveal){0};
}

/* Room is taken when a transit starts, so that nothing later can fail. */
static bool make_room(gh_transit *self)
{
    return GH_RESERVE(&self->arena, self->owed, EVENTS_PER_REVEAL);
}

static void owe(gh_transit *self, gh_transit_event event, gh_reveal reveal)
{
    GH_PUSH(&self->arena, self->owed, (owed_event){event, reveal});
}

/* Always true, so that an accepting function can return it. */
static bool deliver(gh_transit *self)
{
    if (self->delivering)
        return true;
    self->delivering = true;
    while (self->owed.count && self->callback(self, self->owed.items[0].event, self->owed.items[0].reveal, self->user))
        memmove(self->owed.items, self->owed.items + 1, --self->owed.count * sizeof(owed_event));
    self->delivering = false;
    return true;
}

static void resume(gh_transit *self)
{
    if (self->paused)
        owe(self, GH_EVENT_RESUME, self->reveal);
    self->paused = false;
}

static void release(gh_transit *self)
{
    if (self->reserved)
        owe(self, GH_EVENT_RELEASE, self->reveal);
    self->reserved = false;
}

/* A paused simulation stays so: the new reveal will resume it. */
static void supersede(gh_transit *self)
{
    release(self);
    self->phase = GH_TRANSIT_AWAITING_DESTINATION;
    self->waiting_since = self->now(self->user);
    self->cued = false;
}

static void begin(gh_transit *self, uint32_t cell)
{
    self->reveal = (gh_reveal){self->reveal.generation + 1, cell};
    self->phase = GH_TRANSIT_LOADING;
    self->paused = self->reserved = true;
    owe(self, GH_EVENT_BEGIN, self->reveal);
}

/* Within half of the numbers ahead, as they wrap. */
static bool is_newer(uint16_t sequence, message than)
{
    uint16_t ahead = (uint16_t)(sequence - than.sequence);
    return !than.known || (ahead > 0 && ahead < 0x8000);
}

bool gh_transit_login(gh_transit *self, uint32_t cell)
{
    if (self->phase != GH_TRANSIT_IDLE || !make_room(self))
        return false;
    supersede(self);
    begin(self, cell);
    return deliver(self);
}

bool gh_transit_notice(gh_transit *self, uint16_t sequence)
{
    if (!is_newer(sequence, self->notice) || !make_room(self))
        return false;
    self->notice = (message){true, sequence, 0};
    supersede(self);
    if (self->early.known && self->early.sequence == sequence)
        begin(self, self->early.cell);
    self->early.known = self->early.known && is_newer(self->early.sequence, self->notice);
    return deliver(self);
}

bool gh_transit_destination(gh_transit *self, uint16_t sequence, uint32_t cell)
{
    if (self->phase == GH_TRANSIT_AWAITING_DESTINATION && sequence == self->notice.sequence) {
        begin(self, cell);
        return deliver(self);
    }
    if (!is_newer(sequence, self->notice) || !is_newer(sequence, self->early))
        return false;
    self->early = (message){true, sequence, cell};
    return true;
}

static bool advance(gh_transit *self, gh_reveal reveal, gh_transit_phase to)
{
    if (self->phase + 1 != to || reveal.generation != self->reveal.generation || reveal.cell != self->reveal.cell)
        return false;
    self->phase = to;
    if (to == GH_TRANSIT_MATERIALIZED)
        resume(self);
    if (to == GH_TRANSIT_VISIBLE)
        release(self);
    return deliver(self);
}

bool gh_transit_ready(gh_transit *self, gh_reveal reveal, unsigned readiness)
{
    return (readiness & GH_READY_UNLOADABLE || (readiness & GH_READY_ALL) == GH_READY_ALL) &&
           advance(self, reveal, GH_TRANSIT_READY);
}

bool gh_transit_materialized(gh_transit *self, gh_reveal reveal)
{
    return advance(self, reveal, GH_TRANSIT_MATERIALIZED);
}

bool gh_transit_visible(gh_transit *self, gh_reveal reveal)
{
    return advance(self, reveal, GH_TRANSIT_VISIBLE);
}

bool gh_transit_complete(gh_transit *self, gh_reveal reveal)
{
    return advance(self, reveal, GH_TRANSIT_COMPLETE);
}

size_t gh_transit_update(gh_transit *self)
{
    bool waiting = self->phase > GH_TRANSIT_IDLE && self->phase < GH_TRANSIT_VISIBLE;
    if (waiting && !self->cued && self->now(self->user) - self->waiting_since >= self->cue_after) {
        self->cued = true;
        owe(self, GH_EVENT_WAIT_CUE, gh_transit_current_reveal(self));
    }
    deliver(self);
    return self->owed.count;
}

void gh_transit_reset(gh_transit *self)
{
    resume(self);
    release(self);
    self->phase = GH_TRANSIT_IDLE;
    self->notice = self->early = (message){0};
    deliver(self);
}
