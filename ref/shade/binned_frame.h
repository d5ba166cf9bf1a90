/* A frame with its triangles binned, ready to be drawn or bounded any number of times. */
#ifndef GH_SHADE_BINNED_FRAME_H
#define GH_SHADE_BINNED_FRAME_H

#include "ref/shade/job.h"

/* It must not move once it is filled. */
typedef struct {
    gh_bins bins;
    gh_arena arena;
    gh_view views[2]; /* of the world and of the sky */
    gh_draw_job job;
    size_t item_count;
    const gh_light **lights;
    size_t lights_per_worker;
} gh_binned_frame;

gh_binned_frame *gh_binned_frame_create(gh_error *err);
void gh_binned_frame_free(gh_binned_frame *binned);

/* It borrows what the parameters point to. Binning again reuses the memory. The first call with a frame draws its
 * shadow maps, so no two threads may make that call at once. */
bool gh_bin_frame(gh_renderer *renderer, gh_binned_frame *binned, const gh_render_params *params, gh_error *err);

#endif
