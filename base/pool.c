#include "base/pool.h"

#include "base/maths.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    gh_pool *pool;
    pthread_t thread;
    int index;
} worker;

struct gh_pool {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    unsigned long round; /* counts the calls to gh_pool_run */
    int busy, threads;
    bool closing;
    gh_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    worker workers[];
};

static void take_jobs(gh_pool *pool, int index)
{
    for (size_t job; (job = atomic_fetch_add_explicit(&pool->next, 1, memory_order_relaxed)) < pool->count;)
        pool->job(pool->context, job, index);
}

static void *serve(void *argument)
{
    const worker *self = argument;
    gh_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    for (unsigned long served = 0;; served++) {
        while (pool->round == served && !pool->closing)
            pthread_cond_wait(&pool->work_posted, &pool->lock);
        if (pool->closing)
            break;
        pthread_mutex_unlock(&pool->lock);
        take_jobs(pool, self->index);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->work_done);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

gh_pool *gh_pool_create(int threads, gh_error *err)
{
    if (threads < 0 || threads > GH_MAX_THREADS) {
        gh_fail(err, "%d threads were asked for; expected 1 to %d", threads, GH_MAX_THREADS);
        return NULL;
    }
    if (threads == 0)
        threads = gh_min_int(gh_max_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1), GH_MAX_THREADS);
    gh_pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(worker));
    if (!pool) {
        gh_fail_memory(err);
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    for (pool->threads = 1; pool->threads < threads; pool->threads++) {
        worker *helper = &pool->workers[pool->threads];
        *helper = (worker){.pool = pool, .index = pool->threads};
        int failure = pthread_create(&helper->thread, NULL, serve, helper);
        if (failure) {
            errno = failure;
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
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->threads; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int gh_pool_threads(const gh_pool *pool)
{
    return pool->threads;
}

void gh_pool_run(gh_pool *pool, gh_job *job, void *context, size_t count)
{
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store_explicit(&pool->next, 0, memory_order_relaxed);
    pool->busy = pool->threads - 1;
    pool->round++;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);

    take_jobs(pool, 0);

    pthread_mutex_lock(&pool->lock);
    while (pool->busy > 0)
        pthread_cond_wait(&pool->work_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
