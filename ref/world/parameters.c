#include "ref/world/parameters.h"

#include "base/arena.h"
#include "base/names.h"
#include "base/number.h"

#include <string.h>

#define DEFAULT(name, usual, lowest, highest) .name = (usual),
#define ROW(name, usual, lowest, highest) {#name, &parameters->name, lowest, highest},

const gh_world_parameters gh_default_parameters = {GH_EACH_PARAMETER(DEFAULT)};

bool gh_parameters_set(gh_world_parameters *parameters, const char *name, double value, gh_error *err)
{
    const struct {
        const char *name;
        double *value, lowest, highest;
    } rows[] = {GH_EACH_PARAMETER(ROW)};
    gh_suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < GH_COUNT(rows); i++) {
        gh_suggestion_offer(&suggestion, rows[i].name);
        if (strcmp(rows[i].name, name) != 0)
            continue;
        bool whole = rows[i].value == &parameters->zero_year || rows[i].value == &parameters->days_per_month ||
                     rows[i].value == &parameters->days_per_year;
        if (!gh_number_within(value, rows[i].lowest, rows[i].highest, whole, err))
            return false;
        *rows[i].value = value;
        return true;
    }
    gh_suggestion_report(&suggestion, "figure", err);
    return false;
}

bool gh_parameters_check(const gh_world_parameters *parameters, gh_error *err)
{
    if (!(parameters->dawn_begins < parameters->dawn_ends && parameters->dawn_ends < parameters->dusk_begins &&
          parameters->dusk_begins < parameters->dusk_ends))
        return gh_fail(err, "dawn_begins, dawn_ends, dusk_begins and dusk_ends must be in that order");
    if (parameters->front_blend > parameters->front_minutes)
        return gh_fail(err, "front_blend must not be longer than front_minutes");
    return parameters->strike_gap_min <= parameters->strike_gap_max ||
           gh_fail(err, "strike_gap_min must not be more than strike_gap_max");
}
