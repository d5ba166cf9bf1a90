/* Drawing a frame's reflections. */
#ifndef GH_SHADE_MIRROR_MAPS_H
#define GH_SHADE_MIRROR_MAPS_H

#include "ref/frame/weathering.h"
#include "ref/shade/renderer.h"

enum { GH_STRIP = 32 }; /* columns */

typedef struct {
    const gh_image *image; /* of floats, upside down */
    gh_map *maps;          /* the sharp one, then the streaked one */
    float kept[2];         /* how much of a streak is left after one row: the short one, and the long one */
    bool linear;
} gh_streak_job;

typedef struct {
    /* `scratch` has room for the strip twice. */
    void (*fill_strip)(const gh_streak_job *job, int left, float *scratch);
} gh_streak_kernel_type;

/* Fills in the mirrors' maps, unless that has been done. It overwrites the binned frame. */
bool gh_draw_mirror_maps(gh_renderer *renderer, const gh_frame *frame, gh_binned_frame *binned, gh_error *err);

#endif
