#include "golden/state/dump.h"

#include "base/number.h"

#include <string.h>

/* The length of a space or an apostrophe that groups thousands, or 0. The last two are how Windows code pages spell
 * them. */
static size_t group_gap(const char *c)
{
    static const char *const gaps[] = {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99", "\xa0", "\x92"};
    for (size_t i = 0; i < GH_COUNT(gaps); i++)
        if (strncmp(c, gaps[i], strlen(gaps[i])) == 0)
            return strlen(gaps[i]);
    return 0;
}

/* Reads the text on the assumption of one decimal mark. The other may only stand between groups of digits. */
static bool read_with(const char *text, char mark, double *out)
{
    char plain[80];
    size_t used = 0, digits = 0;
    bool whole_part = true, percent = false;
    if (strncmp(text, "\xe2\x88\x92", 3) == 0) {
        plain[used++] = '-';
        text += 3;
    }
    for (size_t gap; *text && used + 1 < sizeof plain; text += gap ? gap : 1) {
        gap = *text == (mark == '.' ? ',' : '.') ? 1 : group_gap(text);
        if (strcmp(text + (gap ? group_gap(text) : 0), "%") == 0) {
            percent = true;
            text += strlen(text);
            break;
        }
        if (gap && !(whole_part && digits && digits <= 3 && plain[used - 1] != '-' &&
                     strspn(text + gap, "0123456789") == 3 && strncmp(plain + (*plain == '-'), "0", 1) != 0))
            return false;
        if (!gap)
            plain[used++] = *text == mark ? '.' : *text;
        whole_part = whole_part && (gap || !strchr(".,eE", *text));
        digits = gap ? 0 : digits + gh_is_digit(*text);
    }
    plain[used] = 0;
    if (*text || !gh_parse_number(plain, out))
        return false;
    *out /= percent ? 100 : 1;
    return true;
}

char gh_guess_decimal_mark(const gh_dump *dump)
{
    double unused;
    GH_EACH (row, dump->rows) {
        GH_EACH (cell, row->cells) {
            bool by_point = read_with(cell->text, '.', &unused);
            if (by_point != read_with(cell->text, ',', &unused))
                return by_point ? '.' : ',';
        }
    }
    return 0;
}

bool gh_cell_number(const gh_dump *dump, const gh_row *row, const gh_cell *cell, double *out, gh_error *err)
{
    gh_place place = gh_dump_place(dump, row->line);
    double by_comma;
    *out = cell->number;
    if (!cell->text)
        return true;
    if (!read_with(cell->text, dump->decimal_mark ? dump->decimal_mark : '.', out))
        return gh_fail_at(err, place, "%s: \"%.60s\" is not a number%s", cell->name, cell->text,
                          dump->decimal_mark == ',' ? " with a decimal comma, as the others are" : "");
    if (!dump->decimal_mark && read_with(cell->text, ',', &by_comma) && by_comma != *out)
        return gh_fail_at(err, place,
                          "%s: \"%s\" could be %.10g or %.10g; save it with more decimals and no thousands separator",
                          cell->name, cell->text, *out, by_comma);
    return true;
}
