/* JSON in which every number reads back as the same bits, with no more digits than that takes. */
#include "ref/import/export/field_json.h"

#include "base/json_write.h"
#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>

/* Through the locale's spelling, which printf and strtod share. */
static double rounded(double x, int digits)
{
    gh_number_text number;
    snprintf(number.text, sizeof number.text, "%.*g", digits, x);
    return strtod(number.text, NULL);
}

json_t *gh_json_float(float x)
{
    for (int digits = FLT_DIG;; digits++) {
        double shorter = rounded(x, digits);
        if (digits == FLT_DECIMAL_DIG || (float)gh_clamp(shorter, -FLT_MAX, FLT_MAX) == x)
            return gh_json_number(shorter);
    }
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
    int digits = DBL_DIG;
    while (digits < DBL_DECIMAL_DIG && rounded(x, digits) != x)
        digits++;
    /* "-0" would be read as an integer, which has no sign. */
    gh_buffer_text(out, x == 0 && signbit(x) ? "-0.0" : gh_number_spelled(x, digits).text);
}

static void add_break(gh_buffer *out, bool first, bool own_line, int indent)
{
    gh_buffer_format(out, "%s%s%*s", first ? "" : ",", own_line ? "\n" : first ? "" : " ", own_line ? indent : 0, "");
}

/* The keys of "engine_values" are an engine's own names, which may need escapes. */
static void add_key(gh_buffer *out, const char *key)
{
    json_t *quoted = json_string(key);
    gh_json_add_line(out, quoted);
    json_decref(quoted);
    gh_buffer_text(out, ": ");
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
            add_key(out, key);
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
