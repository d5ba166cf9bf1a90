/* A spectral Monte Carlo path tracer for the atmosphere of docs/sky.md. It shares no code and no table with ref/world:
 * it draws wavelengths at random, follows every bounce, and takes sunlight from Chapman's function. Lengths are in km.
 */
#ifndef GH_TESTS_SKY_TRACER_H
#define GH_TESTS_SKY_TRACER_H

#include "base/hash.h"

#include <math.h>

#define PLANET 6360.0
#define TRACER_AEROSOL_DEPTH 0.085
#define TRACER_GROUND_ALBEDO 0.06
#define TRACER_AEROSOL_ALBEDO 0.8

typedef struct {
    double x, y, z;
} point;

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point along(point from, point way, double distance)
{
    return (point){from.x + way.x * distance, from.y + way.y * distance, from.z + way.z * distance};
}

static point unit(point v)
{
    return along((point){0}, v, 1 / sqrt(dot(v, v)));
}

static point towards(double azimuth, double pitch)
{
    double level = cos(pitch * M_PI / 180);
    return (point){level * cos(azimuth * M_PI / 180), level * sin(azimuth * M_PI / 180), sin(pitch * M_PI / 180)};
}

/* Optical depths straight up, at one wavelength. */
typedef struct {
    double air, aerosol, ozone;
} medium;

static medium medium_at(double nm)
{
    /* Ozone's cross-section in 1e-25 square metres, every 20 nm from 405. */
    static const double sections[] = {0.015, 0.055, 0.158, 0.367, 0.775, 1.48, 2.14, 3.09,
                                      4.27,  4.40,  5.02,  3.74,  2.66,  1.85, 1.21, 0.77};
    double at = (nm - 405) / 20,
           section = sections[(int)at] + (sections[(int)at + 1] - sections[(int)at]) * fmod(at, 1);
    return (medium){0.0088 * pow(nm / 1000, -4.05), TRACER_AEROSOL_DEPTH * pow(nm / 550, -0.8),
                    section * 1e-25 * 300 * 2.687e20};
}

/* A 5778 K sun, times Wyman, Sloan and Shirley's fit of the eye's response. */
static double luminous_weight(double nm)
{
    double a = (nm - 568.8) / (nm < 568.8 ? 46.9 : 40.5), b = (nm - 530.9) / (nm < 530.9 ? 16.3 : 31.1);
    return (0.821 * exp(-a * a / 2) + 0.286 * exp(-b * b / 2)) / pow(nm / 550, 5) / expm1(1.4388e7 / nm / 5778);
}

/* The path out to space through an exponential layer, as a multiple of the path straight up from the ground. */
static double air_mass(double radius, double cosine, double scale)
{
    double y = fmin(sqrt(radius / scale / 2) * fabs(cosine), 25);
    double steep = y < 25 ? sqrt(M_PI * radius / scale / 2) * exp(y * y) * erfc(y) : 1 / fabs(cosine);
    double outwards = exp((PLANET - radius) / scale) * steep, lowest = radius * sqrt(1 - cosine * cosine);
    return cosine >= 0 ? outwards : 2 * exp((PLANET - lowest) / scale) * sqrt(M_PI * lowest / scale / 2) - outwards;
}

/* How much of a ray lies within a sphere about the planet's centre. */
static double chord(double radius, double cosine, double sphere)
{
    double half = sqrt(fmax(sphere * sphere - radius * radius * (1 - cosine * cosine), 0));
    return fmax(half - radius * cosine, 0) - fmax(-half - radius * cosine, 0);
}

static double sunlight(medium m, point at, point sun)
{
    double radius = sqrt(dot(at, at)), cosine = dot(at, sun) / radius, ozone = 0;
    if (cosine < 0 && radius * sqrt(1 - cosine * cosine) < PLANET)
        return 0;
    /* The tent of ozone is a stack of five shells. */
    for (int i = 0; i < 5; i++)
        ozone += (chord(radius, cosine, PLANET + 26.5 + 3 * i) - chord(radius, cosine, PLANET + 23.5 - 3 * i)) / 75;
    return exp(-m.air * air_mass(radius, cosine, 8) - m.aerosol * air_mass(radius, cosine, 2.5) - m.ozone * ozone);
}

static double henyey_greenstein(double g, double cosine)
{
    return (1 - g * g) / (4 * M_PI * pow(1 + g * g - 2 * g * cosine, 1.5));
}

static double air_phase(double cosine)
{
    return 3 * (1 + cosine * cosine) / (16 * M_PI);
}

static double aerosol_phase(double cosine)
{
    return 0.75 * henyey_greenstein(0.63, cosine) + 0.25 * henyey_greenstein(0.89, cosine);
}

static point sample_lobe(point axis, double g, uint32_t *seed)
{
    double s = (1 - g * g) / (1 - g + 2 * g * gh_random(seed)), cosine = (1 + g * g - s * s) / (2 * g);
    double pitch = asin(gh_random_signed(seed)) * 180 / M_PI;
    point aside = towards(360 * gh_random(seed), pitch);
    aside = unit(along(aside, axis, -dot(aside, axis)));
    return along(along((point){0}, axis, cosine), aside, sqrt(fmax(1 - cosine * cosine, 0)));
}

