/* How an engine's levels follow ours, on the whole: its tone curve, as far as two pictures of one frame show it. */
#ifndef GH_VERIFY_RESPONSE_H
#define GH_VERIFY_RESPONSE_H

#include "base/maths.h"
#include "image/image.h"

typedef struct {
    float level[3][257]; /* it never falls; the last repeats */
} gh_response;

void gh_measure_response(gh_response *out, const gh_image *ours, const gh_image *theirs);

static inline float gh_respond(const gh_response *response, size_t channel, float level)
{
    float within = (float)gh_clamp(level, 0, 255);
    const float *at = &response->level[channel][(int)within];
    return at[0] + (at[1] - at[0]) * (within - floorf(within));
}

#endif
