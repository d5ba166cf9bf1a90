#include "raster/bins.h"

#include "base/cpu.h"

#include <string.h>

GH_SIMD_TABLE(gh_setup_kernel);

/* Several slices a thread even out the load; each one costs every tile a look. */
enum { SLICES_PER_THREAD = 12, FEWEST_FACES_PER_SLICE = 512 };

/* A counting sort, which is stable. */
static void sort_by_tile(gh_slice *slice, size_t tile_count)
{
    if (!GH_RESERVE(&slice->arena, slice->tile_ends, tile_count + 2) ||
        !GH_RESERVE(&slice->arena, slice->by_tile, slice->placements.count + GH_BIN_LOOKAHEAD))
        return;
    memset(slice->by_tile.items + slice->placements.count, 0, GH_BIN_LOOKAHEAD * sizeof(uint32_t));
    uint32_t *ends = slice->tile_ends.items;
    memset(ends, 0, (tile_count + 2) * sizeof *ends);
    GH_EACH (placement, slice->placements)
        ends[placement->tile + 2]++;
    for (size_t tile = 2; tile <= tile_count; tile++)
        ends[tile] += ends[tile - 1];
    GH_EACH (placement, slice->placements)
        slice->by_tile.items[ends[placement->tile + 1]++] = placement->triangle;
}

static void fill_slice(void *context, size_t job, int worker)
{
    (void)worker;
    gh_bins *bins = context;
    gh_slice *slice = &bins->slices[job];
    slice->triangles.count = slice->placements.count = 0;
    gh_setup_kernel_builds[bins->simd]->set_up(slice, bins->items, bins->target);
    if (!slice->arena.exhausted)
        sort_by_tile(slice, gh_bins_tile_count(bins));
}

static void share_out(gh_bins *bins, size_t item_count, int threads)
{
    size_t faces = 0;
    for (size_t item = 0; item < item_count; item++)
        faces += bins->items[item].mesh->faces.count;
    size_t share = faces / (size_t)gh_min_int(SLICES_PER_THREAD * threads, GH_MAX_SLICES) + FEWEST_FACES_PER_SLICE;
    size_t taken = share;
    bins->slice_count = 0;
    for (size_t item = 0; item < item_count; item++) {
        const gh_mesh *mesh = bins->items[item].mesh;
        for (size_t cluster = 0; cluster < mesh->clusters.count; cluster++) {
            if (taken >= share) {
                gh_slice *fresh = &bins->slices[bins->slice_count++];
                fresh->first_item = item;
                fresh->first_cluster = cluster;
                fresh->cluster_count = taken = 0;
            }
            size_t left = mesh->faces.count - cluster * GH_CLUSTER_TRIANGLES;
            taken += left < GH_CLUSTER_TRIANGLES ? left : GH_CLUSTER_TRIANGLES;
            bins->slices[bins->slice_count - 1].cluster_count++;
        }
    }
}

bool gh_bins_build(gh_bins *bins, const gh_item *items, size_t count, gh_target target, gh_pool *pool, gh_error *err)
{
    bins->items = items;
    bins->target = target;
    bins->columns = gh_tile_columns(target);
    bins->rows = (target.height + GH_TILE_HEIGHT - 1) / GH_TILE_HEIGHT;
    share_out(bins, count, gh_pool_threads(pool));
    gh_pool_run(pool, fill_slice, bins, bins->slice_count);
    for (size_t i = 0; i < bins->slice_count; i++) {
        if (bins->slices[i].arena.exhausted) {
            gh_bins_free(bins);
            return gh_fail_memory(err);
        }
    }
    return true;
}

void gh_bins_free(gh_bins *bins)
{
    for (size_t i = 0; i < GH_MAX_SLICES; i++)
        gh_arena_free(&bins->slices[i].arena);
    memset(bins->slices, 0, sizeof bins->slices);
    bins->slice_count = 0;
}
