#include "golden/run/process.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the C library's own */
extern char **environ;

#define SPACES " \t\r\n"

bool gh_split_words(gh_arena *arena, const char *text, gh_path_list *out, gh_error *err)
{
    *out = (gh_path_list){0};
    while (*(text += strspn(text, SPACES))) {
        gh_buffer word = {.arena = arena};
        char quote = 0;
        for (; *text && (quote || !strchr(SPACES, *text)); text++) {
            if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else if (*text == '\\' && quote != '\'' && text[1] && strchr(" \"'\\", text[1]))
                gh_buffer_format(&word, "%c", *++text);
            else
                gh_buffer_format(&word, "%c", *text);
        }
        if (quote)
            return gh_fail(err, "has a %c that is never closed", quote);
        GH_PUSH(arena, *out, gh_buffer_string(&word));
    }
    return !arena->exhausted || gh_fail_memory(err);
}

double gh_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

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

bool gh_process_run(const char *const *words, const char *log, double seconds, gh_process_end *out, gh_error *err)
{
    pid_t child = 0, ended = 0;
    int status = 0;
    errno = start(words, log, &child);
    if (errno)
        return gh_fail_errno(err, words[0], "run");
    bool late = false;
    for (double deadline = gh_seconds_now() + seconds; ended != child;) {
        ended = waitpid(child, &status, late ? 0 : WNOHANG);
        if (ended < 0 && errno != EINTR)
            return gh_fail_errno(err, words[0], "wait for");
        if (ended == 0 && gh_seconds_now() > deadline)
            late = kill(-child, SIGKILL) == 0 || kill(child, SIGKILL) == 0;
        else if (ended == 0)
            nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    /* A shell or another wrapper passes a signal on as 128 and its number. */
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0, relayed = code - 128;
    if (late)
        *out = (gh_process_end){GH_TIMED_OUT, SIGKILL};
    else if (WIFSIGNALED(status))
        *out = (gh_process_end){GH_CRASHED, WTERMSIG(status)};
    else if (relayed == SIGSEGV || relayed == SIGABRT || relayed == SIGBUS || relayed == SIGFPE || relayed == SIGILL)
        *out = (gh_process_end){GH_CRASHED, relayed};
    else
        *out = (gh_process_end){code ? GH_ENDED_BADLY : GH_ENDED_WELL, code};
    return true;
}
