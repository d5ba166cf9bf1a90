#include "golden/verify/tile/verify_tile.h"

/* Outliers that are too few for any block to fail still fail their item, if they come to this many levels and to a
 * quarter of its pixels that needed limits. */
enum { ITEM_OUTLIER_LEVELS = 160 };

static void verify_tile(void *context, size_t tile, int worker)
{
    gh_tile_verifier *own = (gh_tile_verifier *)context + worker;
    if (tile % (own->verifier->tiles_skipped + 1) == 0)
        gh_verify_tile(own, tile, worker);
}

/* True if any item fails. */
static bool join_tallies(gh_tile_verifier *workers, int threads, size_t items, bool *failing)
{
    bool any = false;
    for (size_t i = 0; i < items; i++) {
        gh_item_tally sum = {0};
        for (int worker = 0; worker < threads; worker++) {
            gh_item_tally part = workers[worker].items[i];
            sum = (gh_item_tally){sum.examined + part.examined, sum.outliers + part.outliers, sum.excess + part.excess};
        }
        any |= failing[i] = sum.excess > ITEM_OUTLIER_LEVELS && sum.outliers > sum.examined / 4;
    }
    return any;
}

bool gh_verify_tiles(const gh_verifier *verifier, gh_comparison *comparison, gh_violation *violations, gh_error *err)
{
    gh_arena arena = {0};
    gh_pool *pool = gh_renderer_pool(verifier->renderer);
    int threads = gh_pool_threads(pool);
    size_t size = gh_comparison_size(comparison), items = verifier->binned->item_count + 1;
    comparison->difference = GH_NEW(&comparison->arena, uint8_t, size);
    comparison->marks = GH_NEW(&comparison->arena, uint8_t, size);
    gh_tile_verifier *workers = GH_NEW(&arena, gh_tile_verifier, (size_t)threads);
    bool *failing = GH_NEW(&arena, bool, items);
    for (int i = 0; workers && i < threads; i++) {
        workers[i].verifier = verifier;
        workers[i].comparison = comparison;
        workers[i].violations = violations;
        workers[i].items = GH_NEW(&arena, gh_item_tally, items);
    }
    bool ready = workers && failing && !arena.exhausted && !comparison->arena.exhausted;
    if (ready) {
        gh_pool_run(pool, verify_tile, workers, gh_bins_tile_count(&verifier->binned->bins));
        bool any_failing = join_tallies(workers, threads, items, failing);
        for (size_t i = 0; any_failing && i < size; i++)
            if (comparison->marks[i] == GH_MARK_EDGE && failing[violations[i].item + 1])
                comparison->marks[i] = GH_MARK_FAILING;
        gh_sum_up(comparison);
    }
    gh_arena_free(&arena);
    return (ready && !comparison->arena.exhausted) || gh_fail_memory(err);
}
