/* The two Derethian calendars: the client's, which drives the sky, and the ACE server's. A tick is a second. */
#ifndef GH_WORLD_CALENDAR_H
#define GH_WORLD_CALENDAR_H

#include "ref/world/parameters.h"

#include <stdint.h>

enum { GH_MONTHS = 12, GH_HOURS = 16 };
extern const char *const gh_month_names[GH_MONTHS + 1], *const gh_hour_names[GH_HOURS + 1];

typedef struct {
    int64_t year;
    int month, day, hour; /* the day counts from 1, and the others from 0 */
} gh_date;

typedef struct {
    gh_date date;
    int day_of_year;
    uint32_t days; /* since the first */
    double fraction;
    bool is_day;
} gh_client_date;

bool gh_ticks_check(const gh_world_parameters *calendar, double ticks, gh_error *err);

gh_client_date gh_client_date_at(const gh_world_parameters *calendar, double ticks);

/* The first tick of that hour, which may be out of range. */
double gh_client_ticks(const gh_world_parameters *calendar, gh_date date);

/* The server's constants are fixed, and its hours change 31.4 ticks early. */
gh_date gh_server_date_at(double ticks);
double gh_server_ticks(gh_date date);
bool gh_server_is_day(gh_date date);
const char *gh_server_season(gh_date date);

#endif
