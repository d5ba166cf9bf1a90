/* How the frame's structs are spelled in frame.json. One table serves writing and reading. */
#ifndef GH_IMPORT_EXPORT_FIELD_JSON_H
#define GH_IMPORT_EXPORT_FIELD_JSON_H

#include "base/buffer.h"
#include "base/json.h"
#include "base/names.h"
#include "ref/frame/fields.h"

/* An export that uses nothing newer is written as format 1, so that older readers take it. */
enum { GH_EXPORT_FORMAT = 2 };

#define GH_EXPORT_INDEX "frame.json"

/* One value. Only a texture needs the frame, which must then be a published one. */
json_t *gh_field_to_json(const gh_frame *frame, const gh_frame_field *field, const void *at);

/* The fields of a published frame, or of a struct in it. `defaults` may be NULL if no field is of format 2. */
json_t *gh_struct_to_json(const gh_frame *frame, const gh_frame_field *fields, const void *from, const void *defaults);

typedef struct {
    gh_arena *arena; /* for text */
    bool y_up;
    const gh_texture *(*load_texture)(void *context, gh_node named, bool is_data);
    void *context;
} gh_struct_reader;

/* Reads one value, which must be there, straight into its place. */
void gh_member_from_json(const gh_struct_reader *reader, gh_node node, const gh_frame_field *field, void *at);

/* What the object lacks stays as it is. A key that the table lacks is an error. */
void gh_struct_from_json(const gh_struct_reader *reader, gh_node object, const gh_frame_field *fields, void *into);

/* A model that a whole scene or export, or a scene's material, may choose. */
static inline gh_shading gh_read_shading(gh_node node, gh_shading fallback)
{
    return (gh_shading)gh_read_choice(node, GH_NAMES("default", "lambert", "pbr"), (int)fallback);
}

/* A number that is read back as this float, in the fewest digits; and a list of such. */
json_t *gh_json_float(float x);
json_t *gh_json_floats(const float *values, size_t count);

/* Appends the value with every number exact, and without null members. Containers deeper than `levels` take one line.
 */
void gh_json_add_exactly(gh_buffer *out, json_t *value, int levels);

#endif
