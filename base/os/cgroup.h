/* Linux's limits on a container's processor time. */
#ifndef GH_OS_CGROUP_H
#define GH_OS_CGROUP_H

/* `processors`, or fewer if this process's cgroup, or one above it, has a quota worth fewer. A fraction counts as one
 * more. `root` stands before "/proc" and "/sys", and is "" but in tests. */
int gh_within_cgroup_quota(const char *root, int processors);

#endif
