/* When a frame may be shown after a teleport or a login. docs/transit.md has the contract.
 *
 * Each function that returns bool says whether it was accepted; a refusal changes nothing. Any of them but
 * gh_transit_free may be called from the handler. A gh_transit belongs to one thread. */
#ifndef GOLDENHOUR_TRANSIT_H
#define GOLDENHOUR_TRANSIT_H

#include <goldenhour/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gh_transit gh_transit;

/* One attempt to show one place. Generations count from 1 and never repeat. It is passed by value, so it never
 * grows. */
typedef struct gh_reveal {
    uint64_t generation;
    uint32_t cell;
} gh_reveal;

typedef enum gh_transit_phase {
    GH_TRANSIT_IDLE = 0,
    GH_TRANSIT_AWAITING_DESTINATION = 1,
    GH_TRANSIT_LOADING = 2,
    GH_TRANSIT_READY = 3,
    GH_TRANSIT_MATERIALIZED = 4,
    GH_TRANSIT_VISIBLE = 5, /* from here on a frame may be shown */
    GH_TRANSIT_COMPLETE = 6
} gh_transit_phase;

typedef enum gh_transit_event {
    GH_EVENT_BEGIN = 0,   /* pause the simulation, reserve the cell, and load it */
    GH_EVENT_RESUME = 1,  /* resume the simulation */
    GH_EVENT_RELEASE = 2, /* release that reveal's reservations */
    GH_EVENT_WAIT_CUE = 3
} gh_transit_event;

enum { GH_READY_RENDER = 1, GH_READY_COMPOSITE = 2, GH_READY_COLLISION = 4, GH_READY_ALL = 7, GH_READY_UNLOADABLE = 8 };

/* Return false to be asked again at the next gh_transit_update. Events come in order and never nest. */
typedef bool gh_transit_handler(gh_transit *transit, gh_transit_event event, gh_reveal reveal, void *user);

/* `world` gives the delay of the wait cue, and may be NULL for the default. Both functions get `user`. */
GH_API gh_transit *gh_transit_create(const gh_world *world, gh_transit_handler *on_event, gh_time_source *now,
                                     void *user, gh_error *err);
GH_API void gh_transit_free(gh_transit *transit);

/* From the server. A teleport's notice and its destination may come in either order. */
GH_API bool gh_transit_login(gh_transit *transit, uint32_t cell);
GH_API bool gh_transit_notice(gh_transit *transit, uint16_t sequence);
GH_API bool gh_transit_destination(gh_transit *transit, uint16_t sequence, uint32_t cell);

/* From the host, in this order. Readiness is GH_READY_ALL, or includes GH_READY_UNLOADABLE. */
GH_API bool gh_transit_ready(gh_transit *transit, gh_reveal reveal, unsigned readiness);
GH_API bool gh_transit_materialized(gh_transit *transit, gh_reveal reveal);
GH_API bool gh_transit_visible(gh_transit *transit, gh_reveal reveal);
GH_API bool gh_transit_complete(gh_transit *transit, gh_reveal reveal);

/* Call it every frame: it gives the wait cue and retries failed events. Returns how many are still owed. */
GH_API size_t gh_transit_update(gh_transit *transit);

/* For a disconnect: drops the teleport, forgets the sequence numbers, and owes the host whatever it still holds. */
GH_API void gh_transit_reset(gh_transit *transit);

GH_API gh_transit_phase gh_transit_current_phase(const gh_transit *transit);

/* Generation 0 when there is none. */
GH_API gh_reveal gh_transit_current_reveal(const gh_transit *transit);

#ifdef __cplusplus
}
#endif
#endif
