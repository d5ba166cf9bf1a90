/* Drawing a frame's reflections. */
#ifndef GH_SHADE_MIRROR_MAPS_H
#define GH_SHADE_MIRROR_MAPS_H

#include "ref/shade/stage.h"

/* Fills in the mirrors' maps, unless that has been done. It overwrites the stage. */
bool gh_draw_mirror_maps(const gh_frame *frame, gh_stage *stage, gh_pool *pool, gh_error *err);

#endif
