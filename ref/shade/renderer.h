/* The renderer as the rest of the library sees it. */
#ifndef GH_SHADE_RENDERER_H
#define GH_SHADE_RENDERER_H

#include "ref/shade/binned_frame.h"

/* What it works with: threads, a build of the kernels, and for each worker memory enough for any tile's kernel. */
gh_pool *gh_renderer_pool(const gh_renderer *renderer);
int gh_renderer_kernels(const gh_renderer *renderer);
void *gh_renderer_scratch(const gh_renderer *renderer, int worker);

/* Lets a frame that is about to be drawn once keep its shadow maps in the renderer's memory. */
bool gh_lend_shadow_room(gh_renderer *renderer, gh_shadows *shadows, gh_error *err);

/* Gives a job what follows from its frame's lighting, which may change between draws. False when out of memory, and the
 * job then goes without. */
bool gh_ready_lighting(gh_renderer *renderer, gh_draw_job *job);

/* An image of linear light as the frame would display it: opaque, in 8 bits. */
gh_image *gh_tone_mapped(const gh_renderer *renderer, const gh_frame *frame, const gh_image *light, gh_error *err);

gh_image *gh_frame_draw(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err);

/* Into an image of the size of the binned frame's lattice. */
void gh_draw_binned(gh_renderer *renderer, gh_binned_frame *binned, gh_image *image);

/* The same for every `step`th tile, leaving the others as they are. */
void gh_draw_binned_tiles(gh_renderer *renderer, gh_binned_frame *binned, size_t step, gh_image *image);

/* What a correct GPU could put in some pixels of one tile that was binned conservatively. Call it from a job of the
 * pool. */
void gh_bound_binned(gh_renderer *renderer, const gh_binned_frame *binned, size_t tile, int worker,
                     const gh_precision *precision, const gh_tile_pixels *wanted, gh_tile_bounds *out);

#endif
