/* Worker threads that share out numbered jobs. */
#ifndef GH_BASE_POOL_H
#define GH_BASE_POOL_H

#include "base/error.h"

enum { GH_MAX_THREADS = 256 };

typedef struct gh_pool gh_pool;

/* `worker` is below gh_pool_threads, and no two running jobs share one. */
typedef void gh_job(void *context, size_t job, int worker);

/* The caller counts as one thread; 0 means one for each processor that the process may use. */
gh_pool *gh_pool_create(int threads, gh_error *err);
void gh_pool_free(gh_pool *pool);
int gh_pool_threads(const gh_pool *pool);

/* Returns when jobs 0 to count - 1 have all run; with no pool, the caller runs them. A job may call this in turn, and
 * its `worker` then serves other jobs until that returns. */
void gh_pool_run(gh_pool *pool, gh_job *job, void *context, size_t count);

#endif
