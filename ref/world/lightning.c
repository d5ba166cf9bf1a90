#include "ref/world/lightning.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/maths.h"

enum { STRIKE_STREAM = 0x11, BOLT_STREAM = 0x12, SLOTS_SEARCHED = 32 };

#define NEAREST 400.0
#define FARTHEST 3000.0

const char *const gh_lightning_names[] = {"none", "pulse", "strobe", "directional", NULL};

static double slot_length(const gh_world_parameters *parameters)
{
    return (parameters->strike_gap_min + parameters->strike_gap_max) / 2;
}

gh_strike gh_strike_numbered(const gh_world_parameters *parameters, uint32_t seed, int64_t number)
{
    uint32_t stream = gh_hash3(seed, (uint32_t)number, STRIKE_STREAM);
    double jitter = (parameters->strike_gap_max - parameters->strike_gap_min) / 4;
    gh_strike strike = {0};
    strike.seconds = ((double)number + 0.5) * slot_length(parameters) + jitter * gh_random_signed(&stream);
    strike.bearing = 360 * gh_random(&stream);
    strike.distance = gh_mix(NEAREST, FARTHEST, gh_random(&stream));
    strike.shape = stream;
    strike.chance = gh_random(&stream);
    return strike;
}

int64_t gh_strike_before(const gh_world_parameters *parameters, uint32_t seed, double seconds)
{
    int64_t slot = (int64_t)floor(seconds / slot_length(parameters));
    return slot - (gh_strike_numbered(parameters, seed, slot).seconds > seconds);
}

static double pulse(double age, double rise, double decay)
{
    if (age < rise)
        return gh_max(age / rise, 0);
    /* Ends at exactly 0, once it has sunk below one part in a million. */
    return age < rise + 15 * decay ? gh_exp(-(age - rise) / decay) : 0;
}

static double strobe_flash(const gh_world_parameters *parameters, double age)
{
    static const double pulses[][2] = {{0, 1}, {0.7, 0.6}, {1.6, 0.85}}; /* a delay in decay times, and a strength */
    double most = 0;
    for (size_t i = 0; i < GH_COUNT(pulses); i++)
        most = gh_max(most, pulses[i][1] * pulse(age - pulses[i][0] * parameters->flash_decay,
                                                 parameters->flash_rise / 2, parameters->flash_decay / 4));
    return most;
}

/* Keeps the strike if it is the latest so far, the next to come, or the next to be heard. */
static void consider(gh_lightning *out, const gh_world_parameters *parameters, gh_strike strike, double seconds)
{
    if (strike.seconds > seconds) {
        if (!(out->next.seconds <= strike.seconds))
            out->next = strike;
        return;
    }
    if (!(out->last.seconds >= strike.seconds))
        out->last = strike;
    double delay = strike.seconds + strike.distance / parameters->speed_of_sound - seconds;
    if (delay >= 0 && !(delay >= out->thunder_delay)) {
        out->thunder_delay = delay;
        out->thunder_level = sqrt(NEAREST / gh_max(strike.distance, NEAREST));
    }
}

static void consider_seeded(gh_lightning *out, const gh_world_parameters *parameters, const gh_storm *storm,
                            double seconds)
{
    int64_t last = gh_strike_before(parameters, storm->seed, seconds);
    for (int64_t ahead = 1; ahead <= SLOTS_SEARCHED && isnan(out->next.seconds); ahead++) {
        gh_strike strike = gh_strike_numbered(parameters, storm->seed, last + ahead);
        if (strike.chance < storm->rate)
            consider(out, parameters, strike, seconds);
    }
    for (int64_t back = 0; back < SLOTS_SEARCHED; back++) {
        gh_strike strike = gh_strike_numbered(parameters, storm->seed, last - back);
        if (strike.chance < storm->rate)
            consider(out, parameters, strike, seconds);
        if (!isnan(out->last.seconds) && strike.seconds + FARTHEST / parameters->speed_of_sound < seconds)
            break;
    }
}

static gh_strike strike_of(const gh_storm *storm, size_t index)
{
    const gh_bolt *bolt = &storm->bolts->items[index];
    double offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = bolt->place[axis] - (isnan(storm->viewpoint[axis]) ? 0 : storm->viewpoint[axis]);
    double bearing = gh_heading_of(offset[0], offset[1]);
    return (gh_strike){.seconds = bolt->seconds,
                       .bearing = bearing < 0 ? bearing + 360 : bearing,
                       .distance = sqrt(offset[0] * offset[0] + offset[1] * offset[1]),
                       .shape = gh_hash3(storm->seed, (uint32_t)index, BOLT_STREAM),
                       .placed = true,
                       .height = offset[2]};
}

gh_lightning gh_lightning_at(const gh_world_parameters *parameters, const gh_storm *storm, double seconds)
{
    const gh_strike none = {.seconds = NAN, .bearing = NAN, .distance = NAN, .chance = NAN};
    gh_lightning out = {.last = none, .next = none, .thunder_delay = NAN, .thunder_level = NAN};
    if (storm->rate > 0)
        consider_seeded(&out, parameters, storm, seconds);
    for (size_t i = 0; storm->bolts && i < storm->bolts->count; i++)
        consider(&out, parameters, strike_of(storm, i), seconds);
    if (isnan(out.last.seconds))
        return out;
    double age = seconds - out.last.seconds;
    out.flash = storm->style == GH_LIGHTNING_STROBE ? strobe_flash(parameters, age)
                                                    : pulse(age, parameters->flash_rise, parameters->flash_decay);
    return out;
}
