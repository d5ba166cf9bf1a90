#include "base/table.h"

#include <string.h>

void *gh_table_find(const json_t *table, const char *key)
{
    const char *stored = key ? json_string_value(json_object_get(table, key)) : NULL;
    void *pointer = NULL;
    if (stored)
        memcpy(&pointer, stored, sizeof pointer);
    return pointer;
}

void gh_table_add(gh_arena *arena, json_t *table, const char *key, const void *pointer)
{
    if (!key || json_object_set_new_nocheck(table, key, json_stringn_nocheck((const char *)&pointer, sizeof pointer)))
        arena->exhausted = true;
}
