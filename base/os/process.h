/* Another program, run with no shell in between. */
#ifndef GH_OS_PROCESS_H
#define GH_OS_PROCESS_H

#include <errno.h>
#include <stdbool.h>

/* The errno for an argument that cmd.exe would act on, if it were given to a batch file. */
#define GH_UNSAFE_FOR_BATCH EILSEQ

typedef enum { GH_ENDED_WELL, GH_ENDED_BADLY, GH_CRASHED, GH_TIMED_OUT } gh_ending;

typedef struct {
    gh_ending ending;
    int number;     /* the exit status, or the signal. An exception of Windows counts as the signal that it is like. */
    char cause[48]; /* of a crash, such as "signal 11 (SIGSEGV)" */
} gh_process_end;

/* `words` end with a NULL. All that it prints goes to the log. At the time-out it is killed, with whatever it has
 * started. False if it could not be started. */
bool gh_os_process_run(const char *const *words, const char *log, double seconds, gh_process_end *out);

/* For each system's side: what an exit status or a signal means. */
gh_process_end gh_process_exited(unsigned long status);
gh_process_end gh_process_signalled(int number);
gh_process_end gh_process_timed_out(void);

#endif
