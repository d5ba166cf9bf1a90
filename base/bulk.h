/* Blocks of megabytes that are about to be filled. One is placed on whole large pages within a roomier allocation,
 * whose padding is never touched. Small pages at the block's two ends would cost more to fault in than the rest. */
#ifndef GH_BASE_BULK_H
#define GH_BASE_BULK_H

#include "base/arena.h"
#include "base/os/memory.h"

#include <stdint.h>

/* How much to allocate for a block of this size. */
static inline size_t gh_bulk_room(size_t size)
{
    return size < GH_LARGE_PAGE / 2 ? size : (size + 2 * GH_LARGE_PAGE - 1) / GH_LARGE_PAGE * GH_LARGE_PAGE;
}

/* Where the block lies in that allocation, which may be NULL. */
static inline uint8_t *gh_bulk_within(void *room, size_t size)
{
    return room && gh_bulk_room(size) > size ? (uint8_t *)room + -(uintptr_t)room % GH_LARGE_PAGE : room;
}

/* Zeroed memory, or NULL. */
static inline uint8_t *gh_bulk_alloc(gh_arena *arena, size_t size)
{
    return gh_bulk_within(gh_arena_alloc(arena, gh_bulk_room(size), 1), size);
}

#endif
