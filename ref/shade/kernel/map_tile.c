/* One tile of a shadow map. */
#include "ref/shade/kernel/map_tile.h"

static void draw_tile(const gh_map_job *job, size_t tile, void *scratch)
{
    map_scratch *self = scratch;
    gh_tile_work *work = &self->work;
    gh_bin_cursor cursor = {.bins = job->draw.bins, .tile = tile};
    const gh_triangle *triangle = gh_bin_next(&cursor);
    if (!triangle)
        return;
    gh_rectangle texels = gh_tile_rectangle(cursor.bins, tile);
    KERNEL(gh_tile_begin)(&work->tile, cursor.bins->target, texels.left, texels.top);
    STAGE(gh_begin_work)(work, &job->draw, NULL);
    for (; triangle && job->draw.plain; triangle = gh_bin_next(&cursor))
        KERNEL(gh_tile_deepen)(&work->tile, triangle);
    for (gh_blocks written; triangle; triangle = gh_bin_next(&cursor)) {
        if (!has_holes(job, triangle)) {
            KERNEL(gh_tile_occlude)(&work->tile, triangle, 1, &written);
            continue;
        }
        int packets = KERNEL(gh_tile_test)(&work->tile, triangle, self->packets);
        if (packets)
            STAGE(gh_add_fragments)(work, triangle, self->packets, packets);
    }
    store_depths(job->map, GH_DEPTH_EXACT, texels, work->tile.depth[0]);
}

extern const gh_map_kernels_type KERNEL(gh_map_kernels);
const gh_map_kernels_type KERNEL(gh_map_kernels) = {sizeof(map_scratch), draw_tile};
