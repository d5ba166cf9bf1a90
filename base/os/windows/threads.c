#include "base/os/threads.h"

#include "base/os/windows/win32.h"

#include <process.h>
#include <stdlib.h>

struct gh_thread {
    gh_os_file handle;
    unsigned id;
    void (*body)(void *argument);
    void *argument;
};

struct gh_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

static unsigned WINAPI begin(void *thread)
{
    const gh_thread *self = thread;
    self->body(self->argument);
    return 0;
}

gh_thread *gh_thread_start(void (*body)(void *argument), void *argument)
{
    gh_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (gh_thread){.body = body, .argument = argument};
    thread->handle = (gh_os_file)_beginthreadex(NULL, GH_THREAD_STACK, begin, thread, STACK_SIZE_PARAM_IS_A_RESERVATION,
                                                &thread->id);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

bool gh_thread_is_current(const gh_thread *thread)
{
    return thread->id == GetCurrentThreadId();
}

void gh_thread_join(gh_thread *thread)
{
    WaitForSingleObject(gh_handle_of(thread->handle), INFINITE);
    gh_os_close(thread->handle);
    free(thread);
}

gh_monitor *gh_monitor_create(void)
{
    gh_monitor *monitor = malloc(sizeof *monitor);
    if (!monitor)
        return NULL;
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->condition);
    return monitor;
}

void gh_monitor_free(gh_monitor *monitor)
{
    free(monitor);
}

void gh_monitor_lock(gh_monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void gh_monitor_unlock(gh_monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void gh_monitor_wait(gh_monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void gh_monitor_wake_all(gh_monitor *monitor)
{
    WakeAllConditionVariable(&monitor->condition);
}
