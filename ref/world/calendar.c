#include "ref/world/calendar.h"

#include "base/maths.h"
#include "base/number.h"

const char *const gh_month_names[] = {"Morningthaw", "Solclaim",    "Seedsow",  "Leafdawning", "Verdantine",
                                      "Thistledown", "HarvestGain", "Leafcull", "Frostfell",   "Snowreap",
                                      "Coldeve",     "Wintersebb",  NULL};

#define AND_HALF(name) name, name "-and-Half"
const char *const gh_hour_names[] = {AND_HALF("Darktide"), AND_HALF("Foredawn"), AND_HALF("Dawnsong"),
                                     AND_HALF("Morntide"), AND_HALF("Midsong"),  AND_HALF("Warmtide"),
                                     AND_HALF("Evensong"), AND_HALF("Gloaming"), NULL};

enum { DAWNSONG = 4, MIDSONG = 8, EVENSONG = 12, GLOAMING = 14 };

bool gh_ticks_check(const gh_world_parameters *calendar, double ticks, gh_error *err)
{
    return gh_number_within(ticks, 0, calendar->max_ticks, false, err);
}

gh_client_date gh_client_date_at(const gh_world_parameters *calendar, double ticks)
{
    /* fmod is exact, so a boundary always belongs to the later day. */
    double since_zero = ticks + calendar->zero_time, into_day = fmod(since_zero, calendar->day_length);
    int64_t days = (int64_t)((since_zero - into_day) / calendar->day_length + 0.5);
    int month_length = (int)calendar->days_per_month, year_length = gh_year_length(calendar);
    gh_client_date out = {
        .day_of_year = (int)(days % year_length), .days = (uint32_t)days, .fraction = into_day / calendar->day_length};
    int month = gh_min_int(out.day_of_year / month_length, GH_MONTHS - 1);
    out.date = (gh_date){.year = (int64_t)calendar->zero_year + days / year_length,
                         .month = month,
                         .day = out.day_of_year - month * month_length + 1,
                         .hour = (int)(out.fraction * GH_HOURS)};
    out.is_day = out.date.hour >= DAWNSONG && out.date.hour < GLOAMING;
    return out;
}

double gh_client_ticks(const gh_world_parameters *calendar, gh_date date)
{
    double days = ((double)date.year - calendar->zero_year) * gh_year_length(calendar) +
                  date.month * calendar->days_per_month + date.day - 1;
    return (days + (double)date.hour / GH_HOURS) * calendar->day_length - calendar->zero_time;
}

gh_date gh_server_date_at(double ticks)
{
    int hours = 7 + (int)floor(ticks / 476.25 + 0.625), days = hours / GH_HOURS;
    return (gh_date){.year = 10 + days / 360, .month = days % 360 / 30, .day = days % 30 + 1, .hour = hours % GH_HOURS};
}

double gh_server_ticks(gh_date date)
{
    double first = gh_client_ticks(&gh_default_parameters, date);
    if (date.year == 10 && date.month == 0 && date.day == 1)
        return date.hour < MIDSONG ? 0 : first;
    return gh_min(first + 210, gh_default_parameters.max_ticks);
}

bool gh_server_is_day(gh_date date)
{
    return date.hour >= DAWNSONG && date.hour < EVENSONG;
}

const char *gh_server_season(gh_date date)
{
    static const char *const seasons[] = {"Spring", "Summer", "Autumn", "Winter"};
    return seasons[date.month / 3];
}
