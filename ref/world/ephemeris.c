/* The series are the leading terms of those in Meeus, "Astronomical Algorithms", chapters 12, 25 and 47. */
#include "ref/world/ephemeris.h"

#include "base/arena.h"

#define EARTH_RADIUS 6378.0       /* km */
#define SUN_DISTANCE 149597871.0  /* km, on average */
#define MOON_DISTANCE 385001.0    /* likewise */
#define SUN_ILLUMINANCE 133000.0  /* lux, at that distance */
#define FULL_MOON_ILLUMINANCE 0.3 /* likewise */

/* Dynamical time runs about this many days ahead of universal time. */
#define DELTA_T (69.0 / 86400)

/* From the Earth's centre, in degrees and km. */
typedef struct {
    double longitude, latitude, distance;
} ecliptic_place;

static ecliptic_place sun_at(double centuries)
{
    double anomaly = 357.52911 + 35999.05029 * centuries;
    double centre = (1.914602 - 0.004817 * centuries) * gh_sin(anomaly) + 0.019993 * gh_sin(2 * anomaly);
    double aberration = 0.00569;
    return (ecliptic_place){.longitude = 280.46646 + 36000.76983 * centuries + centre - aberration,
                            .distance = SUN_DISTANCE * (1.00014 - 0.01671 * gh_cos(anomaly))};
}

/* The angle is a sum of multiples of the elongation, the sun's and the moon's anomalies, and the argument of
 * latitude. */
typedef struct {
    signed char multiples[4];
    double degrees, km;
} lunar_term;

static const lunar_term longitude_terms[] = {
    {{0, 0, 1, 0}, 6.288774, -20905}, {{2, 0, -1, 0}, 1.274027, -3699}, {{2, 0, 0, 0}, 0.658314, -2956},
    {{0, 0, 2, 0}, 0.213618, -570},   {{0, 1, 0, 0}, -0.185116, 49},    {{0, 0, 0, 2}, -0.114332, -3},
    {{2, 0, -2, 0}, 0.058793, 246},   {{2, -1, -1, 0}, 0.057066, -152}, {{2, 0, 1, 0}, 0.053322, -171},
    {{2, -1, 0, 0}, 0.045758, -205},  {{0, 1, -1, 0}, -0.040923, -130}, {{1, 0, 0, 0}, -0.034720, 109},
    {{0, 1, 1, 0}, -0.030383, 105},   {{2, 0, 0, -2}, 0.015327, 10},    {{0, 0, 1, 2}, -0.012528, 0},
    {{0, 0, 1, -2}, 0.010980, 80},    {{4, 0, -1, 0}, 0.010675, -35},   {{0, 0, 3, 0}, 0.010034, -23}};

static const lunar_term latitude_terms[] = {{{0, 0, 0, 1}, 5.128122, 0},  {{0, 0, 1, 1}, 0.280602, 0},
                                            {{0, 0, 1, -1}, 0.277693, 0}, {{2, 0, 0, -1}, 0.173237, 0},
                                            {{2, 0, -1, 1}, 0.055413, 0}, {{2, 0, -1, -1}, 0.046271, 0},
                                            {{2, 0, 0, 1}, 0.032573, 0},  {{0, 0, 2, 1}, 0.017198, 0}};

static double angle_of(const lunar_term *term, const double arguments[4])
{
    double angle = 0;
    for (int i = 0; i < 4; i++)
        angle += term->multiples[i] * arguments[i];
    return angle;
}

