/* Named values as text, JSON and CSV. */
#include "cli/cli.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void print_scalar(const json_t *value)
{
    putchar(' ');
    if (json_is_string(value))
        print_plainly(stdout, json_string_value(value));
    else if (json_is_integer(value))
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        printf("%.10g", json_real_value(value));
    else
        fputs(json_is_null(value) ? "-" : json_is_true(value) ? "yes" : "no", stdout);
}

/* NOLINTNEXTLINE(misc-no-recursion): the library's descriptions are a few levels deep */
static void print_as_lines(json_t *object, const char *prefix)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        char name[128];
        snprintf(name, sizeof name, "%s%s%s", prefix, *prefix ? "." : "", key);
        if (json_is_object(value)) {
            print_as_lines(value, name);
            continue;
        }
        printf("%-24s", name);
        for (size_t i = 0; i < json_array_size(value); i++)
            print_scalar(json_array_get(value, i));
        if (!json_is_array(value))
            print_scalar(value);
        putchar('\n');
    }
}

static json_t *value_of(const gh_field *field)
{
    switch (field->type) {
    case GH_FIELD_REAL:
        return json_real(field->number);
    case GH_FIELD_WHOLE:
        return json_integer((json_int_t)field->number);
    case GH_FIELD_BOOL:
        return json_boolean(field->number != 0);
    case GH_FIELD_TEXT:
        return json_string(field->text);
    default:
        return json_null();
    }
}

/* Makes the objects and lists along the field's path. */
static bool insert(json_t *into, const gh_field *field)
{
    const char *path = field->name;
    for (size_t length; path[length = strcspn(path, ".")]; path += length + 1) {
        if (!json_object_getn(into, path, length))
            json_object_setn_new(into, path, length, path[length + 1] == '0' ? json_array() : json_object());
        into = json_object_getn(into, path, length);
    }
    return (json_is_array(into) ? json_array_append_new(into, value_of(field))
                                : json_object_set_new(into, path, value_of(field))) == 0;
}

bool print_fields(const gh_fields *fields, bool json, bool one_line)
{
    json_t *root = json_object();
    bool whole = true;
    const gh_field *field;
    for (size_t i = 0; (field = gh_fields_at(fields, i)); i++)
        whole = whole && insert(root, field);
    if (whole && json) {
        /* Every digit, so that a time that is read back is the same time. */
        json_dumpf(root, stdout, one_line ? 0 : JSON_INDENT(2));
        putchar('\n');
    } else if (whole) {
        print_as_lines(root, "");
    }
    json_decref(root);
    return whole;
}

/* A day group's name is the user's: it must not end its cell, nor be run as a formula. */
static void print_csv_text(const char *text)
{
    bool formula = *text && strchr("=+-@\t\r", *text);
    if (!formula && !strpbrk(text, ",;\"\t\r\n")) {
        fputs(text, stdout);
        return;
    }
    fputs(formula ? "\"'" : "\"", stdout);
    for (; *text; text++)
        printf(*text == '"' ? "\"%c" : "%c", *text);
    putchar('"');
}

/* The fewest digits that read back as the same number. */
static void print_csv_number(double number)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    fputs(text, stdout);
}

void print_csv_row(const gh_fields *fields, bool header)
{
    const gh_field *field;
    for (size_t i = 0; (field = gh_fields_at(fields, i)); i++) {
        fputs(i ? "," : "", stdout);
        if (header || field->type == GH_FIELD_TEXT)
            print_csv_text(header ? field->name : field->text);
        else if (field->type != GH_FIELD_NONE)
            print_csv_number(field->number);
    }
    putchar('\n');
}
