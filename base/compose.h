/* A transform from its parts. */
#ifndef GH_BASE_COMPOSE_H
#define GH_BASE_COMPOSE_H

#include "base/linear.h"

/* Scales, turns by the quaternion (x, y, z, w), which may have any length, and then moves. */
static inline mat4s gh_compose(const double translation[3], const double q[4], const double scale[3])
{
    double x = q[0], y = q[1], z = q[2], w = q[3], norm = x * x + y * y + z * z + w * w,
           s = norm > 1e-30 ? 2 / norm : 0;
    double m[16] = {1 - s * (y * y + z * z), s * (x * y + z * w),     s * (x * z - y * w),     0,
                    s * (x * y - z * w),     1 - s * (x * x + z * z), s * (y * z + x * w),     0,
                    s * (x * z + y * w),     s * (y * z - x * w),     1 - s * (x * x + y * y), 0,
                    translation[0],          translation[1],          translation[2],          1};
    for (int i = 0; i < 12; i++)
        m[i] *= scale[i / 4];
    return gh_matrix_of(m);
}

#endif
