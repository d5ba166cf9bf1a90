/* Reading the environment light and the skybox, for values and for intervals. */
#ifndef GH_SHADE_KERNEL_CUBES_H
#define GH_SHADE_KERNEL_CUBES_H

#include "ref/shade/kernel/fragments.h"

typedef struct {
    vf3 way;   /* in the world; of unit length when bounding */
    vf spread; /* when bounding: the angle by which a GPU's may be off, in radians */
    real lod;
} gh_cube_lookup;

/* One lookup for each vector of the batch. */
void STAGE(gh_read_cube)(const gh_tile_work *work, const gh_placed_cube *cube, const gh_cube_lookup *lookups,
                         real3 *out);

/* What the environment gives a white, matt surface. */
void STAGE(gh_read_irradiance)(const gh_tile_work *work, const real3 *normals, real3 *out);

/* The level of a rough cube for a roughness; and the same as Babylon.js picks it, by the square of the roughness. */
GH_INLINE real gh_lod_for_roughness(const gh_cube *cube, real roughness)
{
    return real_times(real_one_minus(real_square(real_one_minus(roughness))), (float)(cube->level_count - 1));
}

GH_INLINE real gh_lod_for_alpha(const gh_cube *cube, real alpha)
{
    return real_times(real_log2(real_times(alpha, (float)cube->levels->size)), 0.8f);
}

#endif
