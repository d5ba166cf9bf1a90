/* What a scene works out only when a shot first needs it. Any number of threads may ask at once. */
#ifndef GH_SCENE_CACHE_H
#define GH_SCENE_CACHE_H

#include "base/arena.h"

#include <stdatomic.h>

/* Zero is empty. */
typedef _Atomic(struct gh_cache_entry *) gh_cache_slot;

typedef struct {
    gh_cache_slot newest; /* heads a list of all entries */
} gh_cache;

/* Makes a value in the arena. The value must depend on nothing but the scene. */
typedef const void *gh_cache_maker(const void *context, gh_arena *arena);

/* The slot's value, which is made if the slot is empty. NULL when out of memory. */
const void *gh_cached(gh_cache *cache, gh_cache_slot *slot, gh_cache_maker *make, const void *context);

void gh_cache_free(gh_cache *cache);

#endif
