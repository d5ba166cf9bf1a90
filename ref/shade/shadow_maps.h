/* Drawing a frame's shadow maps. */
#ifndef GH_SHADE_SHADOW_MAPS_H
#define GH_SHADE_SHADOW_MAPS_H

#include "ref/shade/renderer.h"

/* The casters are the job's items. Those with holes are shaded as in any frame, to find their alpha. */
typedef struct {
    gh_draw_job draw;
    const gh_shadow_map *map; /* it fills GH_DEPTH_EXACT, or the two bounds */
    float sway;               /* see gh_raster_error */
} gh_map_job;

typedef struct {
    size_t scratch_size;
    void (*draw_tile)(const gh_map_job *job, size_t tile, void *scratch);
} gh_map_kernels_type;
typedef gh_map_kernels_type gh_conservative_map_kernels_type;

/* The most that either kernel needs. */
size_t gh_shadow_scratch_size(int simd);

/* How many floats the exact depths take. */
size_t gh_shadow_room(const gh_shadows *shadows);

/* Fills in the exact depths and, for conservative parameters, those that bound them, unless they are there. It may
 * overwrite the bins. */
bool gh_draw_shadow_maps(const gh_renderer *renderer, const gh_render_params *params, gh_bins *bins, gh_error *err);

#endif
