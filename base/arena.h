/* Memory grouped by lifetime: all that an arena hands out is freed together. An arena belongs to one thread. */
#ifndef GH_BASE_ARENA_H
#define GH_BASE_ARENA_H

#include "base/error.h"

#define GH_COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    struct gh_arena_block *newest;
    bool exhausted; /* an allocation has failed, so a builder need only ask once, at its end */
} gh_arena;

/* Zeroed memory, or NULL. */
void *gh_arena_alloc(gh_arena *arena, size_t count, size_t size);
#define GH_NEW(arena, type, count) ((type *)gh_arena_alloc(arena, count, sizeof(type)))

char *gh_arena_text(gh_arena *arena, const char *text, size_t length);
GH_PRINTF(2) char *gh_arena_format(gh_arena *arena, const char *format, ...);
void gh_arena_free(gh_arena *arena);
/* An arena that is freed with this one, or NULL. Another thread may fill it. */
gh_arena *gh_arena_nested(gh_arena *arena);

/* Frees an arena that served another, which takes over any lack of memory. */
void gh_scratch_free(gh_arena *scratch, gh_arena *served);

/* Frees one allocation early. */
void gh_arena_release(gh_arena *arena, void *memory);

/* Takes over all the memory of another, which is left empty. */
void gh_arena_adopt(gh_arena *arena, gh_arena *other);

/* A growing array in an arena; zero is the empty list. Growing moves the items. */
#define GH_LIST(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* `items` is the address of a list's pointer. */
bool gh_arena_grow(gh_arena *arena, void *items, size_t *capacity, size_t needed, size_t size);

/* Makes room for `more` items; false when out of memory. */
#define GH_RESERVE(arena, list, more)            \
    ((list).count + (more) <= (list).capacity || \
     gh_arena_grow(arena, &(list).items, &(list).capacity, (list).count + (more), sizeof(__typeof__(*(list).items))))

/* Appends a value; false when out of memory. The value must not read the list's count. */
#define GH_PUSH(arena, list, ...) \
    gh_may_ignore(GH_RESERVE(arena, list, 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))

static inline bool gh_may_ignore(bool result)
{
    return result;
}

/* Visits each item by pointer. */
#define GH_EACH(item, list) \
    for (__typeof__ (&*(list).items)(item) = (list).items; (item) && (item) < (list).items + (list).count; (item)++)

/* Like qsort, but equal items keep their order, and the list may be empty. */
#define GH_SORT(list, compare) gh_sort((list).items, (list).count, sizeof(__typeof__(*(list).items)), compare)
void gh_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* -1, 0 or 1, for comparison functions. */
#define GH_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
