#include "base/os/process.h"

#include "base/os/command_line.h"
#include "base/os/windows/win32.h"

#include <stdlib.h>

/* It inherits these two handles alone, and waits to be resumed. */
static bool create(const wchar_t *program, wchar_t *line, HANDLE streams[2], PROCESS_INFORMATION *child)
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = streams[0],
                                            .hStdOutput = streams[1],
                                            .hStdError = streams[1]},
                            .lpAttributeList = malloc(size)};
    if (!start.lpAttributeList)
        return false;
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    for (int i = 0; i < 2; i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    bool done =
        gh_win32_result(UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                                  2 * sizeof(HANDLE), NULL, NULL) &&
                        CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT,
                                       NULL, NULL, &start.StartupInfo, child));
    DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    return done;
}

static bool create_with_log(const wchar_t *program, wchar_t *line, const char *log, PROCESS_INFORMATION *child)
{
    gh_os_file input = gh_win32_open("NUL", GENERIC_READ, GH_SHARE_ALL, OPEN_EXISTING);
    if (!input)
        return false;
    gh_os_file output = gh_win32_open(log, GENERIC_WRITE, GH_SHARE_ALL, CREATE_ALWAYS);
    bool done = output && create(program, line, (HANDLE[]){gh_handle_of(input), gh_handle_of(output)}, child);
    if (output)
        gh_os_close(output);
    gh_os_close(input);
    return done;
}

static bool start(const char *const *words, const char *log, PROCESS_INFORMATION *child)
{
    char *program, *line;
    bool found = gh_windows_command(words, &program, &line);
    wchar_t *wide_program = found ? gh_win32_path(program) : NULL, *wide_line = found ? gh_win32_wide(line) : NULL;
    bool done = wide_program && wide_line && create_with_log(wide_program, wide_line, log, child);
    free(program);
    free(line);
    free(wide_program);
    free(wide_line);
    return done;
}

/* A job holds the process and all that it starts, so that a time-out can end them together. */
static bool run_in_job(HANDLE job, const PROCESS_INFORMATION *child, double seconds, gh_process_end *out)
{
    if (!gh_win32_result(AssignProcessToJobObject(job, child->hProcess))) {
        TerminateProcess(child->hProcess, 1);
        return false;
    }
    ResumeThread(child->hThread);
    DWORD milliseconds = 1000 * seconds < INFINITE ? (DWORD)(1000 * seconds) : INFINITE, status;
    if (WaitForSingleObject(child->hProcess, milliseconds) == WAIT_TIMEOUT) {
        TerminateJobObject(job, 1);
        WaitForSingleObject(child->hProcess, INFINITE);
        *out = gh_process_timed_out();
        return true;
    }
    if (!gh_win32_result(GetExitCodeProcess(child->hProcess, &status)))
        return false;
    *out = gh_process_exited(status);
    return true;
}

bool gh_os_process_run(const char *const *words, const char *log, double seconds, gh_process_end *out)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (!gh_win32_result(job != NULL))
        return false;
    PROCESS_INFORMATION child = {0};
    bool done = start(words, log, &child);
    if (done) {
        done = run_in_job(job, &child, seconds, out);
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    CloseHandle(job);
    return done;
}
