/* Text to Jansson's values. Its own parser takes three times as long, knows no comments, and can crash when memory runs
 * out. Comments are blanked as they are passed, so that json.c can count its way through the text. */
#include "base/json.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 2048, SHARED_NUMBERS = 1024 };

typedef struct {
    uint64_t bits;
    json_t *value;
} shared_number;

typedef struct {
    const gh_document *document;
    gh_arena scratch;
    char *at;
    int depth;
    bool refused;
    shared_number numbers[SHARED_NUMBERS]; /* recent ones: meshes repeat them, and each takes 32 bytes */
} parser;

GH_PRINTF(2) static void *refuse(parser *self, const char *format, ...)
{
    char cause[240];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    const gh_document *document = self->document;
    gh_place place = gh_text_place(document->path, document->text, (size_t)(self->at - document->text));
    place.line += document->lines_before;
    gh_fail_at(document->err, place, "%s", cause);
    self->refused = true;
    return NULL;
}

#define NOT_VALID "is not valid JSON: "

static void *expected(parser *self, const char *wanted)
{
    size_t wide = *self->at & 0x80 ? gh_utf8_length(self->at) : 0;
    if (wide) /* such as a word processor's quotes and spaces, which look much like the right ones */
        return refuse(self, NOT_VALID "expected %s, found '%.*s', which is not ASCII", wanted, (int)wide, self->at);
    if (strncmp(self->at, "/*", 2) == 0)
        return refuse(self, NOT_VALID "this comment is never closed");
    int length = 0;
    while (self->at[length] > ' ' && self->at[length] <= '~' && length < 20 &&
           (!length || !strchr(",:{}[]", self->at[length])))
        length++;
    if (length)
        return refuse(self, NOT_VALID "expected %s, found '%.*s'", wanted, length, self->at);
    return refuse(self, NOT_VALID "expected %s%s", wanted, *self->at ? "" : ", but the text ends");
}

/* Returns the character that it stops at. */
static inline char skip_blanks(parser *self)
{
    for (char *c = self->at;; c++) {
        if (*c == '/')
            for (size_t i = gh_json_comment_length(c); i-- > 0;)
                c[i] = c[i] == '\n' ? '\n' : ' ';
        if (*c != ' ' && *c != '\n' && *c != '\t')
            return *(self->at = c);
    }
}

static bool read_unit(parser *self, uint32_t *unit)
{
    if (self->at[0] != '\\' || self->at[1] != 'u')
        return false;
    *unit = 0;
    for (int i = 2; i < 6; i++) {
        if (gh_hex_digit(self->at[i]) < 0)
            return false;
        *unit = 16 * *unit + (uint32_t)gh_hex_digit(self->at[i]);
    }
    self->at += 6;
    return true;
}

/* The character that an escape stands for, or 0. */
static uint32_t read_escape(parser *self)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, self->at[1], sizeof letters - 1);
    if (letter) {
        self->at += 2;
        return (uint32_t)meanings[letter - letters];
    }
    uint32_t high, low;
    if (!read_unit(self, &high) || (high & 0xfc00) == 0xdc00)
        return 0;
    if ((high & 0xfc00) != 0xd800)
        return high;
    return read_unit(self, &low) && (low & 0xfc00) == 0xdc00 ? gh_from_surrogates(high, low) : 0;
}

/* The text lies in the document's own unless it has escapes, and either way has room for a NUL after it. */
static char *read_string(parser *self, size_t *length)
{
    char *start = ++self->at, *end = start + strcspn(start, "\"\\"), *text = start;
    if (*end == '\\' && !(text = GH_NEW(&self->scratch, char, gh_json_string_length(start - 1))))
        return NULL;
    for (end = text; *self->at != '"';) {
        char *from = self->at;
        size_t size = *from & 0x80 ? gh_utf8_length(from) : *from >= ' ';
        if (!size)
            return *from & 0x80 ? refuse(self, NOT_VALID "this is not UTF-8") : expected(self, "a closing '\"'");
        if (*from != '\\') {
            while (size--)
                *end++ = *self->at++;
            continue;
        }
        uint32_t character = read_escape(self);
        if (!character) {
            self->at = from;
            return refuse(self, NOT_VALID "this escape stands for no character; write a backslash itself twice");
        }
        end = gh_put_utf8(end, character);
    }
    self->at++;
    *length = (size_t)(end - text);
    return text;
}

/* Correctly rounded, whatever its length. Without its point, a number reads the same to strtod in every locale. */
static double exact_value(parser *self, const char *start, const char *plain_end, const char *end)
{
    size_t length = (size_t)(plain_end - start);
    char small[64], *copy = length + 24 < sizeof small ? small : GH_NEW(&self->scratch, char, length + 24);
    if (!copy)
        return NAN;
    const char *point = memchr(start, '.', length);
    size_t whole = point ? (size_t)(point - start) : length, fraction = point ? length - whole - 1 : 0;
    long long exponent = plain_end < end ? strtoll(plain_end + 1, NULL, 10) : 0;
    memcpy(copy, start, whole);
    memcpy(copy + whole, start + length - fraction, fraction);
    snprintf(copy + whole + fraction, 24, "e%lld", (exponent < INT32_MIN ? INT32_MIN : exponent) - (long long)fraction);
    return strtod(copy, NULL);
}

