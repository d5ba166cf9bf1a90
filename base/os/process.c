#include "base/os/process.h"

#include <signal.h>
#include <stdio.h>

/* These have one number on every POSIX system, and Windows lacks some of their names. */
enum { ILLEGAL = 4, ABORTED = 6, ARITHMETIC = 8, KILLED = 9, SEGMENTATION = 11 };

static const char *crash_name(unsigned long number)
{
#ifdef SIGBUS
    if (number == SIGBUS)
        return "SIGBUS";
#endif
    static const char *const names[] = {
        [ILLEGAL] = "SIGILL", [ABORTED] = "SIGABRT", [ARITHMETIC] = "SIGFPE", [SEGMENTATION] = "SIGSEGV"};
    return number <= SEGMENTATION ? names[number] : NULL;
}

gh_process_end gh_process_signalled(int number)
{
    gh_process_end end = {.ending = GH_CRASHED, .number = number};
    const char *name = number == KILLED ? "SIGKILL" : crash_name((unsigned long)number);
    snprintf(end.cause, sizeof end.cause, name ? "signal %d (%s)" : "signal %d", number, name);
    return end;
}

/* Windows ends a process that crashes with the code of the exception. */
static gh_process_end from_exception(unsigned long code)
{
    static const struct {
        unsigned long code;
        int signal;
        const char *name;
    } known[] = {{0xc0000005, SEGMENTATION, "access violation"},
                 {0xc000001d, ILLEGAL, "illegal instruction"},
                 {0xc0000094, ARITHMETIC, "division by zero"},
                 {0xc00000fd, SEGMENTATION, "stack overflow"},
                 {0xc0000135, ABORTED, "a DLL is missing"}};
    gh_process_end end = {.ending = GH_CRASHED, .number = ABORTED};
    const char *name = NULL;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (known[i].code == code) {
            end.number = known[i].signal;
            name = known[i].name;
        }
    }
    snprintf(end.cause, sizeof end.cause, name ? "exception 0x%lX (%s)" : "exception 0x%lX", code, name);
    return end;
}

gh_process_end gh_process_exited(unsigned long status)
{
    const unsigned long breakpoint = 0x80000003;
    if (status >> 28 == 0xc || status == breakpoint)
        return from_exception(status);
    /* A shell or another wrapper passes a signal on as 128 and its number. */
    if (status > 128 && crash_name(status - 128))
        return gh_process_signalled((int)status - 128);
    return (gh_process_end){.ending = status ? GH_ENDED_BADLY : GH_ENDED_WELL, .number = (int)status};
}

gh_process_end gh_process_timed_out(void)
{
    return (gh_process_end){.ending = GH_TIMED_OUT, .number = KILLED};
}
