#include "raster/bins.h"

#include <string.h>

/* Several slices a thread even out the load; each one costs every tile a look. */
enum { SLICES_PER_THREAD = 12, FEWEST_FACES_PER_SLICE = 512 };

static bool misses_tile(const gh_triangle *triangle, int column, int row, int margin)
{
    for (int k = 0; k < 3; k++) {
        gh_edge edge = gh_triangle_edge(triangle, k);
        int64_t x = (int64_t)(column + (edge.dx > 0)) * GH_TILE_WIDTH * GH_SUBPIXELS + (edge.dx > 0 ? margin : -margin);
        int64_t y = (int64_t)(row + (edge.dy > 0)) * GH_TILE_HEIGHT * GH_SUBPIXELS + (edge.dy > 0 ? margin : -margin);
        if (edge.dx * x + edge.dy * y + edge.origin < 0)
            return true;
    }
    return false;
}

static void place(const gh_bins *bins, gh_slice *slice, uint32_t number, int margin)
{
    const gh_triangle *triangle = &slice->triangles.items[number];
    gh_rectangle pixels = gh_triangle_reach(triangle, bins->target, margin);
    gh_rectangle tiles = {pixels.left / GH_TILE_WIDTH, pixels.top / GH_TILE_HEIGHT, pixels.right / GH_TILE_WIDTH,
                          pixels.bottom / GH_TILE_HEIGHT};
    bool has_corners = tiles.left < tiles.right && tiles.top < tiles.bottom;
    for (int row = tiles.top; row <= tiles.bottom; row++)
        for (int column = tiles.left; column <= tiles.right; column++)
            if (!has_corners || !misses_tile(triangle, column, row, margin))
                GH_PUSH(&slice->arena, slice->placements,
                        (gh_placement){(uint32_t)(row * bins->columns + column), number});
}

/* A counting sort, which is stable. */
static void sort_by_tile(gh_slice *slice, size_t tile_count)
{
    if (!GH_RESERVE(&slice->arena, slice->tile_ends, tile_count + 2) ||
        !GH_RESERVE(&slice->arena, slice->by_tile, slice->placements.count))
        return;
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
    size_t item = slice->first_item, cluster = slice->first_cluster;
    for (size_t done = 0; done < slice->cluster_count && !slice->arena.exhausted; done++) {
        for (; cluster == bins->items[item].mesh->clusters.count; cluster = 0)
            item++;
        size_t first = slice->triangles.count;
        gh_setup_cluster(bins->items, (uint32_t)item, cluster++, bins->target, &slice->arena, &slice->triangles);
        for (size_t number = first; number < slice->triangles.count; number++)
            place(bins, slice, (uint32_t)number, gh_view_margin(bins->items[item].view));
        slice->arena.exhausted |= slice->placements.count > UINT32_MAX;
    }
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
    bins->columns = (target.width + GH_TILE_WIDTH - 1) / GH_TILE_WIDTH;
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
    memset(bins, 0, sizeof *bins);
}
