/* A field of a frame is declared once, as a row of a list:
 *
 *     FIELD(type, name, default, kind, rules...)
 *
 * The struct's member and its default come from that row. So do its key in an export, its range, its comparison, and
 * its copy to and from the public struct's member of the same name. */
#ifndef GH_FRAME_FIELD_H
#define GH_FRAME_FIELD_H

#include "base/error.h"

#include <string.h>

typedef enum {
    GH_AS_FLOATS,
    GH_AS_VECTOR, /* three floats along the world's axes */
    GH_AS_MATRIX, /* into the world */
    GH_AS_DOUBLE,
    GH_AS_INT,
    GH_AS_BOOL,
    GH_AS_TEXT,
    GH_AS_CHOICE,   /* an enumeration */
    GH_AS_NUMBERED, /* a shadow's number from 1, or 0 for none; in a file it is an index or a Boolean */
    GH_AS_TEXTURE,  /* a pointer, which may be NULL; in a file it is an index, or absent */
    GH_AS_OTHER     /* the key is allowed in a file, and left to the reader */
} gh_field_kind;

typedef struct {
    const char *key; /* NULL ends a table */
    gh_field_kind kind;
    size_t offset, size;
    double lowest, highest;
    const char *const *choices;
    const char *feature; /* what a back end needs, unless the field has its default */
    bool required;
    bool is_mask;   /* in a file, true stands for every bit */
    bool format_2;  /* an export of format 1 has no such key, so it is written only when it is not the default */
    bool is_data;   /* a texture that holds no colours, and so is never sRGB unless it says so */
    bool in_scenes; /* a scene's material has the same key, with the same meaning */
} gh_frame_field;

/* As far as scenes go. Squares of such numbers are still finite in single precision. */
#define GH_VAST 1e12

/* Defaults and rules for the rows. */
/* clang-format off */
#define GH_ZERO_VECTOR {{0}}
#define GH_ONES_2 {{1, 1}}
#define GH_ONES_3 {{1, 1, 1}}
#define GH_ONES_4 {{1, 1, 1, 1}}
#define GH_IDENTITY {GLM_MAT4_IDENTITY_INIT}
#define GH_Y_UP_TO_Z_UP {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}}
/* clang-format on */
#define GH_ANY .lowest = -GH_VAST, .highest = GH_VAST
#define GH_POSITIVE .lowest = 1 / GH_VAST, .highest = GH_VAST
#define GH_UP_TO(most) .highest = (most)

/* What a list can be turned into. */
#define GH_FIELD_MEMBER(type, name, ...) type name;
#define GH_FIELD_DEFAULT(type, name, fallback, ...) .name = fallback, /* NOLINT(bugprone-macro-parentheses): braces */
#define GH_FIELD_COPY(type, name, ...)                                           \
    _Static_assert(sizeof to->name == sizeof from->name, #name " has one size"); \
    memcpy(&to->name, &from->name, sizeof(type));

static inline bool gh_field_differs(const gh_frame_field *field, const void *a, const void *b)
{
    return memcmp((const char *)a + field->offset, (const char *)b + field->offset, field->size) != 0;
}

#endif
