/* How the frame's structs are spelled in frame.json. One table serves writing and reading. */
#ifndef GH_IMPORT_EXPORT_FIELDS_H
#define GH_IMPORT_EXPORT_FIELDS_H

#include "base/buffer.h"
#include "base/json.h"
#include "ref/frame/frame.h"

enum { GH_EXPORT_FORMAT = 1 };

#define GH_EXPORT_INDEX "frame.json"
/* As far as scenes go. Squares of such numbers are still finite in single precision. */
#define GH_VAST 1e12

typedef enum {
    GH_AS_FLOATS,
    GH_AS_VECTOR, /* three floats along the world's axes */
    GH_AS_MATRIX, /* into the world */
    GH_AS_DOUBLE,
    GH_AS_INT,
    GH_AS_BOOL,
    GH_AS_TEXT,
    GH_AS_CHOICE,   /* an enumeration */
    GH_AS_NUMBERED, /* a size_t from 1, or 0 for none; in the file an index, or absent */
    GH_AS_OTHER     /* the key is allowed, and left to the caller */
} gh_spelling;

typedef struct {
    const char *key; /* NULL ends a table */
    gh_spelling spelling;
    size_t offset, size;
    double lowest, highest;
    const char *const *choices;
    bool required;
} gh_export_field;

/* Of gh_frame; and then of the structs that they are named for. */
extern const gh_export_field gh_frame_fields[], gh_tone_fields[], gh_camera_fields[], gh_lighting_fields[];
extern const gh_export_field gh_light_fields[], gh_draw_fields[], gh_instance_fields[];
extern const gh_export_field gh_shadow_fields[], gh_shadow_map_fields[];

json_t *gh_struct_to_json(const gh_export_field *fields, const void *from);

typedef struct {
    gh_arena *arena; /* for text */
    bool y_up;
} gh_struct_reader;

/* Reads one value, which must be there, straight into its place. */
void gh_member_from_json(const gh_struct_reader *reader, gh_node node, const gh_export_field *field, void *at);

/* What the object lacks stays as it is. A key that the table lacks is an error. */
void gh_struct_from_json(const gh_struct_reader *reader, gh_node object, const gh_export_field *fields, void *into);

/* A number that is read back as this float, in the fewest digits; and a list of such. */
json_t *gh_json_float(float x);
json_t *gh_json_floats(const float *values, size_t count);

/* Appends the value with every number exact, and without null members. Containers deeper than `levels` take one line.
 */
void gh_json_add_exactly(gh_buffer *out, json_t *value, int levels);

#endif
