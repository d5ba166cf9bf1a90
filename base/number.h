/* Numbers to and from text, in any locale. */
#ifndef GH_BASE_NUMBER_H
#define GH_BASE_NUMBER_H

#include "base/error.h"

/* Fails, saying what was expected, for NaN too. */
bool gh_number_within(double value, double lowest, double highest, bool whole, gh_error *err);

/* Reads a finite decimal number at *cursor and moves past it. */
bool gh_scan_number(const char **cursor, double *out);

/* The same, where the number must be all of the text. */
bool gh_parse_number(const char *text, double *out);

typedef struct {
    char text[48];
} gh_number_text;

/* As printf's "%.*g", but the decimal mark is a point in every locale. */
gh_number_text gh_number_spelled(double value, int digits);

static inline bool gh_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* -1 for any other character. */
static inline int gh_hex_digit(char c)
{
    return gh_is_digit(c) ? c - '0' : (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

#endif
