#include "base/os/posix/features.h"

#include "base/os/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

struct gh_thread {
    pthread_t id;
    void (*body)(void *argument);
    void *argument;
};

struct gh_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

static void *begin(void *thread)
{
    const gh_thread *self = thread;
    self->body(self->argument);
    return NULL;
}

gh_thread *gh_thread_start(void (*body)(void *argument), void *argument)
{
    gh_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (gh_thread){.body = body, .argument = argument};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, GH_THREAD_STACK);
    int failure = pthread_create(&thread->id, &attributes, begin, thread);
    pthread_attr_destroy(&attributes);
    if (!failure)
        return thread;
    free(thread);
    errno = failure;
    return NULL;
}

bool gh_thread_is_current(const gh_thread *thread)
{
    return pthread_equal(thread->id, pthread_self());
}

void gh_thread_join(gh_thread *thread)
{
    pthread_join(thread->id, NULL);
    free(thread);
}

gh_monitor *gh_monitor_create(void)
{
    gh_monitor *monitor = malloc(sizeof *monitor);
    if (!monitor)
        return NULL;
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->condition, NULL);
    return monitor;
}

void gh_monitor_free(gh_monitor *monitor)
{
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
    free(monitor);
}

void gh_monitor_lock(gh_monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void gh_monitor_unlock(gh_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void gh_monitor_wait(gh_monitor *monitor)
{
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void gh_monitor_wake_all(gh_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->condition);
}
