/* How this system spells a path. Windows has drive letters and network shares, and takes either slash. */
#ifndef GH_OS_PATHS_H
#define GH_OS_PATHS_H

#include <stddef.h>

/* The characters that separate names, for strspn and its like. */
const char *gh_path_separators(void);

/* The length of the "/", "C:\" or "\\server\share\" that begins an absolute path; 0 for a relative path. */
size_t gh_path_root_length(const char *path);

/* What follows the last separator. */
const char *gh_path_name(const char *path);

#endif
