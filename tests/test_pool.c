/* Sharing work between threads: the pool, and a frame built in parts. */
#include "tests/support/support.h"

#include "ref/shade/renderer.h"

#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 5, BRANCHES = 7, LEAVES = BRANCHES * BRANCHES * BRANCHES };

typedef struct {
    gh_pool *pool;
    atomic_int runs[LEAVES], busy[THREADS], clashes, early_returns;
} tally;

typedef struct {
    tally *all;
    size_t first, leaves_each;
} branch;

static void take_branch(void *context, size_t job, int worker)
{
    const branch *self = context;
    tally *all = self->all;
    size_t first = self->first + job * self->leaves_each;
    if (self->leaves_each == 1) {
        all->clashes += all->busy[worker]++;
        sched_yield();
        all->runs[first]++;
        all->busy[worker]--;
        return;
    }
    gh_pool_run(all->pool, take_branch, &(branch){all, first, self->leaves_each / BRANCHES}, BRANCHES);
    for (size_t leaf = first; leaf < first + self->leaves_each; leaf++)
        all->early_returns += !all->runs[leaf];
}

TEST(jobs_within_jobs_each_run_once_on_a_worker_of_their_own)
{
    for (int threads = 0; threads <= THREADS; threads++) {
        tally all = {.pool = threads ? gh_pool_create(threads, NULL) : NULL};
        gh_pool_run(all.pool, take_branch, &(branch){&all, 0, LEAVES / BRANCHES}, BRANCHES);
        gh_pool_free(all.pool);
        for (int leaf = 0; leaf < LEAVES; leaf++)
            assert_int_equal(all.runs[leaf], 1);
        assert_int_equal(all.clashes, 0);
        assert_int_equal(all.early_returns, 0);
    }
}

static void assert_same_pass(const gh_pass *a, const gh_pass *b)
{
    assert_true(a->draws.count > 0);
    assert_int_equal(a->draws.count, b->draws.count);
    for (size_t i = 0; i < a->draws.count; i++) {
        const gh_draw *one = &a->draws.items[i], *other = &b->draws.items[i];
        assert_int_equal(one->layer, other->layer);
        assert_int_equal(one->first_instance, other->first_instance);
        assert_int_equal(one->instance_count, other->instance_count);
        assert_int_equal(one->mesh->faces.count, other->mesh->faces.count);
    }
    for (size_t i = 0; i < a->instances.count; i++)
        assert_string_equal(a->instances.items[i].name, b->instances.items[i].name);
}

TEST(a_frame_built_in_parts_is_the_frame_built_in_order)
{
    const char *settings = "size=96x54 time=23:00 weather=storm";
    gh_scene *scene = load_file(source_path("scenes/avenue.json"));
    const gh_frame *in_order = frame_of(scene, settings);
    gh_renderer *renderer = gh_renderer_create(THREADS, NULL, NULL);
    gh_frame in_parts;
    assert_true(gh_compose_frame_for(renderer, &in_parts, shot_of(scene, settings), NULL));
    for (int pass = 0; pass < GH_PASSES; pass++)
        assert_same_pass(&in_order->passes[pass], &in_parts.passes[pass]);
    assert_int_equal(in_order->lights.count, in_parts.lights.count);
    assert_true(same_image(keep_image(gh_frame_draw(renderer, in_order, GH_PIXELS_FLOAT, NULL)),
                           keep_image(gh_frame_draw(renderer, &in_parts, GH_PIXELS_FLOAT, NULL))));
    gh_frame_free(&in_parts);
    gh_renderer_free(renderer);
}
