#include "golden/verify/response.h"

enum { LEVELS = 256, SMOOTHING = 8 };

/* How many samples lie below each level. A thin even spread is added, so that no level is without any. */
static void count_below(const gh_image *image, size_t channel, double below[LEVELS + 1])
{
    size_t count = gh_image_pixel_count(image);
    for (int level = 0; level <= LEVELS; level++)
        below[level] = level ? (double)count / LEVELS / 200 : 0;
    for (size_t i = 0; i < count; i++)
        below[((const uint8_t *)image->pixels)[4 * i + channel] + 1]++;
    for (int level = 1; level <= LEVELS; level++)
        below[level] += below[level - 1];
}

/* Each of our levels goes to the one of theirs that has as many samples below it. */
void gh_measure_response(gh_response *out, const gh_image *ours, const gh_image *theirs)
{
    for (size_t channel = 0; channel < 3; channel++) {
        double from[LEVELS + 1], to[LEVELS + 1], matched[LEVELS];
        count_below(ours, channel, from);
        count_below(theirs, channel, to);
        for (int level = 0, other = 0; level < LEVELS; level++) {
            double rank = (from[level] + from[level + 1]) / 2;
            while (other < LEVELS - 1 && to[other + 1] < rank)
                other++;
            matched[level] = other - 0.5 + gh_ramp(to[other], to[other + 1], rank);
        }
        for (int level = 0; level < LEVELS; level++) {
            int reach = gh_min_int(SMOOTHING, gh_min_int(level, LEVELS - 1 - level));
            double sum = 0;
            for (int other = level - reach; other <= level + reach; other++)
                sum += matched[other];
            out->level[channel][level] = (float)(sum / (2 * reach + 1));
        }
        out->level[channel][LEVELS] = out->level[channel][LEVELS - 1];
    }
}
