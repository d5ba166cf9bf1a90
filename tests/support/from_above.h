/* A floor seen from above, on which shadows have closed forms. */
#ifndef GH_TESTS_FROM_ABOVE_H
#define GH_TESTS_FROM_ABOVE_H

#include "base/names.h"
#include "tests/support/stage.h"

/* 64 pixels square. Pixel (x, y) sees the point (x - 31.5, 31.5 - y) of the plane z = 0. */
#define TOP_VIEW \
    "'size': [64, 64], 'cameras': {'c': {'position': [0, 0, 32], 'look_at': [0, 0, 0], 'fov': 90, 'near': 1}}"

/* A square that faces up, with the whole texture on it. */
static inline const char *level_square(double half, double z)
{
    return text_of("{'positions': [[%g, %g, %g], [%g, %g, %g], [%g, %g, %g], [%g, %g, %g]],"
                   " 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]], 'triangles': [[0, 1, 2], [0, 2, 3]]}",
                   -half, -half, z, half, -half, z, half, half, z, -half, half, z);
}

/* The stage "s01", under a row that has these keys and white lights. Its floor is walkable, and baked in one colour.
 * `objects` and `more` each begin with a comma, unless they are empty. */
static inline gh_scene *pinned(const char *row, const char *objects, const char *more)
{
    const char *floor =
        replaced(level_square(40, 0), "'uvs'",
                 "'colors': [[0.8, 0.6, 0.4], [0.8, 0.6, 0.4], [0.8, 0.6, 0.4], [0.8, 0.6, 0.4]], 'uvs'");
    return load_scene(text_of("{" TOP_VIEW ", 'world': {'stage': 's01'}, 'walkable': 'floor',"
                              " 'rig': {'sun_color': '#fff', 'moon_color': '#fff', 'ambient_color': '#fff',"
                              " 'shadow_distance': 40}, 'slots': {'rows': {'s01': {%s}}},"
                              " 'materials': {'floor': {}, 'post': {}, 'leaf': {}},"
                              " 'objects': [{'mesh': %s, 'material': 'floor'} %s] %s}",
                              row, floor, objects, more));
}

/* A plate 8 m square and 8 m up, which hides the middle 12 pixels. */
static inline const char *plate(const char *keys)
{
    return text_of(", {'mesh': %s %s}", level_square(4, 8), keys);
}

#define assert_floor(image, x, y, light) assert_color(image, x, y, 0.8 * (light), 0.6 * (light), 0.4 * (light))

#endif
