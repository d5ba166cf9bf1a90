/* Another program, run with no shell in between. */
#ifndef GH_GOLDEN_PROCESS_H
#define GH_GOLDEN_PROCESS_H

#include "base/folder.h"

/* Splits at spaces outside quotes. A backslash guards a space, a quote or a backslash, except within single quotes. */
bool gh_split_words(gh_arena *arena, const char *text, gh_path_list *out, gh_error *err);

typedef enum { GH_ENDED_WELL, GH_ENDED_BADLY, GH_CRASHED, GH_TIMED_OUT } gh_ending;

typedef struct {
    gh_ending ending;
    int number; /* the exit status, or the signal */
} gh_process_end;

/* `words` end with a NULL. All that it prints goes to the log. At the time-out it is killed, with whatever it has
 * started. False if it could not be started. */
bool gh_process_run(const char *const *words, const char *log, double seconds, gh_process_end *out, gh_error *err);

/* On a clock that never goes back. */
double gh_seconds_now(void);

#endif