/* A rough guess at how bright the sky is around a point. It only steers paths, and cancels out of the result. */
static double importance(point at, point sun)
{
    double radius = sqrt(dot(at, at));
    return exp(45 * fmin(dot(at, sun) / radius + 0.6 * sqrt(fmax(2 * (radius / PLANET - 1), 0)), 0));
}

/* Where a path goes on from, and the share of light that it carries. */
typedef struct {
    point at;
    double weight, aerosol_share;
    bool on_ground;
} vertex;

/* Returns the sunlight that one straight stretch scatters back along itself, and draws the next vertex from it. */
static double follow(medium m, point from, point way, point sun, uint32_t *seed, vertex *next)
{
    enum { STEPS = 48 };
    double b = dot(from, way), c = dot(from, from), ground = b * b - c + PLANET * PLANET;
    bool lands = b < 0 && ground > 0;
    double length = lands ? -b - sqrt(ground) : -b + sqrt(b * b - c + (PLANET + 100) * (PLANET + 100));
    double clear = 1, light = 0, total = 0, jitter = gh_random(seed);
    double by_air = air_phase(dot(way, sun)), by_aerosol = aerosol_phase(dot(way, sun));
    for (int i = 0; i < STEPS; i++) {
        double share = (i + jitter) / STEPS, step = 2 * length * share / STEPS;
        point at = along(from, way, length * share * share);
        double height = sqrt(dot(at, at)) - PLANET;
        double air = step * m.air / 8 * exp(-height / 8), aerosol = step * m.aerosol / 2.5 * exp(-height / 2.5);
        double depth = air + aerosol + step * m.ozone / 15 * fmax(1 - fabs(height - 25) / 15, 0) + 1e-30;
        double seen = -clear * expm1(-depth) / depth;
        double scattered = seen * (air + TRACER_AEROSOL_ALBEDO * aerosol) * importance(at, sun);
        light += seen * (air * by_air + TRACER_AEROSOL_ALBEDO * aerosol * by_aerosol) * sunlight(m, at, sun);
        total += scattered;
        if (gh_random(seed) * total <= scattered)
            *next = (vertex){.at = at,
                             .aerosol_share =
                                 TRACER_AEROSOL_ALBEDO * aerosol / (air + TRACER_AEROSOL_ALBEDO * aerosol + 1e-30)};
        clear *= exp(-depth);
    }
    if (lands) {
        point up = unit(along(from, way, length)), at = along((point){0}, up, PLANET + 1e-6);
        double reflected = clear * TRACER_GROUND_ALBEDO;
        light += reflected / M_PI * fmax(dot(up, sun), 0) * sunlight(m, at, sun);
        reflected *= importance(at, sun);
        total += reflected;
        if (gh_random(seed) * total <= reflected)
            *next = (vertex){.at = at, .on_ground = true};
    }
    next->weight = total / importance(next->at, sun);
    return light;
}

static double trace_path(medium m, point way, point sun, uint32_t *seed)
{
    vertex here = {.at = {0, 0, PLANET + 1e-6}};
    double light = 0, carried = 1, at_start = importance(here.at, sun);
    for (;;) {
        light += carried * follow(m, here.at, way, sun, seed, &here);
        /* Half of the paths head for the glow on the horizon, where twilight's light is. */
        point up = unit(here.at), glow = unit(along(sun, up, 0.12 - dot(sun, up)));
        double choice = gh_random(seed);
        point turned = choice < 0.5 ? sample_lobe(glow, 0.7, seed) : sample_lobe(way, choice < 0.8 ? 0.1 : 0.8, seed);
        double cosine = dot(turned, way);
        double density = 0.5 * henyey_greenstein(0.7, dot(turned, glow)) + 0.3 * henyey_greenstein(0.1, cosine) +
                         0.2 * henyey_greenstein(0.8, cosine);
        double phase = here.aerosol_share * aerosol_phase(cosine) + (1 - here.aerosol_share) * air_phase(cosine);
        carried *= here.weight * (here.on_ground ? fmax(dot(turned, up), 0) / M_PI : phase) / density;
        way = turned;
        /* Russian roulette. */
        double least = 0.03 * at_start / importance(here.at, sun);
        if (gh_random(seed) * least >= carried)
            return light;
        carried = fmax(carried, least);
    }
}

/* In cd/m² for each lux above the atmosphere. The azimuth is from the sun's heading. */
static double traced_luminance(double sun_pitch, double azimuth, double pitch, int paths, uint32_t seed)
{
    double sum = 0, weights = 0;
    for (int i = 0; i < paths; i++) {
        /* Wavelengths crowd around the eye's peak. */
        double aside = 2 * (i + gh_random(&seed)) / paths - 1, nm = 555 + 115 * aside * (0.5 + 0.5 * aside * aside);
        double weight = luminous_weight(nm) * (1 + 3 * aside * aside);
        sum += weight * trace_path(medium_at(nm), towards(azimuth, pitch), towards(0, sun_pitch), &seed);
        weights += weight;
    }
    return sum / weights;
}

#endif
