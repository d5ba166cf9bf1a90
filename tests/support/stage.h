/* Pieces of scenes whose pictures have closed forms. */
#ifndef GH_TESTS_STAGE_H
#define GH_TESTS_STAGE_H

#include "tests/support/support.h"

/* 64 pixels square, looking north from the origin. Pixel (x, y) sees the point ((x - 31.5) / 32, 1, (31.5 - y) / 32),
 * so on the plane y = 32 a metre is a pixel. */
#define FRONT_VIEW "'size': [64, 64], 'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 1, 0], 'fov': 90}}"

/* No light and no fog, on black. */
#define DARK_SKY "'sky': {'keyframes': [{}]}"

/* A mesh on the plane y = depth, facing the camera, that covers these pixels of FRONT_VIEW and has the whole texture.
 */
static inline const char *card(double left, double top, double right, double bottom, double depth)
{
    double s = depth / 32, x0 = (left - 32) * s, x1 = (right - 32) * s, z0 = (32 - bottom) * s, z1 = (32 - top) * s;
    return text_of("{'positions': [[%.9g, %g, %.9g], [%.9g, %g, %.9g], [%.9g, %g, %.9g], [%.9g, %g, %.9g]],"
                   " 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]], 'triangles': [[0, 1, 2], [0, 2, 3]]}",
                   x0, depth, z0, x1, depth, z0, x1, depth, z1, x0, depth, z1);
}

static inline const char *full_card(double depth)
{
    return card(0, 0, 64, 64, depth);
}

/* The straight-line distance to what pixel (x, y) sees on the plane y = depth. */
static inline double distance_at(int x, int y, double depth)
{
    return depth * sqrt(1 + pow((x - 31.5) / 32, 2) + pow((y - 31.5) / 32, 2));
}

static inline double decoded(double x)
{
    return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

static inline double encoded(double x)
{
    return x <= 0.0031308 ? 12.92 * x : 1.055 * pow(fmin(x, 1), 1 / 2.4) - 0.055;
}

#endif
