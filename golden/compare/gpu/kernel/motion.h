#ifndef GH_GOLDEN_GPU_MOTION_H
#define GH_GOLDEN_GPU_MOTION_H

#include "base/simd.h"
#include "golden/compare/gpu/tile.h"

/* Fills the motions of a tile's squares. */
void KERNEL(gh_gpu_measure_motion)(const gh_gpu *self, const gh_gpu_tile *tile);

#endif
