/* The time of day, as a fraction of the day in [0, 1), and what follows from it alone. */
#ifndef GH_WORLD_DAYTIME_H
#define GH_WORLD_DAYTIME_H

#include "ref/world/parameters.h"

#include <stdint.h>

enum { GH_CANONICAL_TIMES = 4 };
extern const char *const gh_canonical_names[GH_CANONICAL_TIMES + 1];
extern const double gh_canonical_times[GH_CANONICAL_TIMES];

/* A fraction, a canonical name, "21:00", "7:30:15" or "7:30 pm". */
bool gh_daytime_parse(const char *text, double *time, gh_error *err);

/* 1 at night and 0 by day, eased through dawn and dusk. */
double gh_darkness(const gh_world_parameters *parameters, double time);

/* The strength of the night lights, from 0 to 1. */
double gh_night_lights(const gh_world_parameters *parameters, double time);

typedef struct {
    double home, shop;
} gh_lit_shares;

gh_lit_shares gh_lit_shares_at(double time);

/* A night runs from noon to noon and has the number of the day that it starts on. */
uint32_t gh_night_number(uint32_t day, double time);

#endif
