#include "base/os/posix/features.h"

#include "base/os/process.h"
#include "base/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

/* NOLINTNEXTLINE(*-non-const-global-variables,*-redundant-declaration): it is the C library's own. */
extern char **environ;

/* In a process group of its own. Returns an errno, or 0. */
static int start(const char *const *words, const char *log, pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    int failure = posix_spawn_file_actions_init(&files);
    if (failure)
        return failure;
    failure = posix_spawnattr_init(&attributes);
    if (!failure) {
        char *const *arguments;
        memcpy(&arguments, &words, sizeof arguments); /* the call's type predates const */
        if (posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0) ||
            posix_spawn_file_actions_addopen(&files, 1, log, O_WRONLY | O_CREAT | O_TRUNC, 0666) ||
            posix_spawn_file_actions_adddup2(&files, 1, 2) ||
            posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP))
            failure = ENOMEM;
        else
            failure = posix_spawnp(child, words[0], &files, &attributes, arguments, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

bool gh_os_process_run(const char *const *words, const char *log, double seconds, gh_process_end *out)
{
    pid_t child = 0, ended = 0;
    int status = 0;
    errno = start(words, log, &child);
    if (errno)
        return false;
    bool late = false;
    for (double deadline = gh_seconds_now() + seconds; ended != child;) {
        ended = waitpid(child, &status, late ? 0 : WNOHANG);
        if (ended < 0 && errno != EINTR)
            return false;
        if (ended == 0 && gh_seconds_now() > deadline)
            late = kill(-child, SIGKILL) == 0 || kill(child, SIGKILL) == 0;
        else if (ended == 0)
            nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    if (late)
        *out = gh_process_timed_out();
    else if (WIFSIGNALED(status))
        *out = gh_process_signalled(WTERMSIG(status));
    else
        *out = gh_process_exited((unsigned long)WEXITSTATUS(status));
    return true;
}