static char *past_digits(char *c)
{
    while (gh_is_digit(*c))
        c++;
    return c;
}

static json_t *number_of(parser *self, double value, bool whole)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    shared_number *slot = &self->numbers[gh_hash((uint32_t)(bits ^ bits >> 32) + whole) % SHARED_NUMBERS];
    if (!slot->value || slot->bits != bits || json_is_integer(slot->value) != whole) {
        json_decref(slot->value);
        *slot = (shared_number){bits, whole ? json_integer((json_int_t)value) : json_real(value)};
    }
    return json_incref(slot->value);
}

static json_t *read_number(parser *self)
{
    enum { EXACT_DIGITS = 15, INTEGER_DIGITS = 18 };
    char *digits = self->at + (*self->at == '-'), *point = *digits == '0' ? digits + 1 : past_digits(digits);
    if (point == digits)
        return expected(self, "a value");
    if (gh_is_digit(*point))
        return refuse(self, NOT_VALID "write this number without its leading zero");
    if (*point == '.' && !gh_is_digit(point[1]))
        return refuse(self, NOT_VALID "this number needs a digit after its point");
    char *plain_end = *point == '.' ? past_digits(point + 1) : point, *end = plain_end;
    if (*end == 'e' || *end == 'E') {
        char *power = end + 1 + (end[1] == '-' || end[1] == '+');
        end = gh_is_digit(*power) ? past_digits(power) : end;
    }
    const char *start = self->at;
    double value = 0;
    bool whole = end == point && end - digits <= INTEGER_DIGITS;
    if (end == plain_end && end - digits <= EXACT_DIGITS) {
        gh_scan_number(&start, &value);
    } else if (whole) {
        self->at = end;
        return json_integer(strtoll(start, NULL, 10));
    } else if (!isfinite(value = exact_value(self, start, plain_end, end))) {
        return isnan(value) ? NULL : refuse(self, NOT_VALID "this number is too large");
    }
    self->at = end;
    return number_of(self, whole ? value + 0 : value, whole);
}

static json_t *read_word(parser *self, const char *word, json_t *value)
{
    if (strncmp(self->at, word, strlen(word)) != 0)
        return expected(self, "a value");
    self->at += strlen(word);
    return value;
}

static json_t *read_value(parser *self);

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static bool read_member(parser *self, json_t *object)
{
    char *start = self->at;
    size_t length = 0, members = json_object_size(object);
    char *key = *start == '"' ? read_string(self, &length) : expected(self, "a key in double quotes, or '}'");
    if (!key || (skip_blanks(self) != ':' && !expected(self, "':'")))
        return false;
    self->at++;
    json_t *value = read_value(self);
    char after = key[length];
    key[length] = 0;
    bool added = json_object_set_new_nocheck(object, key, value) == 0;
    if (added && json_object_size(object) == members) {
        self->at = start;
        return refuse(self, NOT_VALID "duplicate object key \"%.100s\"", key);
    }
    key[length] = after;
    return added;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static json_t *read_container(parser *self, char closing)
{
    if (++self->depth > DEEPEST)
        return refuse(self, "is nested past the limit of %d lists and objects deep", DEEPEST);
    json_t *container = closing == ']' ? json_array() : json_object();
    bool sound = container;
    for (self->at++; sound && skip_blanks(self) != closing;) {
        sound = closing == ']' ? json_array_append_new(container, read_value(self)) == 0 : read_member(self, container);
        if (sound && skip_blanks(self) == ',')
            self->at++;
        else if (sound && *self->at != closing)
            sound = expected(self, closing == ']' ? "',' or ']'" : "',' or '}'");
    }
    if (!sound) {
        json_decref(container);
        return NULL;
    }
    self->at++;
    self->depth--;
    return container;
}

/* NULL after a refusal, or when out of memory. NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static json_t *read_value(parser *self)
{
    size_t length = 0;
    const char *text;
    switch (skip_blanks(self)) {
    case '[':
        return read_container(self, ']');
    case '{':
        return read_container(self, '}');
    case '"':
        return (text = read_string(self, &length)) ? json_stringn_nocheck(text, length) : NULL;
    case 't':
        return read_word(self, "true", json_true());
    case 'f':
        return read_word(self, "false", json_false());
    case 'n':
        return read_word(self, "null", json_null());
    default:
        return read_number(self);
    }
}

bool gh_document_parse(gh_document *document, const char *path, char *text, int lines_before, gh_error *err)
{
    *document = (gh_document){.path = path, .text = text, .lines_before = lines_before, .err = err, .failed = true};
    parser self = {.document = document, .at = text};
    char first = skip_blanks(&self);
    if (!first)
        return gh_fail_in(err, path, "is empty; expected JSON");
    json_t *root = first == '{' || first == '[' ? read_value(&self) : expected(&self, "'{' or '['");
    for (size_t i = 0; i < SHARED_NUMBERS; i++)
        json_decref(self.numbers[i].value);
    gh_arena_free(&self.scratch);
    if (root && skip_blanks(&self))
        expected(&self, "nothing more");
    if (root && !self.refused) {
        document->root = root;
        document->failed = false;
        return true;
    }
    json_decref(root);
    return !self.refused && gh_fail_memory(err);
}
