/* JSON in which every number reads back as the same bits, with no more digits than that takes. */
#include "ref/export/fields.h"

#include "base/json_write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 48 };

/* In the locale's spelling, which strtod shares. */
static void print_shortest(double x, bool single, char text[LONGEST_NUMBER])
{
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, LONGEST_NUMBER, "%.*g", digits, x);
        double back = strtod(text, NULL);
        if (single ? (float)gh_clamp(back, -FLT_MAX, FLT_MAX) == x : back == x)
            return;
    }
}

json_t *gh_json_float(float x)
{
    char text[LONGEST_NUMBER];
    print_shortest(x, true, text);
    return gh_json_number(strtod(text, NULL));
}

json_t *gh_json_floats(const float *values, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        gh_json_append(&list, gh_json_float(values[i]));
    return list;
}

static void add_real(gh_buffer *out, double x)
{
    static const char plain[] = "0123456789+-e";
    char text[LONGEST_NUMBER];
    print_shortest(x, false, text);
    size_t whole = strspn(text, plain);
    gh_buffer_add(out, text, whole);
    if (text[whole])
        gh_buffer_format(out, ".%s", text + whole + strcspn(text + whole, plain));
    else if (x == 0 && signbit(x))
        gh_buffer_text(out, ".0"); /* or it would be read as an integer, which has no sign */
}

static void add_break(gh_buffer *out, bool first, bool own_line, int indent)
{
    gh_buffer_format(out, "%s%s%*s", first ? "" : ",", own_line ? "\n" : first ? "" : " ", own_line ? indent : 0, "");
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as what the exporter builds */
static void add_value(gh_buffer *out, json_t *value, int levels, int indent)
{
    bool list = json_is_array(value), first = true;
    if (json_is_real(value)) {
        add_real(out, json_real_value(value));
    } else if (!list && !json_is_object(value)) {
        gh_json_add_line(out, value);
    } else {
        bool spread = levels > 0 && (!list || json_is_object(json_array_get(value, 0)));
        const char *key;
        size_t index;
        json_t *child;
        gh_buffer_text(out, list ? "[" : "{");
        json_array_foreach (value, index, child) {
            add_break(out, index == 0, spread, indent + 2);
            add_value(out, child, levels - 1, indent + 2);
        }
        json_object_foreach (value, key, child) {
            if (json_is_null(child))
                continue;
            add_break(out, first, spread, indent + 2);
            gh_buffer_format(out, "\"%s\": ", key);
            add_value(out, child, levels - 1, indent + 2);
            first = false;
        }
        add_break(out, true, spread, indent);
        gh_buffer_text(out, list ? "]" : "}");
    }
}

void gh_json_add_exactly(gh_buffer *out, json_t *value, int levels)
{
    add_value(out, value, levels, 0);
}
