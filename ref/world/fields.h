/* Building a gh_fields. Names and texts are borrowed, so they must be constants or outlive it. */
#ifndef GH_WORLD_FIELDS_H
#define GH_WORLD_FIELDS_H

#include "base/arena.h"

#include <goldenhour/world.h>

struct gh_fields {
    gh_arena arena;
    GH_LIST(gh_field) list;
};

gh_fields *gh_fields_begin(gh_error *err);

/* Frees it and returns NULL if memory ran out on the way. */
gh_fields *gh_fields_end(gh_fields *fields, gh_error *err);

/* A number that is not finite, and NULL text, give a field of no value. */
void gh_fields_number(gh_fields *fields, const char *name, gh_field_type type, double number);
void gh_fields_text(gh_fields *fields, const char *name, const char *text);

#endif
