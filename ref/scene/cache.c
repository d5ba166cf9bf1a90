#include "ref/scene/cache.h"

/* An entry lies in its own arena. */
typedef struct gh_cache_entry {
    gh_arena arena;
    const void *value;
    struct gh_cache_entry *older;
} entry;

const void *gh_cached(gh_cache *cache, gh_cache_slot *slot, gh_cache_maker *make, const void *context)
{
    entry *known = atomic_load(slot);
    if (known)
        return known->value;
    gh_arena arena = {0};
    const void *value = make(context, &arena);
    entry *made = GH_NEW(&arena, entry, 1);
    if (!made || arena.exhausted) {
        gh_arena_free(&arena);
        return NULL;
    }
    *made = (entry){.arena = arena, .value = value};
    /* Two threads may make the same value. The loser frees its copy, so that no thread ever waits. */
    if (!atomic_compare_exchange_strong(slot, &known, made)) {
        gh_arena_free(&arena);
        return known->value;
    }
    made->older = atomic_exchange(&cache->newest, made);
    return value;
}

void gh_cache_free(gh_cache *cache)
{
    for (entry *next = atomic_load(&cache->newest); next;) {
        gh_arena arena = next->arena;
        next = next->older;
        gh_arena_free(&arena);
    }
}
