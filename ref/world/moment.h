/* The inputs from which a world's state follows, and setting them from text. */
#ifndef GH_WORLD_MOMENT_H
#define GH_WORLD_MOMENT_H

#include "ref/world/ephemeris.h"
#include "ref/world/fronts.h"
#include "ref/world/slots.h"

#include <goldenhour/world.h>

typedef enum { GH_CLOCK_TIME, GH_CLOCK_MINUTES, GH_CLOCK_TICKS } gh_clock_kind;
extern const char *const gh_clock_names[];

/* In game minutes. */
typedef struct {
    gh_weather_choice weather;
    double at, over, hold;
} gh_script_step;

/* About 70 years, which leaves a double a microsecond to spare. */
#define GH_MOST_SECONDS 2.2e9

/* In metres. Squares of such distances stay finite. */
#define GH_FARTHEST_PLACE 1e12

enum { GH_MOST_SCRIPT_STEPS = 256, GH_UNSET = -1 };

/* Where the weather comes from. A choice of GH_WEATHER_NONE is no choice. */
typedef struct {
    gh_weather_choice forced, local, quest, start;
    bool start_holds, off, from_sky;
    int climate, server_climate;  /* or GH_UNSET */
    const gh_script_step *script; /* in order of time */
    size_t script_length;
    gh_bolts bolts;
} gh_weather_plan;

#define GH_USUAL_NIGHT_FLOOR 0.55

typedef enum { GH_QUALITY_HIGH, GH_QUALITY_MEDIUM, GH_QUALITY_LOW } gh_quality;

typedef struct {
    bool no_weather, always_day, local_weather;
    double night_floor; /* 0 for none; GH_UNSET leaves it to the clock */
    gh_quality quality;
} gh_viewer;

typedef struct {
    gh_clock_kind clock;
    uint32_t day;
    double time, minutes, ticks;  /* the clock says which counts; `day` goes with `time` */
    double skip;                  /* hours added to it */
    double date;                  /* the start of day 0, as a gh_civil_time's midnight; NaN for no real date */
    double zone;                  /* of the clock, in hours ahead of UTC; NaN for the place's own mean time */
    gh_site place;                /* NaN if none was given */
    double debug_time;            /* shown in place of the clock's time of day, unless negative */
    char stage[GH_STAGE_ID_SIZE]; /* with one, its slot pins the time */
    double preview;               /* the time at which its rig is shown, unless negative */
    double seconds;               /* the animation clock */
    double paces[3];              /* the level's, the game's and the mission's; 0 where unset */
    uint32_t seed, region;
    int day_group; /* or GH_UNSET */
    gh_weather_plan plan;
    double viewpoint[3]; /* where the viewer is on the map; NaN if that is not known */
    double facing;       /* the heading in which the viewer looks; NaN likewise */
    gh_lightning_style lightning;
    bool night_darkens_sight;
    uint32_t code;
    double code_age;
    gh_viewer viewer;
    double cover; /* how sheltered the listener is */
} gh_moment;

gh_moment gh_default_moment(void);

/* Game minutes in a real second on the minute clock. */
double gh_moment_pace(const gh_moment *moment);

/* Text, or where that is NULL a number. */
typedef struct {
    const char *text;
    double number;
} gh_setting;

extern const char *const gh_moment_keys[];

/* A script is kept in the arena. A failure changes nothing. */
bool gh_moment_set(gh_moment *moment, const gh_world *world, gh_arena *arena, const char *key, gh_setting value,
                   gh_error *err);

/* Whether the clock, with its skip, is within its range. */
bool gh_moment_check(const gh_moment *moment, const gh_world_parameters *parameters, gh_error *err);

/* "rain:0.8 at 600 over 5 hold 60, bolt 20 300 0 at 12, clear at 900", or "none". A bolt with no time strikes at `now`.
 * A script that has only bolts leaves the plan's steps as they were. */
bool gh_script_parse(gh_arena *arena, const char *text, double usual_blend, double now, gh_weather_plan *plan,
                     gh_error *err);

#endif
