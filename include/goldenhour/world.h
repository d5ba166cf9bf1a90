/* The world without pixels: clocks, calendars, skies, weather and what they do to play. docs/world.md has the rules,
 * the settings and the fields. All that is declared here and in transit.h is also in libgoldenhour-world.a, which needs
 * only the C library. */
#ifndef GOLDENHOUR_WORLD_H
#define GOLDENHOUR_WORLD_H

#include <goldenhour/error.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Named values, such as a state or a date. A name like "sun.color.0" is a path, as in the JSON that "state" prints. */
typedef struct gh_fields gh_fields;

typedef enum gh_field_type {
    GH_FIELD_NONE = 0,
    GH_FIELD_REAL = 1,
    GH_FIELD_WHOLE = 2,
    GH_FIELD_BOOL = 3,
    GH_FIELD_TEXT = 4
} gh_field_type;

/* Owned by its gh_fields. Later releases may add members at the end. */
typedef struct gh_field {
    const char *name;
    gh_field_type type;
    double number;    /* NaN for none and for text */
    const char *text; /* "" unless it is text */
} gh_field;

/* NULL past the end, or for an unknown name. */
GH_API const gh_field *gh_fields_at(const gh_fields *fields, size_t index);
GH_API const gh_field *gh_fields_find(const gh_fields *fields, const char *name);
GH_API void gh_fields_free(gh_fields *fields);

/* A state's lighting as the std140 block SceneLighting, in little-endian bytes. */
enum { GH_LIGHTING_BLOCK_SIZE = 80 };
GH_API void gh_lighting_block(const gh_fields *state, unsigned char block[GH_LIGHTING_BLOCK_SIZE]);

/* A definition: the sky, the calendar and the parameters, or "figures". It must outlive whatever is made from it. */
typedef struct gh_world gh_world;

/* The default one, with a plain day for a sky. A scene has its own: see gh_scene_world. */
GH_API gh_world *gh_world_create(gh_error *err);
GH_API void gh_world_free(gh_world *world);

/* Changes a figure, such as "day_length". Do so before making anything from the world. */
GH_API bool gh_world_set_figure(gh_world *world, const char *name, double value, gh_error *err);

/* The dates of one instant, given as ticks, as a Derethian date such as "Solclaim 10, 12 P.Y., Midsong", or as a UTC
 * date such as "2020-02-29T12:00:00Z". `epoch` converts the last of these: "emu" (or NULL), "gdle" or "lore". */
GH_API gh_fields *gh_world_dates(const gh_world *world, const char *when, const char *epoch, gh_error *err);

/* Seconds on any steady clock. The library reads no other time. */
typedef double gh_time_source(void *user);

/* A running world: its clock, its weather and its overrides. Two of them share nothing that changes. */
typedef struct gh_environment gh_environment;

/* It starts on the minute clock, at the world's start time. */
GH_API gh_environment *gh_environment_create(const gh_world *world, gh_time_source *now, void *user, gh_error *err);
GH_API void gh_environment_free(gh_environment *environment);

/* Runs on the Derethian calendar from the server's ticks, and ends any debug time. */
GH_API bool gh_environment_synchronize(gh_environment *environment, double ticks, gh_error *err);

/* Takes a shot's world settings, such as "climate", "script" or "option". These act on the running clock: "minutes"
 * synchronises the minute clock, "time" jumps to that time's next occurrence, and "skip" adds hours. */
GH_API bool gh_environment_set(gh_environment *environment, const char *key, const char *value, gh_error *err);

/* Applies an environment code. Returns the name of the sound that it asks for, or NULL. */
GH_API const char *gh_environment_apply_code(gh_environment *environment, uint32_t code);

/* True when the day group has changed since the last call, so that its art should be loaded. */
GH_API bool gh_environment_refresh_day_group(gh_environment *environment);

/* Returns the kind of the oldest change of weather that it has not yet reported, or NULL. `minutes`, which may be
 * NULL, gets the game minute at which that weather began. Changes more than a game day old are dropped. */
GH_API const char *gh_environment_next_turn(gh_environment *environment, double *minutes);

/* Starts afresh, as for a new login. Only the viewer's options are kept. */
GH_API void gh_environment_reset(gh_environment *environment);

/* The state now. It fails only when the clock has run past its end, or when memory runs out. */
GH_API gh_fields *gh_environment_snapshot(gh_environment *environment, gh_error *err);

/* The share of the usual range at which a person here can be seen. `lamps` has x, y and z of each lit lamp's head. */
GH_API double gh_environment_sight(gh_environment *environment, const float position[3], const float *lamps,
                                   size_t lamp_count);

#ifdef __cplusplus
}
#endif
#endif
