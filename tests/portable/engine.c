/* stand-in-engine ACTION ARGUMENT...: what "check --run" is tried on, where there may be no shell.
 *
 *   say ...      prints each argument in brackets
 *   exit N       fails
 *   crash
 *   hang FILE    starts a copy of itself that beats, and waits for it
 *   beat FILE    rewrites the file with a new number, ten times a second, for a minute */
#include "base/file.h"
#include "base/os/process.h"
#include "base/os/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int beat(const char *path)
{
    for (int count = 0; count < 600; count++) {
        gh_file_write(path, &count, sizeof count, GH_WRITE_QUICK, NULL);
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    }
    return 0;
}

static int start_beating(const char *program, const char *path)
{
#ifdef _WIN32
    return !gh_os_process_run((const char *[]){program, "beat", path, NULL}, "NUL", 100, &(gh_process_end){0});
#else
    /* The child stays in this process's group, as a real engine's do. */
    (void)program;
    return fork() == 0 ? beat(path) : (int)sleep(100);
#endif
}

static int run(int argc, char **argv)
{
    const char *action = argc > 2 ? argv[1] : "";
    if (strcmp(action, "exit") == 0)
        return (int)strtol(argv[2], NULL, 10);
    if (strcmp(action, "crash") == 0)
        __builtin_trap();
    if (strcmp(action, "hang") == 0)
        return start_beating(argv[0], argv[2]);
    if (strcmp(action, "beat") == 0)
        return beat(argv[2]);
    for (int i = 2; i < argc; i++)
        printf("[%s]", argv[i]);
    return 0;
}

int main(int argc, char **argv)
{
    return gh_os_run_program(argc, argv, run);
}
