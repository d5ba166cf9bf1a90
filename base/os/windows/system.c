#include "base/os/system.h"

#include "base/os/windows/win32.h"

#include <stdlib.h>

bool gh_os_is_windows(void)
{
    return true;
}

/* A container caps its job at some ten-thousandths of the whole machine's time. */
static int within_job_quota(int processors)
{
    enum { WHOLE = 10000, CAPPED = JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP };
    JOBOBJECT_CPU_RATE_CONTROL_INFORMATION quota = {0};
    if (!QueryInformationJobObject(NULL, JobObjectCpuRateControlInformation, &quota, sizeof quota, NULL) ||
        (quota.ControlFlags & CAPPED) != CAPPED)
        return processors;
    int allowed = (int)((GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) * quota.CpuRate + WHOLE - 1) / WHOLE);
    return allowed < processors ? allowed : processors;
}

int gh_os_processors(void)
{
    /* The mask is 0 for a process that spans several groups of 64 processors. */
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    int count =
        within_job_quota(allowed ? __builtin_popcountll(allowed) : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
    return count > 1 ? count : 1;
}

long gh_os_process_number(void)
{
    return (long)GetCurrentProcessId();
}

double gh_seconds_now(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

char *gh_os_environment(const char *name)
{
    wchar_t *wide_name = gh_win32_wide(name);
    DWORD room = wide_name ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
    wchar_t *wide = room ? calloc(room, sizeof *wide) : NULL;
    char *value = wide && GetEnvironmentVariableW(wide_name, wide, room) ? gh_win32_narrow(wide) : NULL;
    free(wide_name);
    free(wide);
    return value;
}
