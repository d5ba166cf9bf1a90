/* Normal maps, and the normals of a pixel's neighbours, from which engines take derivatives. */
#ifndef GH_SHADE_KERNEL_NORMALS_H
#define GH_SHADE_KERNEL_NORMALS_H

#include "ref/shade/kernel/fragments.h"

/* The batch's normals, bent by its normal map. */
void STAGE(gh_map_normals)(gh_tile_work *work, real3 *out);

enum { GH_QUAD_ROWS = BOUNDING ? 3 : 2 };

/* A GPU shades 2x2 pixels together, and its derivatives are differences within them. Row and column 0 are a fragment's
 * own. A third row is for a picture of odd height, whose rows pair up the other way if they are counted from the top.
 */
typedef struct {
    vf3 normal[GH_QUAD_ROWS][2][BATCH];
    int rows;
} gh_quads;

/* `mapped` is what gh_map_normals gave, with no other map read since; or NULL to go without the normal map. */
void STAGE(gh_find_quads)(gh_tile_work *work, const real3 *mapped, gh_quads *out);

/* How far apart two normals are, in some sense. */
typedef vf gh_normal_metric(vf3 a, vf3 b, const vf3 *context);

/* The difference across a quad, for axis 0, or down it. A GPU may take it in either row or column. */
GH_INLINE real gh_quad_difference(const gh_quads *quads, int i, int axis, gh_normal_metric *metric, const vf3 *context)
{
    const vf3(*n)[2][BATCH] = quads->normal;
    real difference = real_of(metric(n[0][0][i], axis ? n[1][0][i] : n[0][1][i], context));
    for (int row = 1; row < quads->rows && BOUNDING; row++) {
        difference = real_hull(difference, real_of(metric(n[row][0][i], axis ? n[0][0][i] : n[row][1][i], context)));
        if (axis)
            difference = real_hull(difference, real_of(metric(n[row][1][i], n[0][1][i], context)));
    }
    return difference;
}

#endif
