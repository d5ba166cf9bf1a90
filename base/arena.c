#include "base/arena.h"

#include "base/os/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each allocation is a block of its own, so lists grow in place and sanitizers see every bound. */
typedef struct gh_arena_block {
    _Alignas(max_align_t) struct gh_arena_block *older;
    struct gh_arena_block *newer;
    bool holds_arena;
} block;

static bool fits(size_t count, size_t size)
{
    return size == 0 || count <= (SIZE_MAX / 2) / size;
}

static void *link_block(gh_arena *arena, block *placed)
{
    if (!placed) {
        arena->exhausted = true;
        return NULL;
    }
    if (placed->older)
        placed->older->newer = placed;
    *(placed->newer ? &placed->newer->older : &arena->newest) = placed;
    return placed + 1;
}

void *gh_arena_alloc(gh_arena *arena, size_t count, size_t size)
{
    block *fresh = fits(count, size) ? calloc(1, sizeof(block) + count * size) : NULL;
    gh_prefer_large_pages(fresh, count * size);
    if (fresh)
        fresh->older = arena->newest;
    return link_block(arena, fresh);
}

bool gh_arena_grow(gh_arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    /* A builder that pushes on regardless would otherwise ask the system again for each item. */
    if (arena->exhausted)
        return false;
    size_t wanted = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    if (!memory)
        memory = gh_arena_alloc(arena, wanted, size);
    else
        memory =
            link_block(arena, fits(wanted, size) ? realloc((block *)memory - 1, sizeof(block) + wanted * size) : NULL);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = wanted;
    return true;
}

char *gh_arena_text(gh_arena *arena, const char *text, size_t length)
{
    char *copy = gh_arena_alloc(arena, length + 1, 1);
    if (copy)
        memcpy(copy, text, length);
    return copy;
}

char *gh_arena_format(gh_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : gh_arena_alloc(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

gh_arena *gh_arena_nested(gh_arena *arena)
{
    gh_arena *nested = GH_NEW(arena, gh_arena, 1);
    if (nested)
        arena->newest->holds_arena = true;
    return nested;
}

/* NOLINTNEXTLINE(misc-no-recursion): arenas nest one deep */
void gh_arena_free(gh_arena *arena)
{
    block *next = arena->newest;
    *arena = (gh_arena){0};
    while (next) {
        block *older = next->older;
        if (next->holds_arena)
            gh_arena_free((gh_arena *)(next + 1));
        free(next);
        next = older;
    }
}

void gh_arena_release(gh_arena *arena, void *memory)
{
    block *leaving = (block *)memory - 1;
    if (leaving->older)
        leaving->older->newer = leaving->newer;
    *(leaving->newer ? &leaving->newer->older : &arena->newest) = leaving->older;
    free(leaving);
}

void gh_scratch_free(gh_arena *scratch, gh_arena *served)
{
    served->exhausted |= scratch->exhausted;
    gh_arena_free(scratch);
}

void gh_arena_adopt(gh_arena *arena, gh_arena *other)
{
    block *oldest = other->newest;
    while (oldest && oldest->older)
        oldest = oldest->older;
    if (oldest) {
        oldest->older = arena->newest;
        if (arena->newest)
            arena->newest->newer = oldest;
        arena->newest = other->newest;
    }
    arena->exhausted |= other->exhausted;
    *other = (gh_arena){0};
}
