/* Hash tables from a name to a pointer. One is made with json_object() and released with json_decref(). */
#ifndef GH_BASE_TABLE_H
#define GH_BASE_TABLE_H

#include "base/arena.h"

#include <jansson.h>

/* NULL when the key is not there, or is NULL. */
void *gh_table_find(const json_t *table, const char *key);

/* Running out of memory, of which a NULL key is a sign, shows in the arena. */
void gh_table_add(gh_arena *arena, json_t *table, const char *key, const void *pointer);

#endif
