/* Threads, and the one thing that they wait on. */
#ifndef GH_OS_THREADS_H
#define GH_OS_THREADS_H

#include <stdbool.h>

/* The same on every system, so that what fits on one fits on all. */
enum { GH_THREAD_STACK = 2 << 20 };

typedef struct gh_thread gh_thread;

gh_thread *gh_thread_start(void (*body)(void *argument), void *argument);
bool gh_thread_is_current(const gh_thread *thread);

/* Waits for the thread to end, and frees it. */
void gh_thread_join(gh_thread *thread);

/* A mutex with a condition variable. */
typedef struct gh_monitor gh_monitor;

gh_monitor *gh_monitor_create(void);
void gh_monitor_free(gh_monitor *monitor);
void gh_monitor_lock(gh_monitor *monitor);
void gh_monitor_unlock(gh_monitor *monitor);

/* Call these with the lock held. A wait may also end for no reason. */
void gh_monitor_wait(gh_monitor *monitor);
void gh_monitor_wake_all(gh_monitor *monitor);

#endif
