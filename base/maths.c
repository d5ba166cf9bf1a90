#include "base/maths.h"

/* ln 2 in two parts; the first has few enough bits that a whole multiple of it is exact. */
#define LN2_HIGH 0.693359375
#define LN2_LOW (-2.1219444005469058277e-4)

/* The Taylor series of cos x (first = 1) or of sin x / x (first = 2), for |x| <= pi/4. */
static double alternating_series(double x, int first)
{
    double sum = 1;
    for (int n = first + 14; n >= first; n -= 2)
        sum = 1 - sum * (x * x / (n * (n + 1)));
    return sum;
}

static double sine_after_quarter_turns(double degrees, int quarter_turns)
{
    if (!isfinite(degrees))
        return NAN;
    double turn = fmod(degrees, 360), quarters = floor(turn / 90 + 0.5);
    double x = (turn - 90 * quarters) * (GH_PI / 180);
    int quadrant = ((int)quarters + quarter_turns + 4) % 4;
    double value = quadrant % 2 ? alternating_series(x, 1) : x * alternating_series(x, 2);
    return quadrant < 2 ? value : 0 - value;
}

double gh_sin(double degrees)
{
    return sine_after_quarter_turns(degrees, 0);
}

double gh_cos(double degrees)
{
    return sine_after_quarter_turns(degrees, 1);
}

double gh_heading_of(double east, double north)
{
    enum { HALVINGS = 40 };
    double heading = east < 0 ? -90 : 90, step = 45;
    for (int i = 0; i < HALVINGS; i++) {
        heading += east * gh_cos(heading) > north * gh_sin(heading) ? step : -step;
        step /= 2;
    }
    return heading;
}

double gh_exp(double x)
{
    x = gh_clamp(x, -750, 750);
    double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW, sum = 1;
    for (int n = 13; n >= 1; n--)
        sum = 1 + sum * (rest / n);
    return ldexp(sum, (int)doublings);
}

double gh_log(double x)
{
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    /* log m = 2 artanh((m - 1) / (m + 1)) */
    double s = (mantissa - 1) / (mantissa + 1), sum = 0;
    for (int n = 21; n >= 1; n -= 2)
        sum = sum * (s * s) + 1.0 / n;
    return exponent * LN2_HIGH + (2 * s * sum + exponent * LN2_LOW);
}

double gh_pow(double x, double power)
{
    return x > 0 ? gh_exp(power * gh_log(x)) : 0;
}

double gh_srgb_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : gh_pow((encoded + 0.055) / 1.055, 2.4);
}

double gh_srgb_encode(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * gh_pow(linear, 1 / 2.4) - 0.055;
}
