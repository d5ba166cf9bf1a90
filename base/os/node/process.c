#include "base/os/process.h"

#include "base/os/command_line.h"
#include "base/os/node/imports.h"

#include <stdlib.h>

static bool start(const char *const *words, const char *log, double seconds, gh_node_outcome *outcome)
{
    if (!gh_node_is_windows())
        return gh_node_succeeded(gh_node_spawn(*words, words + 1, NULL, log, seconds, outcome));
    char *program, *line;
    bool done = gh_windows_command(words, &program, &line) &&
                gh_node_succeeded(gh_node_spawn(program, NULL, line, log, seconds, outcome));
    free(program);
    free(line);
    return done;
}

bool gh_os_process_run(const char *const *words, const char *log, double seconds, gh_process_end *out)
{
    gh_node_outcome outcome = {.how = GH_NODE_RUNNING};
    if (!start(words, log, seconds, &outcome))
        return false;
    gh_node_await(&outcome);
    if (outcome.how == GH_NODE_NOT_STARTED)
        return gh_node_succeeded(-outcome.number);
    if (outcome.how == GH_NODE_TIMED_OUT)
        *out = gh_process_timed_out();
    else if (outcome.how == GH_NODE_SIGNALLED)
        *out = gh_process_signalled(outcome.number);
    else
        *out = gh_process_exited((unsigned)outcome.number);
    return true;
}
