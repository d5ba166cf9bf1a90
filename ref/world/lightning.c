#include "ref/world/lightning.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/maths.h"

enum { STRIKE_STREAM = 0x11, SLOTS_SEARCHED = 32 };

#define NEAREST 400.0
#define FARTHEST 3000.0

static double slot_length(const gh_world_parameters *parameters)
{
    return (parameters->strike_gap_min + parameters->strike_gap_max) / 2;
}

gh_strike gh_strike_numbered(const gh_world_parameters *parameters, uint32_t seed, int64_t number)
{
    uint32_t stream = gh_hash3(seed, (uint32_t)number, STRIKE_STREAM);
    double jitter = (parameters->strike_gap_max - parameters->strike_gap_min) / 4;
    gh_strike strike;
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

gh_lightning gh_lightning_at(const gh_world_parameters *parameters, uint32_t seed, double rate, bool strobe,
                             double seconds)
{
    const gh_strike none = {NAN, NAN, NAN, NAN, 0};
    gh_lightning out = {none, none, 0, NAN, NAN};
    if (rate <= 0)
        return out;
    int64_t last = gh_strike_before(parameters, seed, seconds);
    for (int64_t ahead = 1; ahead <= SLOTS_SEARCHED && isnan(out.next.seconds); ahead++) {
        gh_strike strike = gh_strike_numbered(parameters, seed, last + ahead);
        out.next = strike.chance < rate ? strike : none;
    }
    for (int64_t back = 0; back < SLOTS_SEARCHED; back++) {
        gh_strike strike = gh_strike_numbered(parameters, seed, last - back);
        double delay = strike.seconds + strike.distance / parameters->speed_of_sound - seconds;
        if (strike.chance < rate && isnan(out.last.seconds))
            out.last = strike;
        if (strike.chance < rate && delay >= 0 && !(delay >= out.thunder_delay)) {
            out.thunder_delay = delay;
            out.thunder_level = sqrt(NEAREST / strike.distance);
        }
        if (!isnan(out.last.seconds) && strike.seconds + FARTHEST / parameters->speed_of_sound < seconds)
            break;
    }
    if (!isnan(out.last.seconds))
        out.flash = strobe ? strobe_flash(parameters, seconds - out.last.seconds)
                           : pulse(seconds - out.last.seconds, parameters->flash_rise, parameters->flash_decay);
    return out;
}
