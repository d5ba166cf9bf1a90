/* How much of the light from all directions GGX reflects, by roughness and by N . V: the second half of Karis's split
 * sum. */
#ifndef GH_FRAME_ENVIRONMENT_REFLECTANCE_H
#define GH_FRAME_ENVIRONMENT_REFLECTANCE_H

#include "base/linear.h"

enum { GH_REFLECTANCE_SIDE = 32 };

/* Entry i of either axis is for the value (i + offset) / scale. An entry has the lobe's albedo, and the same weighted
 * by Schlick's factor. The last row and column are there to be loaded, with no weight. */
typedef struct {
    int size;
    float scale, offset;
    vec2s entries[GH_REFLECTANCE_SIDE + 1][GH_REFLECTANCE_SIDE + 1];
} gh_reflectance_table;

/* three.js has a coarse table, whose errors show at grazing angles. The table must be zeroed. */
void gh_fill_reflectance(gh_reflectance_table *table, bool as_three, int simd);

#endif
