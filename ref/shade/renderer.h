/* The renderer as the rest of the library sees it. */
#ifndef GH_SHADE_RENDERER_H
#define GH_SHADE_RENDERER_H

#include "ref/shade/stage.h"

gh_image *gh_frame_draw(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err);

/* The renderer's stages must be set with this. */
gh_pool *gh_renderer_pool(const gh_renderer *renderer);

/* Into an image of the size of the stage's lattice. */
void gh_stage_draw(gh_renderer *renderer, gh_stage *stage, gh_image *image);

/* The same for every `step`th tile, leaving the others as they are. */
void gh_stage_draw_some(gh_renderer *renderer, gh_stage *stage, size_t step, gh_image *image);

/* What a correct GPU could put in some pixels of one tile of a doubtful take. Call it from a job of the pool. */
void gh_stage_bound(gh_renderer *renderer, const gh_stage *stage, size_t tile, int worker, const gh_slack *slack,
                    const gh_tile_pixels *wanted, gh_tile_bounds *out);

#endif
