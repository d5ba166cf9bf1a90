/* Building JSON with Jansson. A NULL, from a lack of memory, spreads to the whole value and is reported once. */
#ifndef GH_BASE_JSON_WRITE_H
#define GH_BASE_JSON_WRITE_H

#include "base/buffer.h"

#include <jansson.h>

/* null for what JSON cannot hold. */
json_t *gh_json_number(double x);

/* Bytes that are not UTF-8, as file names may have, become U+FFFD. NULL gives null. */
json_t *gh_json_string(const char *text);

/* These take over `value`. */
void gh_json_append(json_t **list, json_t *value);
void gh_json_set(json_t **object, const char *key, json_t *value);

/* Takes over `value`. The text is indented, has 9 digits to a number, and is released with free(). */
char *gh_json_text(json_t *value, gh_error *err);

/* Appends `value` on one line. */
void gh_json_add_line(gh_buffer *out, const json_t *value);

#endif
