#include "ref/import/export/field_json.h"

#include "base/json_write.h"

#include <string.h>

enum { MOST_KEYS = 96, MOST_FLOATS = 16 };

json_t *gh_field_to_json(const gh_frame *frame, const gh_frame_field *field, const void *at)
{
    switch (field->kind) {
    case GH_AS_FLOATS:
    case GH_AS_VECTOR:
    case GH_AS_MATRIX:
        return field->size == sizeof(float) ? gh_json_float(*(const float *)at)
                                            : gh_json_floats(at, field->size / sizeof(float));
    case GH_AS_DOUBLE:
        return gh_json_number(*(const double *)at);
    case GH_AS_INT:
        return json_integer(*(const int *)at);
    case GH_AS_BOOL:
        return json_boolean(*(const bool *)at);
    case GH_AS_TEXT:
        return gh_json_string(*(const char *const *)at ? *(const char *const *)at : "");
    case GH_AS_CHOICE:
        return json_string(field->choices[*(const unsigned *)at]);
    case GH_AS_NUMBERED:
        return *(const size_t *)at ? json_integer((json_int_t) * (const size_t *)at - 1) : json_null();
    case GH_AS_TEXTURE:
        return *(const gh_texture *const *)at
                   ? json_integer((json_int_t)gh_frame_texture_index(frame, *(const gh_texture *const *)at))
                   : json_null();
    default:
        return json_null();
    }
}

/* The caller's keys are there as null, which keeps their places. */
json_t *gh_struct_to_json(const gh_frame *frame, const gh_frame_field *fields, const void *from, const void *defaults)
{
    json_t *object = json_object();
    for (; fields->key; fields++)
        if (!fields->format_2 || gh_field_differs(fields, from, defaults))
            gh_json_set(&object, fields->key, gh_field_to_json(frame, fields, (const char *)from + fields->offset));
    return object;
}

static void read_floats(gh_node node, const gh_frame_field *field, bool y_up, float *out)
{
    size_t count = field->size / sizeof(float);
    /* The largest float, in its fewest digits, is a little over it. */
    double values[MOST_FLOATS] = {0}, highest = field->highest * (1 + 1e-7);
    if (count == 1)
        *values = gh_read_number(node, *out, field->lowest, highest);
    else
        gh_read_numbers(node, count, field->lowest, highest, values);
    for (size_t i = 0; i < count; i++)
        out[i] = (float)gh_min(values[i], FLT_MAX);
    if (field->kind == GH_AS_MATRIX && (out[3] != 0 || out[7] != 0 || out[11] != 0 || out[15] != 1))
        gh_node_fail(node, "does not end its rows with 0, 0, 0, 1; expected the columns, one after another");
    for (size_t i = 0; y_up && field->kind != GH_AS_FLOATS && i < count; i += 4) {
        float up = out[i + 1];
        out[i + 1] = -out[i + 2];
        out[i + 2] = up;
    }
}

void gh_member_from_json(const gh_struct_reader *reader, gh_node node, const gh_frame_field *field, void *at)
{
    const char *text;
    switch (field->kind) {
    case GH_AS_FLOATS:
    case GH_AS_VECTOR:
    case GH_AS_MATRIX:
        read_floats(node, field, reader->y_up, at);
        break;
    case GH_AS_DOUBLE:
        *(double *)at = gh_read_number(node, 0, field->lowest, field->highest);
        break;
    case GH_AS_INT:
        *(int *)at = field->is_mask && json_is_boolean(node.value)
                         ? json_is_true(node.value) * (int)field->highest
                         : (int)gh_read_whole(node, field->lowest, field->lowest, field->highest);
        break;
    case GH_AS_BOOL:
        *(bool *)at = gh_read_bool(node, false);
        break;
    case GH_AS_TEXT:
        text = gh_read_text(node, "");
        *(const char **)at = gh_arena_text(reader->arena, text, strlen(text));
        break;
    case GH_AS_CHOICE:
        *(unsigned *)at = (unsigned)gh_read_choice(node, field->choices, 0);
        break;
    case GH_AS_NUMBERED:
        *(size_t *)at = json_is_boolean(node.value) ? json_is_true(node.value) * GH_OWN_SHADOW
                                                    : (size_t)gh_read_whole(node, 0, 0, field->highest) + 1;
        break;
    case GH_AS_TEXTURE:
        *(const gh_texture **)at = reader->load_texture(reader->context, node, field->is_data);
        break;
    default:
        break;
    }
}

void gh_struct_from_json(const gh_struct_reader *reader, gh_node object, const gh_frame_field *fields, void *into)
{
    const char *keys[MOST_KEYS] = {0};
    for (size_t i = 0; fields[i].key && i + 1 < MOST_KEYS; i++)
        keys[i] = fields[i].key;
    for (bool there = gh_read_object(object, keys); there && fields->key; fields++) {
        gh_node node = (fields->required ? gh_required : gh_member)(object, fields->key);
        if (node.value)
            gh_member_from_json(reader, node, fields, (char *)into + fields->offset);
    }
}
