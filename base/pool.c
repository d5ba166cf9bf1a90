#include "base/pool.h"

#include "base/maths.h"
#include "base/os/system.h"
#include "base/os/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { RUNS_PER_THREAD = 8, LONGEST_RUN = 32 };

typedef struct {
    gh_pool *pool;
    gh_thread *thread;
    int index;
} worker;

/* One call of gh_pool_run. */
typedef struct round_of_jobs {
    gh_job *job;
    void *context;
    size_t count, threads;
    atomic_size_t next;
    int helpers; /* threads at work on it, besides its caller */
    struct round_of_jobs *older;
} round_of_jobs;

struct gh_pool {
    gh_monitor *monitor; /* wakes when a round has begun, its last helper has left, or the pool is closing */
    round_of_jobs *newest;
    int threads;
    bool closing;
    worker workers[];
};

/* Neighbouring jobs, such as tiles, share data and cache lines, so a thread takes them in runs. The runs shorten
 * towards the end, so that all threads finish together. */
static void take_jobs(round_of_jobs *jobs, int index)
{
    for (size_t first; (first = atomic_load_explicit(&jobs->next, memory_order_relaxed)) < jobs->count;) {
        size_t share = (jobs->count - first) / (RUNS_PER_THREAD * jobs->threads);
        size_t end = first + 1 + (share < LONGEST_RUN ? share : LONGEST_RUN - 1);
        if (!atomic_compare_exchange_weak_explicit(&jobs->next, &first, end, memory_order_relaxed,
                                                   memory_order_relaxed))
            continue;
        for (size_t job = first; job < end; job++)
            jobs->job(jobs->context, job, index);
    }
}

/* With the lock held, works on one round that began after `since`, or waits for a change. A caller that takes only
 * newer rounds than its own can never come to wait for itself. */
static void help_or_wait(gh_pool *pool, const round_of_jobs *since, int index)
{
    round_of_jobs *chosen = NULL; /* the oldest, whose jobs are the largest */
    for (round_of_jobs *each = pool->newest; each != since; each = each->older)
        chosen = atomic_load_explicit(&each->next, memory_order_relaxed) < each->count ? each : chosen;
    if (!chosen) {
        gh_monitor_wait(pool->monitor);
        return;
    }
    chosen->helpers++;
    gh_monitor_unlock(pool->monitor);
    take_jobs(chosen, index);
    gh_monitor_lock(pool->monitor);
    if (--chosen->helpers == 0)
        gh_monitor_wake_all(pool->monitor);
}

static void serve(void *argument)
{
    const worker *self = argument;
    gh_pool *pool = self->pool;
    gh_monitor_lock(pool->monitor);
    while (!pool->closing)
        help_or_wait(pool, NULL, self->index);
    gh_monitor_unlock(pool->monitor);
}

gh_pool *gh_pool_create(int threads, gh_error *err)
{
    if (threads < 0 || threads > GH_MAX_THREADS) {
        gh_fail(err, "%d threads were asked for; expected 1 to %d", threads, GH_MAX_THREADS);
        return NULL;
    }
    if (threads == 0)
        threads = gh_min_int(gh_os_processors(), GH_MAX_THREADS);
    gh_pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(worker));
    if (pool)
        pool->monitor = gh_monitor_create();
    if (!pool || !pool->monitor) {
        free(pool);
        gh_fail_memory(err);
        return NULL;
    }
    for (pool->threads = 1; pool->threads < threads; pool->threads++) {
        worker *helper = &pool->workers[pool->threads];
        *helper = (worker){.pool = pool, .index = pool->threads};
        helper->thread = gh_thread_start(serve, helper);
        if (!helper->thread) {
            gh_fail_errno(err, NULL, "start a thread");
            gh_pool_free(pool);
            return NULL;
        }
    }
    return pool;
}

void gh_pool_free(gh_pool *pool)
{
    if (!pool)
        return;
    gh_monitor_lock(pool->monitor);
    pool->closing = true;
    gh_monitor_wake_all(pool->monitor);
    gh_monitor_unlock(pool->monitor);
    for (int i = 1; i < pool->threads; i++)
        gh_thread_join(pool->workers[i].thread);
    gh_monitor_free(pool->monitor);
    free(pool);
}

int gh_pool_threads(const gh_pool *pool)
{
    return pool->threads;
}

static int index_of_caller(const gh_pool *pool)
{
    for (int index = 1; index < pool->threads; index++)
        if (gh_thread_is_current(pool->workers[index].thread))
            return index;
    return 0;
}

void gh_pool_run(gh_pool *pool, gh_job *job, void *context, size_t count)
{
    round_of_jobs own = {.job = job, .context = context, .count = count, .threads = pool ? (size_t)pool->threads : 1};
    int index = pool ? index_of_caller(pool) : 0;
    if (!pool || pool->threads == 1 || count < 2) {
        take_jobs(&own, index);
        return;
    }
    gh_monitor_lock(pool->monitor);
    own.older = pool->newest;
    pool->newest = &own;
    gh_monitor_wake_all(pool->monitor);
    gh_monitor_unlock(pool->monitor);

    take_jobs(&own, index);

    gh_monitor_lock(pool->monitor);
    while (own.helpers)
        help_or_wait(pool, &own, index);
    round_of_jobs **link = &pool->newest;
    while (*link != &own)
        link = &(*link)->older;
    *link = own.older;
    gh_monitor_unlock(pool->monitor);
}
