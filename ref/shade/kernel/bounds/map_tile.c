/* One tile of a shadow map as any correct rasteriser might leave it: the least and the most depth of each texel. */
#define GH_BOUNDS
#include "ref/shade/kernel/map_tile.h"

/* For the alpha of casters with holes. The maps serve every profile, so this is as wide as any. */
static const gh_precision widest = {.drift = 0.125f,
                                    .weight = 1.0f / 16,
                                    .lod = 0.75f,
                                    .clamped_lod = 0.75f,
                                    .filter = {1, 1},
                                    .reduction = {1, 1},
                                    .rounding = 1};

static void draw_tile(const gh_map_job *job, size_t tile, void *scratch)
{
    map_scratch *self = scratch;
    gh_tile_work *work = &self->work;
    const gh_bin_cursor first = {.bins = job->draw.bins, .tile = tile};
    gh_bin_cursor cursor = first;
    const gh_triangle *triangle = gh_bin_next(&cursor);
    if (!triangle)
        return;
    gh_rectangle texels = gh_tile_rectangle(cursor.bins, tile);
    gh_tile_pixels all;
    memset(&all, 0xff, sizeof all);
    gh_raster_error error = {.snapping = GH_SNAP_ERROR, .depth = job->draw.depth_noise, .sway = job->sway};
    KERNEL(gh_conservative_begin)(&work->tile, cursor.bins, tile, error, all.row);
    work->precision = &widest;
    STAGE(gh_begin_work)(work, &job->draw, NULL);
    for (; triangle; triangle = gh_bin_next(&cursor))
        if (!has_holes(job, triangle))
            KERNEL(gh_conservative_draw_depth)(&work->tile, triangle);
    KERNEL(gh_conservative_close_seams)(&work->tile, true);
    /* A triangle with holes raises both bounds as it is shaded. */
    for (cursor = first; !job->draw.plain && (triangle = gh_bin_next(&cursor));)
        if (has_holes(job, triangle))
            KERNEL(gh_bound_triangle)(work, triangle, GH_DEPTH_TESTED, self->packets);
    KERNEL(gh_end_triangles)(work);
    store_depths(job->map, GH_DEPTH_LOW, texels, work->tile.min_depth[0]);
    store_depths(job->map, GH_DEPTH_HIGH, texels, work->tile.max_depth[0]);
}

extern const gh_conservative_map_kernels_type KERNEL(gh_conservative_map_kernels);
const gh_conservative_map_kernels_type KERNEL(gh_conservative_map_kernels) = {sizeof(map_scratch), draw_tile};
