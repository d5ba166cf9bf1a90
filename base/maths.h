/* Functions that give the same bits everywhere, as libm's do not. They use only +, -, *, / and exact roundings. */
#ifndef GH_BASE_MATHS_H
#define GH_BASE_MATHS_H

#include <math.h>

/* mingw-w64's sqrt rounds twice, in the x87 unit. Only an unoptimised build would call it. */
#ifdef __MINGW32__
#define sqrt(x) __builtin_sqrt(x)
#endif

#define GH_PI 3.14159265358979323846

/* Angles are in degrees; multiples of 90 give exact results. */
double gh_sin(double degrees);
double gh_cos(double degrees);
/* The compass heading of a level direction, from -180 to 180: atan2(east, north). */
double gh_heading_of(double east, double north);

double gh_exp(double x);
double gh_log(double x);               /* x > 0 */
double gh_pow(double x, double power); /* 0 where x <= 0 */

double gh_srgb_decode(double encoded);
double gh_srgb_encode(double linear);

/* These give `b` when either is NaN, on every CPU. */
static inline double gh_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double gh_max(double a, double b)
{
    return a > b ? a : b;
}

static inline int gh_min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int gh_max_int(int a, int b)
{
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline double gh_clamp(double x, double low, double high)
{
    return gh_min(gh_max(x, low), high);
}

static inline double gh_mix(double a, double b, double weight)
{
    return a + (b - a) * weight;
}

static inline double gh_fraction(double x)
{
    return x - floor(x);
}

/* 0 at `from`, 1 at `to`, straight between them and level outside. */
static inline double gh_ramp(double from, double to, double x)
{
    return gh_clamp((x - from) / (to - from), 0, 1);
}

static inline double gh_smoothstep(double from, double to, double x)
{
    double t = gh_ramp(from, to, x);
    return t * t * (3 - 2 * t);
}

#endif
