#include "base/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Correctly rounded up to 15 digits and 10^22, where both factors are exact; the same everywhere beyond. */
static double times_power_of_ten(double digits, long exponent)
{
    static const double exact[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    long size = exponent < 0 ? -exponent : exponent, known = size < 15 ? size : 15;
    double power = exact[known];
    for (; known < size && isfinite(power); known++)
        power *= 10;
    return exponent < 0 || digits == 0 ? digits / power : digits * power;
}

static long scan_exponent(const char **cursor)
{
    const char *c = *cursor;
    if (*c != 'e' && *c != 'E')
        return 0;
    bool negative = *++c == '-';
    c += negative || *c == '+';
    long exponent = 0;
    for (; gh_is_digit(*c); *cursor = ++c)
        exponent = exponent < 100000 ? exponent * 10 + (*c - '0') : exponent;
    return negative ? -exponent : exponent;
}

bool gh_scan_number(const char **cursor, double *out)
{
    const char *c = *cursor;
    bool negative = *c == '-', in_fraction = false, any_digit = false;
    c += negative || *c == '+';
    uint64_t digits = 0;
    long exponent = 0;
    for (; gh_is_digit(*c) || (*c == '.' && !in_fraction); c++) {
        if (*c == '.') {
            in_fraction = true;
            continue;
        }
        any_digit = true;
        if (digits < UINT64_MAX / 10 - 1)
            digits = digits * 10 + (uint64_t)(*c - '0');
        else
            exponent++;
        exponent -= in_fraction;
    }
    exponent += scan_exponent(&c);
    double value = times_power_of_ten((double)digits, exponent);
    if (!any_digit || !isfinite(value))
        return false;
    *out = negative ? -value : value;
    *cursor = c;
    return true;
}

bool gh_parse_number(const char *text, double *out)
{
    return gh_scan_number(&text, out) && !*text;
}

gh_number_text gh_number_spelled(double value, int digits)
{
    static const char plain[] = "0123456789+-e";
    gh_number_text out;
    snprintf(out.text, sizeof out.text, "%.*g", digits, value);
    char *mark = out.text + strspn(out.text, plain), *fraction = mark + strcspn(mark, plain);
    if (*fraction) {
        *mark = '.';
        memmove(mark + 1, fraction, strlen(fraction) + 1);
    }
    return out;
}

bool gh_number_within(double value, double lowest, double highest, bool whole, gh_error *err)
{
    if (value >= lowest && value <= highest && (!whole || value == floor(value)))
        return true;
    return gh_fail(err, "is %.13g; expected %s%.13g to %.13g", value, whole ? "a whole number from " : "", lowest,
                   highest);
}
