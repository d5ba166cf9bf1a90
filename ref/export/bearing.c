#include "ref/export/export.h"

/* By bisection, since libm's atan2 differs between machines. */
double gh_bearing_of(double x, double y)
{
    double low = 0, high = 180;
    for (int step = 0; step < 60; step++) {
        double middle = (low + high) / 2;
        *(fabs(x) * gh_cos(middle) > y * gh_sin(middle) ? &low : &high) = middle;
    }
    return x < 0 ? -low : low;
}