static ecliptic_place moon_at(double centuries)
{
    const double arguments[4] = {297.8501921 + 445267.1114034 * centuries, 357.5291092 + 35999.0502909 * centuries,
                                 134.9633964 + 477198.8675055 * centuries, 93.2720950 + 483202.0175233 * centuries};
    ecliptic_place moon = {.longitude = 218.3164477 + 481267.88123421 * centuries, .distance = MOON_DISTANCE};
    for (size_t i = 0; i < GH_COUNT(longitude_terms); i++) {
        double angle = angle_of(&longitude_terms[i], arguments);
        moon.longitude += longitude_terms[i].degrees * gh_sin(angle);
        moon.distance += longitude_terms[i].km * gh_cos(angle);
    }
    for (size_t i = 0; i < GH_COUNT(latitude_terms); i++)
        moon.latitude += latitude_terms[i].degrees * gh_sin(angle_of(&latitude_terms[i], arguments));
    return moon;
}

/* From the observer, in km. */
static vec3s offset_of(ecliptic_place place, const mat4s *from_ecliptic)
{
    vec3s way = gh_transform_point(from_ecliptic, gh_direction(90 - place.longitude, place.latitude));
    return gh_along(gh_vec3(0, 0, -EARTH_RADIUS), way, place.distance);
}

/* Saemundsson's formula, which holds down to the horizon. The lift fades out below that. */
static double refraction(double pitch)
{
    double held = gh_max(pitch, -1), angle = held + 10.3 / (held + 5.11);
    return gh_max(1.02 / 60 * gh_cos(angle) / gh_sin(angle), 0) * gh_smoothstep(-5, -1, pitch);
}

/* The radius and the illuminance are those at the mean distance. */
static gh_body body_at(vec3s offset, double mean_distance, double radius, double illuminance)
{
    double nearness = mean_distance / glms_vec3_norm(offset);
    double pitch = gh_heading_of(offset.z, glms_vec2_norm(glms_vec2(offset)));
    double heading = gh_heading_of(offset.x, offset.y);
    return (gh_body){.heading = heading < 0 ? heading + 360 : heading,
                     .pitch = pitch + refraction(pitch),
                     .radius = radius * nearness,
                     .illuminance = illuminance * nearness * nearness};
}

/* Allen's fit of the moon's magnitude, as a share of the full moon's light. */
static double phase_brightness(double angle)
{
    return gh_pow(10, -0.4 * (0.026 * angle + 4e-9 * angle * angle * angle * angle));
}

gh_heavens gh_heavens_in_one_season(double days, double later, gh_site site)
{
    double centuries = (days + DELTA_T) / 36525, turn = 360 * gh_fraction(later);
    double sidereal = 280.46061837 + 360.98564736629 * days + turn + site.longitude;
    mat4s stars = glms_mat4_mul(gh_turn(GH_AXIS_X, site.latitude - 90), gh_turn(GH_AXIS_Z, -90 - sidereal));
    mat4s from_ecliptic = glms_mat4_mul(stars, gh_turn(GH_AXIS_X, 23.439291 - 0.013004 * centuries));
    vec3s sun = offset_of(sun_at(centuries), &from_ecliptic);
    vec3s moon = offset_of(moon_at(centuries + later / 36525), &from_ecliptic);

    vec3s moon_to_sun = gh_unit_or_zero(glms_vec3_sub(sun, moon));
    double phase_cosine = gh_clamp(-glms_vec3_dot(moon_to_sun, gh_unit_or_zero(moon)), -1, 1);
    double phase_angle = gh_heading_of(sqrt(1 - phase_cosine * phase_cosine), phase_cosine);
    return (gh_heavens){.sun = body_at(sun, SUN_DISTANCE, 0.2666, SUN_ILLUMINANCE),
                        .moon =
                            body_at(moon, MOON_DISTANCE, 0.2586, FULL_MOON_ILLUMINANCE * phase_brightness(phase_angle)),
                        .moon_lit = (1 + phase_cosine) / 2,
                        .moon_to_sun = moon_to_sun,
                        .solar_time = gh_fraction(days + 0.5 + (turn + site.longitude) / 360),
                        .stars = stars};
}

gh_heavens gh_heavens_at(double days, gh_site site)
{
    return gh_heavens_in_one_season(days, 0, site);
}
