/* One instant, from any way of writing it to all of them. */
#include "base/names.h"
#include "base/number.h"
#include "ref/world/fields.h"
#include "ref/world/real_dates.h"
#include "ref/world/rules.h"
#include "ref/world/state.h"

#include <stdio.h>
#include <string.h>

/* The day groups of the original game. */
enum { RETAIL_GROUPS = 20 };

static bool parse_whole(const char *text, double lowest, double highest, const char *what, double *out, gh_error *err)
{
    gh_error cause;
    if (!gh_parse_number(text, out))
        return gh_fail(err, "the %s is \"%s\"; expected a date such as \"Solclaim 10, 12 P.Y., Midsong\"", what, text);
    return gh_number_within(*out, lowest, highest, true, &cause) || gh_fail(err, "the %s %s", what, cause.message);
}

static double days_in(const gh_world_parameters *calendar, int month)
{
    return month + 1 < GH_MONTHS ? calendar->days_per_month
                                 : gh_year_length(calendar) - month * calendar->days_per_month;
}

/* "Solclaim 10, 12 P.Y., Midsong"; the suffix and the hour may be left out. */
static bool parse_date(const gh_world_parameters *calendar, const char *text, gh_date *date, gh_error *err)
{
    char words[5][40] = {""};
    size_t count = 0;
    for (size_t length; *(text += strspn(text, " ,")) && count < GH_COUNT(words); text += length) {
        length = strcspn(text, " ,");
        snprintf(words[count], sizeof *words, "%.*s", (int)length, text);
        if (gh_name_index(words[count], GH_NAMES("P.Y.", "PY")) < 0)
            count++;
        else
            words[count][0] = 0;
    }
    if (count < 3 || count > 4)
        return gh_fail(
            err,
            "expected ticks, a date such as \"Solclaim 10, 12 P.Y., Midsong\", or one such as 2020-02-29T12:00:00Z");
    double day, year;
    *date = (gh_date){0};
    if (!gh_name_choose(words[0], gh_month_names, &date->month, err) ||
        !parse_whole(words[1], 1, days_in(calendar, date->month), "day", &day, err) ||
        !parse_whole(words[2], calendar->zero_year, 1e9, "year", &year, err) ||
        (count == 4 && !gh_name_choose(words[3], gh_hour_names, &date->hour, err)))
        return false;
    date->day = (int)day;
    date->year = (int64_t)year;
    return true;
}

static bool parse_instant(const gh_world_parameters *calendar, const char *when, gh_epoch epoch, double *ticks,
                          gh_error *err)
{
    gh_utc utc;
    gh_date date;
    if (gh_utc_parse(when, &utc)) {
        if (!gh_ticks_from_utc(utc, epoch, ticks, err))
            return false;
    } else if (!gh_parse_number(when, ticks)) {
        if (!parse_date(calendar, when, &date, err))
            return false;
        /* Time begins within the first day. */
        *ticks = gh_client_ticks(calendar, date);
        *ticks = *ticks > -calendar->day_length ? gh_max(*ticks, 0) : *ticks;
    }
    gh_error cause;
    return gh_ticks_check(calendar, *ticks, &cause) || gh_fail(err, "the tick count %s", cause.message);
}

static void add_client(gh_fields *out, const gh_world_parameters *calendar, double ticks)
{
    gh_client_date client = gh_client_date_at(calendar, ticks);
    gh_date date = client.date;
    gh_fields_text(
        out, "date",
        gh_arena_format(&out->arena, "%s %d, %lld P.Y.", gh_month_names[date.month], date.day, (long long)date.year));
    gh_fields_number(out, "year", GH_FIELD_WHOLE, (double)date.year);
    gh_fields_text(out, "month", gh_month_names[date.month]);
    gh_fields_number(out, "day", GH_FIELD_WHOLE, date.day);
    gh_fields_text(out, "hour", gh_hour_names[date.hour]);
    gh_fields_number(out, "is_day", GH_FIELD_BOOL, client.is_day);
    gh_fields_number(out, "day_of_year", GH_FIELD_WHOLE, client.day_of_year);
    gh_fields_number(out, "day_fraction", GH_FIELD_REAL, client.fraction);
    gh_fields_number(out, "day_group_of_20", GH_FIELD_WHOLE,
                     (double)gh_retail_group(calendar, client.days, RETAIL_GROUPS));
}

static void add_server(gh_fields *out, double ticks)
{
    static const char *const names[GH_EPOCHS] = {"utc.emu", "utc.gdle", "utc.lore"};
    gh_date date = gh_server_date_at(ticks);
    gh_fields_number(out, "server.year", GH_FIELD_WHOLE, (double)date.year);
    gh_fields_text(out, "server.month", gh_month_names[date.month]);
    gh_fields_number(out, "server.day", GH_FIELD_WHOLE, date.day);
    gh_fields_text(out, "server.hour", gh_hour_names[date.hour]);
    gh_fields_number(out, "server.is_day", GH_FIELD_BOOL, gh_server_is_day(date));
    gh_fields_text(out, "server.season", gh_server_season(date));
    gh_fields_number(out, "server.hour_ticks", GH_FIELD_REAL, gh_server_ticks(date));
    for (gh_epoch epoch = 0; epoch < GH_EPOCHS; epoch++) {
        gh_utc utc;
        char *text = gh_utc_from_ticks(ticks, epoch, &utc) ? GH_NEW(&out->arena, char, 32) : NULL;
        if (text)
            gh_utc_format(utc, text);
        gh_fields_text(out, names[epoch], text);
    }
}

gh_fields *gh_world_dates(const gh_world *world, const char *when, const char *epoch, gh_error *err)
{
    int chosen = GH_EPOCH_EMU;
    double ticks;
    if ((epoch && !gh_name_choose(epoch, gh_epoch_names, &chosen, err)) ||
        !parse_instant(&world->parameters, when, (gh_epoch)chosen, &ticks, err))
        return NULL;
    gh_fields *out = gh_fields_begin(err);
    if (!out)
        return NULL;
    gh_fields_number(out, "ticks", GH_FIELD_REAL, ticks);
    add_client(out, &world->parameters, ticks);
    add_server(out, ticks);
    return gh_fields_end(out, err);
}
