#include "base/os/system.h"

#include "base/os/cgroup.h"
#include "base/os/node/imports.h"
#include "base/os/program.h"

#include <stdio.h>

bool gh_os_is_windows(void)
{
    return gh_node_is_windows();
}

int gh_os_processors(void)
{
    return gh_within_cgroup_quota("", gh_node_processors());
}

long gh_os_process_number(void)
{
    return gh_node_process_number();
}

char *gh_os_environment(const char *name)
{
    return gh_node_text(gh_node_environment(name));
}

/* The process would otherwise stay, for the sake of its idle workers. */
int gh_os_run_program(int argc, char **argv, int (*body)(int argc, char **argv))
{
    int status = body(argc, argv);
    fflush(NULL);
    gh_node_exit(status);
    return status;
}

bool gh_os_has_terminal(void)
{
    return gh_node_is_terminal(2);
}
