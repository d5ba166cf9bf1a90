#include "ref/world/wind.h"

#include "base/hash.h"

enum { SPEED_STREAM = 6, DIRECTION_STREAM };

#define SWELL_SECONDS 30.0
#define GUST_SECONDS 1.5
#define WIDEST_WANDER 30.0

/* From -1 to 1, through a new value at each whole position. */
static double noise(uint32_t seed, uint32_t stream, double position)
{
    uint32_t knot = (uint32_t)(int64_t)floor(position);
    double from = gh_hash_unit(gh_hash3(seed, knot, stream)), to = gh_hash_unit(gh_hash3(seed, knot + 1, stream));
    return 2 * gh_mix(from, to, gh_smoothstep(0, 1, gh_fraction(position))) - 1;
}

vec3s gh_gusting(const gh_world_parameters *parameters, vec3s mean, uint32_t seed, double seconds)
{
    if (glms_vec3_eq(mean, 0))
        return mean;
    double position = seconds * gh_mix(1 / SWELL_SECONDS, 1 / GUST_SECONDS, parameters->wind_gustiness);
    mat4s turn =
        gh_turn(GH_AXIS_Z, -WIDEST_WANDER * parameters->wind_variation * noise(seed, DIRECTION_STREAM, position / 2));
    return gh_scaled(gh_transform_point(&turn, mean),
                     1 + parameters->wind_variation * noise(seed, SPEED_STREAM, position));
}
