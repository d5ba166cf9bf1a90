#include "golden/verify/tile/weigh_tile.h"

/* Strays that are too few for any block to fail still fail their item, if they come to this many levels and to a
 * quarter of its pixels that needed limits. */
enum { ITEM_STRAY_LEVELS = 160 };

static void weigh_tile(void *context, size_t tile, int worker)
{
    gh_weigh_tile((gh_tile_scales *)context + worker, tile, worker);
}

/* True if any item fails. */
static bool join_tallies(gh_tile_scales *workers, int threads, size_t items, bool *guilty)
{
    bool any = false;
    for (size_t i = 0; i < items; i++) {
        gh_item_tally sum = {0};
        for (int worker = 0; worker < threads; worker++) {
            gh_item_tally part = workers[worker].items[i];
            sum = (gh_item_tally){sum.examined + part.examined, sum.strays + part.strays, sum.excess + part.excess};
        }
        any |= guilty[i] = sum.excess > ITEM_STRAY_LEVELS && sum.strays > sum.examined / 4;
    }
    return any;
}

bool gh_weigh(const gh_scales *scales, gh_comparison *comparison, gh_offence *offences, gh_error *err)
{
    gh_arena arena = {0};
    gh_pool *pool = gh_renderer_pool(scales->renderer);
    int threads = gh_pool_threads(pool);
    size_t size = gh_comparison_size(comparison), items = scales->stage->item_count + 1;
    comparison->difference = GH_NEW(&comparison->arena, uint8_t, size);
    comparison->marks = GH_NEW(&comparison->arena, uint8_t, size);
    gh_tile_scales *workers = GH_NEW(&arena, gh_tile_scales, (size_t)threads);
    bool *guilty = GH_NEW(&arena, bool, items);
    for (int i = 0; workers && i < threads; i++) {
        workers[i].scales = scales;
        workers[i].comparison = comparison;
        workers[i].offences = offences;
        workers[i].items = GH_NEW(&arena, gh_item_tally, items);
    }
    bool ready = workers && guilty && !arena.exhausted && !comparison->arena.exhausted;
    if (ready) {
        gh_pool_run(pool, weigh_tile, workers, gh_bins_tile_count(&scales->stage->bins));
        bool any_guilty = join_tallies(workers, threads, items, guilty);
        for (size_t i = 0; any_guilty && i < size; i++)
            if (comparison->marks[i] == GH_MARK_EDGE && guilty[offences[i].item + 1])
                comparison->marks[i] = GH_MARK_FAILING;
        gh_sum_up(comparison);
    }
    gh_arena_free(&arena);
    return (ready && !comparison->arena.exhausted) || gh_fail_memory(err);
}
