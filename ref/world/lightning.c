#include "ref/world/lightning.h"

#include "base/hash.h"
#include "base/maths.h"

/* Each strike has a slot of its own to fall in, so none depends on the one before. */
#define SLOT 19.0
#define JITTER 5.5
#define RISE 0.05
#define DECAY 0.2

gh_strike gh_strike_numbered(uint32_t seed, int64_t number)
{
    uint32_t stream = gh_hash3(seed, (uint32_t)number, 0x11);
    gh_strike strike;
    strike.seconds = ((double)number + 0.5) * SLOT + JITTER * gh_random_signed(&stream);
    strike.bearing = 360 * gh_random(&stream);
    strike.distance = gh_mix(400, 3000, gh_random(&stream));
    strike.shape = stream;
    return strike;
}

int64_t gh_strike_before(uint32_t seed, double seconds)
{
    int64_t slot = (int64_t)floor(seconds / SLOT);
    return slot - (gh_strike_numbered(seed, slot).seconds > seconds);
}

double gh_flash(double age)
{
    if (age < RISE)
        return gh_max(age / RISE, 0);
    /* Ends at exactly 0, long after it has sunk below one part in a million. */
    return age < 16 * DECAY ? gh_exp(-(age - RISE) / DECAY) : 0;
}
