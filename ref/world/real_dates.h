/* UTC dates, and the three ways in which the ACE server ties them to ticks. */
#ifndef GH_WORLD_REAL_DATES_H
#define GH_WORLD_REAL_DATES_H

#include "ref/world/calendar.h"

typedef enum { GH_EPOCH_EMU, GH_EPOCH_GDLE, GH_EPOCH_LORE, GH_EPOCHS } gh_epoch;
extern const char *const gh_epoch_names[GH_EPOCHS + 1];

typedef struct {
    int year, month, day; /* as written */
    double second;        /* of the day */
} gh_utc;

/* ISO 8601: "2020-02-29", with an optional time after a 'T' or a space, and then "Z" or an offset. */
bool gh_utc_parse(const char *text, gh_utc *out);
void gh_utc_format(gh_utc utc, char text[32]);

/* A date and a time as some clock on the Earth shows them. */
typedef struct {
    double midnight; /* the date's start on that clock, in days since 2000-01-01T12:00 */
    double time;     /* a fraction of the day; NaN if none was given */
    double zone;     /* in hours ahead of UTC; NaN likewise */
} gh_civil_time;

/* From the same texts as gh_utc_parse. */
bool gh_civil_time_parse(const char *text, gh_civil_time *out);

bool gh_ticks_from_utc(gh_utc utc, gh_epoch epoch, double *ticks, gh_error *err);

/* False for a lore date that no real year has, such as February 30. */
bool gh_utc_from_ticks(double ticks, gh_epoch epoch, gh_utc *out);

#endif
