/* Commands in a POSIX shell. A build for Windows uses the host's under Wine, and MSYS2's otherwise. */
#include "tests/support/support.h"

#include "base/os/process.h"
#include "base/os/system.h"

#ifdef _WIN32
#include "base/os/windows/win32.h"

typedef LONG WINAPI host_runner(const char *const *words, int wait);

static host_runner *find_host_runner(void)
{
    return (host_runner *)(void (*)(void))GetProcAddress(GetModuleHandleA("ntdll.dll"), "__wine_unix_spawnvp");
}
#else
typedef int host_runner(const char *const *words, int wait);

static host_runner *find_host_runner(void)
{
    return NULL;
}
#endif

const char *path_for_shell(const char *absolute)
{
    return find_host_runner() ? absolute + strlen("Z:") : absolute;
}

static int run_script(const char *script)
{
    const char *const words[] = {"sh", "-c", script, NULL};
    if (find_host_runner())
        return (int)find_host_runner()(words, true);
    gh_process_end end;
    assert_true(gh_os_process_run(words, gh_os_is_windows() ? "NUL" : "/dev/null", 3600, &end));
    return end.ending >= GH_CRASHED ? 128 + end.number : end.number;
}

outcome shell(const char *format, ...)
{
    char command[8192];
    va_list values;
    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);
    const char *program = getenv("GOLDENHOUR");
    program = program ? program : source_path("build/goldenhour");
    int status = run_script(text_of(
        "cd '%.*s' && PATH=$PWD:$PATH && cd '%s' && export TMPDIR=\"$PWD\" && (%s) >.out 2>.err",
        (int)(gh_path_name(program) - program), program, path_for_shell(keep(gh_os_real_path("."), free)), command));
    return (outcome){status, read_text(".out"), read_text(".err")};
}

outcome check_exit(outcome result, int status, const char *file, int line)
{
    if (result.status != status) {
        print_error("the exit status is %d; expected %d\n%s%s", result.status, status, result.out, result.err);
        _fail(file, line);
    }
    return result;
}
