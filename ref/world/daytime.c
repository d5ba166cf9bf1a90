#include "ref/world/daytime.h"

#include "base/arena.h"
#include "base/maths.h"
#include "base/names.h"
#include "base/number.h"

const char *const gh_canonical_names[] = {"darktide", "dawnsong", "midsong", "gloaming", NULL};
const double gh_canonical_times[] = {0.0625, 0.3125, 0.5625, 0.875};

/* Reads ":NN" if it is there. */
static bool scan_sixtieths(const char **cursor, int *out)
{
    const char *c = *cursor;
    if (c[0] != ':' || c[1] < '0' || c[1] > '5' || !gh_is_digit(c[2]))
        return false;
    *out = (c[1] - '0') * 10 + (c[2] - '0');
    *cursor += 3;
    return true;
}

static bool parse_clock(const char *text, double *time)
{
    static const char *const halves[] = {"am", "pm", "a.m.", "p.m.", NULL};
    if (!gh_is_digit(*text))
        return false;
    int hour = *text++ - '0', minute = 0, second = 0;
    if (gh_is_digit(*text))
        hour = hour * 10 + (*text++ - '0');
    bool has_minutes = scan_sixtieths(&text, &minute);
    scan_sixtieths(&text, &second);
    while (*text == ' ')
        text++;
    int half = gh_name_index(text, halves);
    if (half >= 0 ? hour < 1 || hour > 12 : *text || !has_minutes)
        return false;
    if (half >= 0)
        hour = hour % 12 + 12 * (half % 2);
    *time = ((hour * 60 + minute) * 60 + second) / 86400.0;
    return true;
}

bool gh_daytime_parse(const char *text, double *time, gh_error *err)
{
    int canonical = gh_name_index(text, gh_canonical_names);
    double value = canonical >= 0 ? gh_canonical_times[canonical] : -1;
    if ((canonical < 0 && !parse_clock(text, &value) && !gh_parse_number(text, &value)) || value < 0 || value > 1)
        return gh_fail(err,
                       "\"%.100s\" is not a time; expected HH:MM, a day fraction from 0 to 1, or darktide, dawnsong, "
                       "midsong or gloaming",
                       text);
    *time = gh_fraction(value);
    return true;
}

double gh_darkness(const gh_world_parameters *parameters, double time)
{
    return 1 - gh_smoothstep(parameters->dawn_begins, parameters->dawn_ends, 24 * time) +
           gh_smoothstep(parameters->dusk_begins, parameters->dusk_ends, 24 * time);
}

double gh_night_lights(const gh_world_parameters *parameters, double time)
{
    double first_light = gh_mix(parameters->dusk_begins, parameters->dusk_ends, 0.05);
    return 1 - gh_ramp(parameters->dawn_begins, parameters->dawn_ends, 24 * time) +
           gh_ramp(first_light, parameters->dusk_ends, 24 * time);
}

gh_lit_shares gh_lit_shares_at(double time)
{
    static const struct {
        double hour, home, shop;
    } rows[] = {{0, 0.28, 0.25},   {1, 0.16, 0.20},  {3, 0.07, 0.20}, {4.5, 0.07, 0.20},  {5.5, 0.16, 0.30},
                {6.5, 0.30, 0.50}, {7.5, 0, 0},      {16.5, 0, 0},    {19.5, 0.55, 0.95}, {21, 0.70, 0.95},
                {22, 0.62, 0.60},  {23, 0.45, 0.30}, {24, 0.28, 0.25}};
    size_t next = 1;
    while (next + 1 < GH_COUNT(rows) && rows[next].hour <= 24 * time)
        next++;
    double weight = gh_ramp(rows[next - 1].hour, rows[next].hour, 24 * time);
    return (gh_lit_shares){gh_mix(rows[next - 1].home, rows[next].home, weight),
                           gh_mix(rows[next - 1].shop, rows[next].shop, weight)};
}

uint32_t gh_night_number(uint32_t day, double time)
{
    return day - (time < 0.5);
}
