/* Builds what gh_os_list returns. */
#ifndef GH_OS_LISTING_H
#define GH_OS_LISTING_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *names;
    size_t size, capacity;
} gh_listing;

/* Add "" last. After a failure the list is freed and NULL. */
static inline bool gh_listing_add(gh_listing *list, const char *name)
{
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return true;
    size_t size = strlen(name) + 1;
    if (!list->names || list->size + size > list->capacity) {
        list->capacity = 2 * (list->size + size);
        char *larger = realloc(list->names, list->capacity);
        if (!larger)
            free(list->names);
        list->names = larger;
    }
    if (!list->names)
        return false;
    memcpy(list->names + list->size, name, size);
    list->size += size;
    return true;
}

#endif
