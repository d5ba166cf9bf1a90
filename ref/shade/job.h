/* What the renderer hands to the kernels, and what they offer it. Nothing here depends on the vector width. */
#ifndef GH_SHADE_JOB_H
#define GH_SHADE_JOB_H

#include "raster/bins.h"
#include "ref/frame/frame.h"

/* The owner of a gh_item. */
typedef struct {
    const gh_draw *draw;
    const gh_instance *instance;
    gh_pass_kind pass;
} gh_source;

/* The opaque pass's items come first in the bins, then the sky's and the blended ones. */
typedef struct {
    const gh_frame *frame;
    const gh_bins *bins;
    size_t opaque_items;
    vec3s to_sun;
    gh_image *image;
} gh_draw_job;

typedef struct {
    size_t scratch_size; /* for each thread, aligned to 64 */
    /* `lights` has room for all of the frame's. */
    void (*draw_tile)(const gh_draw_job *job, size_t tile, void *scratch, const gh_light **lights);
} gh_kernels_type;

#endif
