/* A take with its triangles binned, ready to be drawn or bounded any number of times. */
#ifndef GH_SHADE_STAGE_H
#define GH_SHADE_STAGE_H

#include "ref/shade/job.h"

/* It must not move once it is set. */
typedef struct {
    gh_bins bins;
    gh_arena arena;
    gh_view views[2]; /* of the world and of the sky */
    gh_draw_job job;
    size_t item_count;
    const gh_light **lights;
    size_t lights_per_worker;
} gh_stage;

gh_stage *gh_stage_create(gh_error *err);
void gh_stage_free(gh_stage *stage);

/* It borrows what the take points to. Setting it again reuses the memory. The first stage to be set with a frame
 * draws its shadow maps, so no two threads may do that at once. */
bool gh_stage_set(gh_renderer *renderer, gh_stage *stage, const gh_take *take, gh_error *err);

#endif
