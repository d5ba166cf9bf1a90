#include "ref/world/real_dates.h"

#include "base/maths.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

enum { DAY = 86400, LORE_YEAR_0 = 1989, LORE_FIRST_YEAR = 1999, LORE_LAST_YEAR = 2390, LORE_HOUR = DAY / GH_HOURS };

const char *const gh_epoch_names[] = {"emu", "gdle", "lore", NULL};
static const double unix_time_of_tick_0[] = {[GH_EPOCH_EMU] = 1485882000, [GH_EPOCH_GDLE] = 936144000};

static int days_in(int year, int month)
{
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

static double unix_time(gh_utc utc)
{
    int before = utc.year - 1, days = 365 * before + before / 4 - before / 100 + before / 400 - 719162 + utc.day - 1;
    for (int month = 1; month < utc.month; month++)
        days += days_in(utc.year, month);
    return (double)days * DAY + utc.second;
}

static gh_utc utc_at(double time)
{
    /* The first guess is too late on purpose, so the search only has to step back. */
    gh_utc utc = {.year = 1980 + (int)(time / (365.0 * DAY)), .month = 1, .day = 1};
    while (unix_time(utc) > time)
        utc.year--;
    double rest = time - unix_time(utc);
    for (; rest >= days_in(utc.year, utc.month) * DAY; utc.month++)
        rest -= days_in(utc.year, utc.month) * DAY;
    utc.day += (int)(rest / DAY);
    utc.second = fmod(rest, DAY);
    return utc;
}

/* One of `separators` unless that is empty, then a fixed number of digits. */
static bool scan_part(const char **cursor, const char *separators, int digits, int lowest, int highest, int *out)
{
    const char *c = *cursor;
    if (*separators && (!*c || !strchr(separators, *c++)))
        return false;
    int value = 0;
    for (; digits > 0 && gh_is_digit(*c); digits--)
        value = value * 10 + (*c++ - '0');
    if (digits || value < lowest || value > highest)
        return false;
    *cursor = c;
    *out = value;
    return true;
}

/* A date's parts as they are written. */
typedef struct {
    gh_utc date;
    int minute, second; /* the minute is of the day */
    double fraction;
    int zone; /* in minutes ahead of UTC */
    bool has_time, has_zone;
} written_date;

static bool scan_date(const char *text, written_date *out)
{
    gh_utc *date = &out->date;
    int hour = 0, minute = 0, zone_hour = 0, zone_minute = 0;
    if (!scan_part(&text, "", 4, 1, 9999, &date->year) || !scan_part(&text, "-", 2, 1, 12, &date->month) ||
        !scan_part(&text, "-", 2, 1, days_in(date->year, date->month), &date->day))
        return false;
    out->has_time = *text;
    if (*text && !(scan_part(&text, "Tt ", 2, 0, 23, &hour) && scan_part(&text, ":", 2, 0, 59, &minute)))
        return false;
    if (scan_part(&text, ":", 2, 0, 59, &out->second) && *text == '.' &&
        (!gh_scan_number(&text, &out->fraction) || out->fraction >= 1))
        return false;
    out->has_zone = *text;
    int east = *text == '-' ? -1 : 1;
    if (scan_part(&text, "+-", 2, 0, 14, &zone_hour))
        scan_part(&text, ":", 2, 0, 59, &zone_minute);
    else if (*text == 'Z' || *text == 'z')
        text++;
    out->minute = hour * 60 + minute;
    out->zone = east * (zone_hour * 60 + zone_minute);
    return !*text;
}

bool gh_utc_parse(const char *text, gh_utc *out)
{
    written_date written = {0};
    if (!scan_date(text, &written))
        return false;
    gh_utc utc = written.date;
    utc.second = (written.minute - written.zone) * 60 + written.second + written.fraction;
    *out = utc.year > 1970 ? utc_at(unix_time(utc)) : utc;
    return true;
}

bool gh_civil_time_parse(const char *text, gh_civil_time *out)
{
    written_date written = {0};
    if (!scan_date(text, &written))
        return false;
    *out = (gh_civil_time){.midnight = (unix_time(written.date) - unix_time((gh_utc){2000, 1, 1, DAY / 2.0})) / DAY,
                           .time =
                               written.has_time ? (written.minute * 60 + written.second + written.fraction) / DAY : NAN,
                           .zone = written.has_zone ? written.zone / 60.0 : NAN};
    return true;
}

void gh_utc_format(gh_utc utc, char text[32])
{
    unsigned second = (unsigned)utc.second % DAY;
    snprintf(text, 32, "%04u-%02u-%02uT%02u:%02u:%02uZ", (unsigned)utc.year % 10000, (unsigned)utc.month % 100,
             (unsigned)utc.day % 100, second / 3600, second / 60 % 60, second % 60);
}

bool gh_ticks_from_utc(gh_utc utc, gh_epoch epoch, double *ticks, gh_error *err)
{
    if (epoch == GH_EPOCH_LORE) {
        if (utc.year < LORE_FIRST_YEAR || utc.year > LORE_LAST_YEAR)
            return gh_fail(err, "lore dates run from the year %d to %d", LORE_FIRST_YEAR, LORE_LAST_YEAR);
        /* The Derethian year starts in April. */
        *ticks = gh_server_ticks((gh_date){.year = utc.year - LORE_YEAR_0,
                                           .month = (utc.month + 8) % GH_MONTHS,
                                           .day = gh_min_int(utc.day, 30),
                                           .hour = (int)(utc.second / LORE_HOUR)});
        return true;
    }
    *ticks = unix_time(utc) - unix_time_of_tick_0[epoch];
    if (gh_ticks_check(&gh_default_parameters, *ticks, NULL))
        return true;
    char first[32], last[32];
    gh_utc_format(utc_at(unix_time_of_tick_0[epoch]), first);
    gh_utc_format(utc_at(unix_time_of_tick_0[epoch] + gh_default_parameters.max_ticks), last);
    return gh_fail(err, "%s dates run from %s to %s", gh_epoch_names[epoch], first, last);
}

bool gh_utc_from_ticks(double ticks, gh_epoch epoch, gh_utc *out)
{
    if (epoch != GH_EPOCH_LORE) {
        *out = utc_at(unix_time_of_tick_0[epoch] + ticks);
        return true;
    }
    gh_date date = gh_server_date_at(ticks);
    *out = (gh_utc){.year = (int)date.year + LORE_YEAR_0,
                    .month = (date.month + 3) % GH_MONTHS + 1,
                    .day = date.day,
                    .second = (double)date.hour * LORE_HOUR};
    return out->day <= days_in(out->year, out->month);
}
