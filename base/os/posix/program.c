#include "base/os/posix/features.h"

#include "base/os/program.h"

#include <signal.h>
#include <unistd.h>

int gh_os_run_program(int argc, char **argv, int (*body)(int argc, char **argv))
{
    /* A limit on file size should be an error that cleans up, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    return body(argc, argv);
}

bool gh_os_has_terminal(void)
{
    return isatty(STDERR_FILENO);
}
