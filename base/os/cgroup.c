#include "base/os/cgroup.h"

#include "base/os/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 4096 };

/* The text is empty if the file cannot be read. */
static void read_text(const char *folder, const char *name, char text[LONGEST])
{
    char path[2 * LONGEST];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    gh_os_file file = gh_os_open(path, GH_OS_READ);
    size_t size = 0;
    if (file) {
        gh_os_read(file, text, LONGEST - 1, &size);
        gh_os_close(file);
    }
    text[size] = 0;
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 has a file for each. No limit is "max" or -1. */
static int within_own_quota(const char *group, int version, int processors)
{
    char text[LONGEST], *rest;
    read_text(group, version == 2 ? "cpu.max" : "cpu.cfs_quota_us", text);
    long long quota = strtoll(text, &rest, 10);
    if (version == 1)
        read_text(group, "cpu.cfs_period_us", rest = text);
    long long period = strtoll(rest, NULL, 10);
    if (quota <= 0 || period <= 0)
        return processors;
    long long allowed = (quota - 1) / period + 1;
    return allowed < processors ? (int)allowed : processors;
}

/* A container may see only the end of its group's path, mounted at the top. Going up reaches that too. */
static int within_quotas(const char *root, const char *path, int version, int processors)
{
    char group[LONGEST];
    int top = snprintf(group, sizeof group, "%s/sys/fs/cgroup%s", root, version == 2 ? "" : "/cpu");
    if (top >= LONGEST)
        return processors;
    snprintf(group + top, sizeof group - (size_t)top, "%.*s/", (int)strcspn(path, "\n"), path);
    for (char *slash; (slash = strrchr(group + top, '/'));) {
        *slash = 0;
        processors = within_own_quota(group, version, processors);
    }
    return processors;
}

int gh_within_cgroup_quota(const char *root, int processors)
{
    static const struct {
        const char *start;
        int version;
    } hierarchies[] = {{"0::", 2}, {":cpu:", 1}, {":cpu,cpuacct:", 1}, {":cpuacct,cpu:", 1}};
    char groups[LONGEST];
    read_text(root, "proc/self/cgroup", groups);
    for (size_t i = 0; i < sizeof hierarchies / sizeof *hierarchies; i++) {
        const char *line = strstr(groups, hierarchies[i].start);
        if (line)
            processors = within_quotas(root, line + strlen(hierarchies[i].start), hierarchies[i].version, processors);
    }
    return processors;
}
