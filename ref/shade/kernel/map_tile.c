/* One tile of a shadow map. */
#include "ref/shade/kernel/map_tile.h"

static void draw_tile(const gh_map_job *job, size_t tile, void *scratch)
{
    map_scratch *self = scratch;
    gh_tile_work *work = &self->work;

    KERNEL(gh_tile_begin)(&work->tile, job->draw.bins, tile, true);
    STAGE(gh_begin_work)(work, &job->draw, NULL);
    if (job->draw.plain)
        KERNEL(gh_tile_deepen)(&work->tile);
    for (const gh_triangle *triangle; (triangle = gh_tile_next(&work->tile));) {
        if (!has_holes(job, triangle)) {
            KERNEL(gh_tile_occlude)(&work->tile, 1, &(gh_block_set){0});
            continue;
        }
        int packets = KERNEL(gh_tile_test)(&work->tile, self->packets);
        if (packets)
            STAGE(gh_add_fragments)(work, triangle, self->packets, packets);
    }
    store_depths(job->map, GH_DEPTH_EXACT, gh_tile_rectangle(job->draw.bins, tile), work->tile.depth[0]);
}

extern const gh_map_kernels_type KERNEL(gh_map_kernels);
const gh_map_kernels_type KERNEL(gh_map_kernels) = {sizeof(map_scratch), draw_tile};
